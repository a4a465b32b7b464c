"""What `run --plan` prints."""

from rdma_conformance.errors import DeviceError
from rdma_conformance.session.plan import rehearse, smoke_selection
from rdma_conformance.session.run import Session
from rdma_conformance.words import plural


def print_plan(session: Session, smoke: bool, budget_us: int | None) -> None:
    session.close()
    if not session.profiles:
        raise DeviceError(session.gaps[0])
    estimates = list(rehearse(session.vectors, session.profiles))
    reachable = len({name for estimate in estimates for name in estimate.requirements})
    unselected = len(session.vectors) - len(estimates)
    if smoke:
        estimates = smoke_selection(estimates, budget_us)
    print(f"{'simulated µs':>14}  {'frames':>7}  {'further':>7}  vector")
    covered: set[str] = set()
    for estimate in estimates:
        further = len(estimate.requirements - covered)
        covered |= estimate.requirements
        print(f"{estimate.simulated_ns / 1000:>14,.1f}  {estimate.frames:>7,}  {further:>7}  {estimate.id}")
    microseconds = sum(estimate.simulated_ns for estimate in estimates) / 1000
    frames = sum(estimate.frames for estimate in estimates)
    print(f"{plural(len(estimates), 'vector')}: {microseconds:,.1f} µs of simulated time and {frames:,} frames,")
    print(f"judging {len(covered):,} of the {reachable:,} requirements that the selection can check.")
    print(f"The profile rules out {unselected:,} more. The figures were measured on the reference, with that profile.")
