"""Legal variations that are hard to judge together, and faults that one of them could hide."""

import pytest

from proof import trials
from rdma_conformance.vectors import matches_id

METAROCE = [
    ("now-and-then-busy", "responder/acks/marks-are-counted", 0),
    ("errors-in-firmware", "responder/not-ready/cancel-after-hrnr", 0),
    ("responses-find-the-hardware-busy+in-order-receiver", "requester/brnr/refused-data-takes-new-fsns", 0),
    ("driver-loads-the-qp+in-order-receiver", "requester/states/state=reading,event=peer-writes", 0),
    ("driver-loads-the-qp+in-order-receiver", "responder/brnr/long-write-with-immediate", 0),
    ("stateless-naks+other-nak-codes", "responder/not-ready/without-a-peer", 0),
    ("stateless-naks+other-nak-codes", "responder/not-ready/no-longer", 0),
    ("stateless-naks+other-nak-codes", "responder/request-errors/one-reason-for-a-packet", 0),
    ("ignores-sack-vectors", "paths/ports/one-flow-arrives-on-several", 217),
    ("rate-based+fewest-ack-requests", "paths/flow-nak/data-moves-to-a-lower-flow", 0),
    ("rate-based+default-rtt-fades", "requester/discard/old-ack/limit=default", 0),
    ("no-fast-start+one-claim-for-each-ack", "congestion/increase/epsilon-in-each-round-trip", 0),
    ("early-tail-probes+slow-link", "requester/error/rnr-retry-limit", 0),
    ("early-tail-probes+one-message-at-a-time", "requester/flush/other-tags-losses-are-repaired", 0),
    ("early-tail-probes+ignores-sack-vectors", "requester/acks/rnr-vector-on-a-sack-is-ignored", 0),
    ("now-and-then-busy+pipeline-latency", "congestion/receiver-rate/in-every-kind-of-ack", 0),
    ("one-message-each-way+now-and-then-busy", "responder/brnr/receives-run-out", 0),
    ("one-message-each-way+now-and-then-busy+acks-every-packet", "responder/reordering/same-fsn-on-two-flows", 0),
    ("one-message-each-way+reads-hold-completions", "responder/pairs/shared-queue/op=read_imm,*", 0),
    ("one-message-each-way+one-read-at-a-time+reads-hold-completions", "responder/reads/limit-of-one", 0),
    ("one-message-each-way+reads-hold-completions", "responder/reads/immediate-holds-later-completions", 0),
    ("flows-on-demand+rate-limited-naks", "responder/validation/flow-naks-limited", 0),
    ("one-message-at-a-time+completes-by-fsn", "requester/sack/recovery-under-steady-loss", 3028),
    ("pings-its-peer+driver-loads-the-qp", "responder/queue-errors/cq-overflow", 0),
    ("pings-its-peer+held-to-verbs", "requester/error/completion-queue-overflows", 0),
    ("everything-slow-in-firmware+idle-qps-leave-the-cache", "responder/not-ready/cancel-each-time", 0),
    ("flows-overtake-each-other+default-rtt-fades", "requester/combined/retry-keeps-its-csn", 0),
    (
        "flows-overtake-each-other+idle-ack-timer+responses-find-the-hardware-busy",
        "episodes/device-posts/number=1",
        1051,
    ),
]
MRC = [
    ("latest-infiniband-timer+loss-by-count-alone", "requester/timer/later-traffic-does-not-hold-it-off", 0),
    ("room-for-mtu+message-at-a-time-scheduler", "requester/qps/share-a-small-window", 211),
    ("tail-resend+new-data-before-resends", "requester/congestion/old-byte-counts-free-nothing", 0),
    ("passing-shortages", "responder/states/state=mid-message,event=damaged-write", 1563),
    ("passing-shortages", "responder/error/without-ack-request", 2526),
    ("keeps-in-touch+pipeline-latency", "requester/paths/own-ev-reported-bad", 2534),
    ("evs-in-one-range+other-bit-orders", "requester/entropy/explicit/count=2,case=stev-ipv4", 0),
    ("bitmap-on-multiples-of-64", "responder/sack/bitmap-stays-in-range", 1505),
]


def run(protocol, device, scenario, seed=0):
    vectors = [vector for vector in trials.short_vectors(protocol) if matches_id(scenario, vector["id"])]
    assert vectors
    return list(trials.tests_of(f"python:proof.devices:{protocol}/{device}", protocol, vectors, seed))


@pytest.mark.parametrize(
    ("protocol", "device", "scenario", "seed"),
    [*(("metaroce", *case) for case in METAROCE), *(("mrc", *case) for case in MRC)],
)
def test_legal_choices_are_not_held_against_the_device(protocol, device, scenario, seed):
    assert not trials.complaints_in(run(protocol, device, scenario, seed))


@pytest.mark.parametrize("scenario", ["requester/paths/dead-ev/case=ecmp", "requester/paths/own-ev-dead"])
def test_bursts_on_random_evs_do_not_hide_that_a_dead_one_stays_in_use(scenario):
    (test,) = run("mrc", "random-evs-in-bursts+bad-path-never-found", scenario)
    assert [finding["requirement"] for finding in test["findings"]] == ["mrc/9.3.1/bad-path-detected"]


def test_a_resend_that_may_ask_for_the_cdmsn_points_to_the_feature():
    (test,) = run("metaroce", "completes-by-cdmsn-alone+minimal", "encapsulation/requester/traffic-class/scope=qp")
    assert "cdmsn_solicitation" in test["findings"][0]["message"]


def test_an_episode_that_prompt_retries_use_up_is_not_judged():
    (test,) = run("metaroce", "driver-loads-the-qp+one-read-at-a-time", "episodes/reference-posts/number=1", 1055)
    assert test["outcome"] == "not_judged"
    assert "busy" in test["cause"]
