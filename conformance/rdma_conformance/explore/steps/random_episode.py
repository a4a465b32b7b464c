"""An episode that is drawn while its vector runs, so that a fixed vector fits every profile."""

from typing import Literal

from rdma_conformance.explore.episodes import draw_arguments
from rdma_conformance.explore.partner import partner_profile
from rdma_conformance.explore.steps.episode import episode
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Unsupported
from rdma_conformance.runner.steps import step


@step
def random_episode(bench: Bench, posted_by: list[Literal["device", "partner"]]) -> None:
    """Draw an episode from the vector's seed, in which these sides post work, and play it."""
    if bench.timing_error_ns:
        raise Unsupported("an episode needs a device that runs in simulated time")
    if differing := bench.profile.differing_readings(partner_profile(bench.profile.protocol)):
        raise Unsupported(
            f"the reference, which is the device's peer here, follows a different reading of {', '.join(differing)}"
        )
    episode(bench, **draw_arguments(bench.rng, bench.profile, posted_by))
