"""The MRC back end, compiled against the OCP's headers, on a stand-in library that drives the reference."""

from collections import Counter

from proof import trials
from tests.agent.stand_in import LIBRARY_VARIABLE
from tests.runs import outcomes_in, selecting

# Verbs give the first PSN to send on the way to RTS, and the reference has to be told it on the way to RTR.
BEYOND_THE_STAND_IN = "mrc/connection/ready-to-send-later"


def test_mrc_vectors_pass_through_the_agent(build_agent, mrc_headers, conform, monkeypatch, tmp_path):
    library = build_agent(["stand_in_verbs.c", "stand_in_mrc.c"], mrc_headers, "-shared -Wl,-Bsymbolic")
    monkeypatch.setenv(LIBRARY_VARIABLE, str(library))
    ids = [vector["id"] for vector in trials.sample("mrc", 200, "agent") if vector["id"] != BEYOND_THE_STAND_IN]
    device = "python:tests.agent.stand_in:AgentOnTheReference"
    done = conform("run", "--device", device, "--protocol", "mrc", "--out", "out", *selecting(ids))
    counts = Counter(outcomes_in(tmp_path / "out").values())
    assert counts.keys() <= {"pass", "unsupported"}, done.stdout
    assert counts["pass"] > len(ids) / 2
