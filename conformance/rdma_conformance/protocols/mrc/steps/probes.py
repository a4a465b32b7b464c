"""Reliability probes and endpoint operations, in both directions."""

from collections import Counter
from collections.abc import Mapping
from ipaddress import ip_address
from typing import Any, Literal

from rdma_conformance.protocols.common.checks import expect_equal, expect_fields, needed
from rdma_conformance.protocols.common.firmware import await_events
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.node import Encapsulation, Node, scattered, stranger
from rdma_conformance.protocols.mrc.peer.paths import Format, Paths
from rdma_conformance.protocols.mrc.peer.peer import MrcPeer, requester_of
from rdma_conformance.protocols.mrc.peer.requester import Stamp
from rdma_conformance.protocols.mrc.steps.entropy import make_ev
from rdma_conformance.protocols.mrc.steps.replies import expect_prompt
from rdma_conformance.runner.bench import FIRMWARE_NS, Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import public_step, step
from rdma_conformance.wire.packet import Fields, Packet

Operation = Literal["ev_probe", "port_status_update"]

_PROBE_SEEDS = 9001
_STAMP = 0x9ABC
_STRAY_ID = 0x5757


@public_step
def send_probe(
    bench: Bench,
    probe_id: int = 0x1234,
    psn: int = 0,
    stamp: Stamp = "none",
    marked: bool = False,
    control_class: bool = False,
    form: Encapsulation | None = None,
    port: int = 0,
    fields: dict[str, int] | None = None,
    qp: str = MAIN_QP,
    bad_crc: bool = False,
) -> None:
    """Send a reliability probe, after giving the device time to process all that was sent before."""
    requester, node = requester_of(bench, qp), bench.state(Node)
    connection = requester.connection
    bench.settle()
    dscp = node.settings["dscp_control" if control_class else "dscp_trimmable"]
    outer = scattered(form or connection.encapsulation, dscp, _PROBE_SEEDS + probe_id, port, marked)
    probe = {"bth.dqp": connection.qpn, "bth.psn": psn, "peth.probe_id": probe_id, **_stamp(bench, "peth", stamp)}
    probe |= {"peth.spdcid": connection.peer_qpn & 0xFFFF, "peth.dpdcid": connection.qpn & 0xFFFF}
    requester.begin()
    requester.put(node.frame(outer, "probe", probe | (fields or {}), bad_crc=bad_crc), port)


@public_step
def expect_probe_answer(
    bench: Bench,
    promptly: bool = False,
    psn_is_not: int | None = None,
    fields: dict[str, int] | None = None,
    qp: str = MAIN_QP,
) -> None:
    """Check that the device answers the probe with a SACK that has the pr bit and these `fields`.

    With `promptly`, it must do so within the reaction time. The SACK's PSN must differ from `psn_is_not`.
    """
    requester = requester_of(bench, qp)
    answer = requester.wait_for(lambda packet: packet.fields.get("seth.pr"), FIRMWARE_NS)
    if answer is None:
        raise Broken("a probe was not answered", allowed="a SACK with the pr bit", actual=requester.summary())
    if answer["bth.psn"] == psn_is_not:
        raise Broken("the answer reflects the probe's PSN", answer, field="bth.psn", allowed="any other value")
    expect_fields(answer, fields or {})
    if promptly:
        expect_prompt(bench, answer, requester.arrival)


@step
def expect_endpoint_responses(
    bench: Bench,
    operation: Operation,
    ids: list[int],
    encapsulation: Encapsulation | None = None,
    stamp: Stamp = "none",
    dscp: str = "dscp_control",
    port: int = 0,
    fields: dict[str, int] | None = None,
) -> None:
    """Send endpoint requests with these ids, in the class that the setting `dscp` names. Each draws a response."""
    node, responses = bench.state(Node), bench.state(MrcPeer).endpoint_responses
    code = bench.codec.code("endpoint_op", operation)
    responses.clear()
    for identifier in ids:
        outer = scattered(encapsulation or node.default_encapsulation, node.settings[dscp], identifier, port)
        request = {"bth.dqp": constants.ENDPOINT_QPN, "bth.psn": identifier, "erth.op": code}
        request |= _stamp(bench, "erth", stamp)
        request["erth.port_status_mask"] = 0 if code == constants.EV_PROBE else 0xFFFFFFFF
        bench.send(node.frame(outer, "endpoint_request", request | (fields or {})), port)

    def answered() -> list[int]:
        return sorted(response["bth.psn"] & 0xFFFF for response in responses)

    if not bench.settle(FIRMWARE_NS, lambda: Counter(answered()) >= Counter(each & 0xFFFF for each in ids)):
        raise Broken("not every endpoint request was answered", allowed=f"responses {ids}", actual=answered() or "none")


@step
def send_stray_endpoint_packet(
    bench: Bench,
    opcode: Literal["endpoint_request", "endpoint_response"] = "endpoint_request",
    fields: dict[str, int] | None = None,
    bad_crc: bool = False,
    foreign: Literal["destination"] | None = None,
) -> None:
    """Send an EV probe, or a response to one, that is owed no answer. The rules judge one that comes."""
    node = bench.state(Node)
    outer = scattered(node.default_encapsulation, node.settings["dscp_control"], _STRAY_ID)
    packet: Fields = {"bth.dqp": constants.ENDPOINT_QPN, "bth.psn": _STRAY_ID}
    packet["erth.op" if opcode == "endpoint_request" else "eeth.op"] = constants.EV_PROBE
    if foreign:
        packet |= stranger(outer.encapsulation, foreign)
    bench.send(node.frame(outer, opcode, packet | (fields or {}), bad_crc=bad_crc))
    bench.settle()


@step
def expect_ev_probe(
    bench: Bench,
    probe_id: int,
    format: Format = "ecmp",
    encapsulation: Encapsulation | None = None,
    dscp: int = 46,
    port: int = 0,
) -> None:
    """The controller asks for an EV probe, which goes out as asked. It is not answered yet."""
    node, paths = bench.state(Node), bench.state(Paths)
    encapsulation = encapsulation or node.default_encapsulation
    paths.format = format
    ev = make_ev(bench, format, encapsulation, len(paths.evs), port)
    arguments = {"path": node.path(encapsulation, port), "format": format, "value": ev["value"], "dscp": dscp}
    request = _request(bench, "probe_ev", probe_id, arguments)
    expect_fields(request, {"erth.op": constants.EV_PROBE, "outer.dscp" if "srv6" in format else "ip.dscp": dscp})
    if paths.declare(ev) != paths.index(request):
        raise Broken("an EV probe is not on the EV that was asked for", request, allowed=ev)


@step
def expect_port_status(bench: Bench, probe_id: int, down: list[int] | None = None, port: int = 0) -> None:
    """With these ports `down`, the controller asks for a port status update, which has the mask of the rest."""
    node = bench.state(Node)
    for each in down or ():
        bench.call("set_port", port=each, up=False)
    bench.settle()
    request = _request(bench, "send_port_status", probe_id, {"path": node.path(node.default_encapsulation, port)})
    mask = sum(1 << each for each in range(bench.profile["ports"]) if each not in (down or ()))
    masks = {
        mask << shift & 0xFFFFFFFF: reading
        for shift, reading in enumerate(("bit-0", "bit-1"))
        if bench.accepts("port-mask-base", reading)
    }
    expect_fields(request, {"erth.op": constants.PORT_STATUS})
    if (reading := masks.get(request["erth.port_status_mask"])) is None:
        allowed = " or ".join(map(hex, masks))
        raise Broken("a port status update has the wrong mask", request, field="erth.port_status_mask", allowed=allowed)
    bench.ledger.observed("port-mask-base", reading)


@step
def expect_reported(
    bench: Bench, answer: list[int], reported: list[int], after_ns: int = 20_000, service_ns: int = 0
) -> None:
    """Answer the endpoint requests with these ids, in this order. Just those `reported` reach the controller.

    The answers call `service_ns` of the wait their service time, which the device may take off the round trip.
    """
    peer = bench.state(MrcPeer)
    requests = {request["bth.psn"] & 0xFFFF: request for request in peer.endpoint_requests}
    needed(requests, "the device has sent no endpoint request")
    before = len(bench.events)
    arrivals: dict[int, int] = {}
    bench.run_for(after_ns)
    for identifier in answer:
        request = requests.get(identifier) or peer.endpoint_requests[0]
        arrivals.setdefault(identifier, peer.answer(request, 0, identifier, service_ns))
        bench.settle()

    def raised() -> list[Mapping[str, Any]]:
        return [event for event in bench.events[before:] if event["event"] == "endpoint_response"]

    await_events(bench, lambda: len(raised()) >= len(reported))
    events = raised()
    expect_equal([event.get("probe_id") for event in events], reported, "the wrong responses reached the controller")
    for event in events:
        rtt = arrivals[event["probe_id"]] - requests[event["probe_id"]].time
        right = sorted({rtt - service_ns, rtt})
        margin = 2 * bench.reaction_ns + 4 * constants.TICK_NS
        # Firmware that keeps the time itself counts from the controller's call until it raises the event.
        unseen = event["time"] - peer.asked_at.get(event["probe_id"], event["time"] - rtt) - rtt
        if not any(each - margin <= event.get("rtt", -1) <= each + unseen + margin for each in right):
            allowed = f"about {' or '.join(map(str, right))} ns"
            raise Broken("a round-trip time is misreported", allowed=allowed, actual=event.get("rtt"))


def _request(bench: Bench, call: str, probe_id: int, arguments: dict[str, Any]) -> Packet:
    peer = bench.state(MrcPeer)
    peer.answers_endpoint_requests = False
    before = len(peer.endpoint_requests)
    peer.asked_at[probe_id] = bench.now
    bench.call("control", call=call, arguments={"probe_id": probe_id, **arguments})

    def found() -> Packet | None:
        return next((sent for sent in peer.endpoint_requests[before:] if sent["bth.psn"] & 0xFFFF == probe_id), None)

    bench.settle(FIRMWARE_NS, found)
    if (request := found()) is None:
        message = f"{call} sent no endpoint request with the id {probe_id}"
        raise Broken(message, allowed="an endpoint request", actual="nothing")
    if request["ip.dst"] != ip_address(target := arguments["path"]["ip"]).packed:
        message = "an endpoint request does not go to the node that was named"
        raise Broken(message, request, field="ip.dst", allowed=target)
    return request


def _stamp(bench: Bench, header: str, stamp: Stamp) -> Fields:
    if stamp == "none":
        return {}
    value = _STAMP + bench.background.clock & 0xFFFF
    return {f"{header}.tx_timestamp": value, f"{header}.tsr": int(stamp == "private"), f"{header}.ftype": 1}
