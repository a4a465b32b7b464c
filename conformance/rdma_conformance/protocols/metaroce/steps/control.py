"""Unreliable control (8.7): echo in both directions. The rules judge what a response repeats."""

from typing import Any, Literal

from rdma_conformance.protocols.metaroce.peer.connection import connection_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import step
from rdma_conformance.wire.packet import Fields, Packet

Misaddress = Literal["unknown_qp", "stranger", "other_port"]

ECHO_REQUEST, ECHO_RESPONSE = 0, 1
_PATIENCE_NS = 1_000_000
"""Firmware may handle control packets (8.7)."""
_ANY_FLOW_COUNT = 4096
_ECHO_FIELDS_BYTES = 8
OWN_CONTROL_TYPE = 0x4321


class _Control:
    """The latest control exchange."""

    def __init__(self, bench: Bench) -> None:
        self.payload = b""
        self.start = 0
        """Where the device's packets since then begin."""


@step
def send_echo(
    bench: Bench,
    length: int = 8,
    flow: int = 0,
    tag: int = 0,
    fields: dict[str, int] | None = None,
    wrong: Misaddress | None = None,
    path: int = 0,
    cut: int | None = None,
    bad_crc: bool = False,
) -> None:
    """Send an echo request with a random identifier, timestamp and payload; `fields` replaces any.

    `wrong` sends it to a QP that does not exist, from an address that the QP was not given, or to a port of the device
    that the QP does not use. `cut` and `bad_crc` are the codec's.
    """
    connection, exchange = connection_of(bench), _begin(bench, length)
    request: Fields = {
        "base.flow_id": flow,
        "base.dst_qp": connection.qpn ^ 0x800000 if wrong == "unknown_qp" else connection.qpn,
        "base.src_qp": connection.peer_qpn,
        "control.type": ECHO_REQUEST,
        "control.response_id": bench.rng.getrandbits(16),
        "control.timestamp": bench.rng.getrandbits(32),
        "echo.tag": tag,
        "echo.supported_flows": _ANY_FLOW_COUNT,
    } | (fields or {})
    port = connection.paths[path].port
    if wrong == "stranger":
        request |= connection.stranger_fields(path)
    if wrong == "other_port":
        port = len(connection.paths)
        request |= connection.address_fields("dst", bench.device_ports[port])
    frame = connection.frame("unreliable_control", request, exchange.payload, path, cut=cut, bad_crc=bad_crc)
    # Padding up to the shortest frame is part of the control data (8.7).
    exchange.payload = decoded.payload if (decoded := bench.codec.decode(frame)) else exchange.payload
    bench.send(frame, port)


@step
def expect_echo_payload(bench: Bench) -> None:
    """An echo response comes, with the payload of the request."""
    payload, response = bench.state(_Control).payload, _await(bench, ECHO_RESPONSE)
    if response is None:
        raise Broken("no echo response came")
    # The shortest frame does not make a multiple of 4 bytes, to which a response may be padded.
    if response.payload not in (payload, payload + bytes(-len(payload) % 4)):
        message = f"the echo response has another payload, of {len(response.payload)} bytes for {len(payload)}"
        raise Broken(message, response, allowed=payload[:16], actual=response.payload[:16])


@step
def expect_control_field(bench: Bench, field: str, values: list[int], request: bool = False, mask: int = -1) -> None:
    """The bits of `mask` in a field of the device's echo response, or of its request, have one of these values."""
    kind = "request" if request else "response"
    packet = _await(bench, ECHO_REQUEST if request else ECHO_RESPONSE)
    if packet is None:
        raise NotJudged(f"no echo {kind} came")
    if packet[field] & mask not in values:
        raise Broken(
            f"the echo {kind} has the wrong {field}", packet, field=field, allowed=" or ".join(map(str, values))
        )


@step
def read_echo_flow_count(bench: Bench) -> int:
    """Gives the supported flow count of the device's echo response."""
    response = _await(bench, ECHO_RESPONSE)
    if response is None:
        raise NotJudged("no echo response came")
    count: int = response["echo.supported_flows"]
    return count


@step
def expect_only_echo_responses(bench: Bench, count: int) -> None:
    """The device has sent so many echo responses in all, and nothing else: no ack, no NAK and no second copy."""
    bench.settle(_PATIENCE_NS)
    for index, packet in enumerate(bench.received):
        if index >= count or packet.fields.get("control.type") != ECHO_RESPONSE:
            raise Broken("unreliable control drew a packet that answers no echo request", packet)


@step
def ask_for_echo(bench: Bench, length: int = 8, flow: int = 0, tag: int = 0) -> None:
    """Have the device send an echo request about a flow and a tag. It comes, with the identifier and payload given."""
    exchange, identifier = _begin(bench, length), bench.rng.getrandbits(16)
    arguments = {"qp": connection_of(bench).tags[tag].name, "id": identifier, "payload": exchange.payload.hex()}
    bench.call("control", call="echo", arguments=arguments | ({"flow": flow} if flow else {}))
    request = _await(bench, ECHO_REQUEST)
    if request is None:
        raise Broken("the device sent no echo request")
    if request["control.response_id"] != identifier or not request.payload.startswith(exchange.payload):
        raise Broken("the echo request has another identifier or payload than it was given", request)


@step
def expect_request_sent_once(bench: Bench) -> None:
    """The device's echo request gets no answer, and the longest RTO does not bring it again."""
    bench.settle(bench.latest(connection_of(bench).settings["rto_max_ns"]))
    if again := bench.received[bench.state(_Control).start + 1 :]:
        raise Broken("an echo request that got no answer was followed by another packet", again[0])


@step
def answer_echo(bench: Bench, error_state: int = 0, flows: int = 1, decoy: bool = False) -> None:
    """Answer the device's echo request. It reports the answer as an event.

    A `decoy` comes first: a control packet of another type that is otherwise like an answer.
    """
    request = _await(bench, ECHO_REQUEST)
    if request is None:
        raise NotJudged("no echo request came")
    copied = ("base.flow_id", "control.response_id", "control.timestamp", "echo.tag")
    fields = {"control.type": ECHO_RESPONSE, "echo.error_state": error_state, "echo.supported_flows": flows}
    fields |= {name: request[name] for name in copied}
    if decoy:
        other = {"control.type": OWN_CONTROL_TYPE, "control.response_id": request["control.response_id"]}
        connection_of(bench).transmit("unreliable_control", other, bytes(_ECHO_FIELDS_BYTES))
    connection_of(bench).transmit("unreliable_control", fields, request.payload)
    members = {"id": request["control.response_id"], "error_state": error_state, "flows": flows}
    expect_control_events(bench, "echo_response", [members | {"payload": request.payload.hex()}])


def _begin(bench: Bench, length: int) -> _Control:
    bench.settle()
    exchange = bench.state(_Control)
    exchange.start, exchange.payload = len(bench.received), bench.rng.randbytes(length)
    return exchange


def _await(bench: Bench, control_type: int) -> Packet | None:
    def arrived() -> Packet | None:
        packets = bench.received[bench.state(_Control).start :]
        whole = (packet for packet in packets if packet.opcode == "unreliable_control" and not packet.problem)
        return next((packet for packet in whole if packet["control.type"] == control_type), None)

    bench.settle(_PATIENCE_NS, arrived)
    return arrived()


def expect_control_events(bench: Bench, name: str, expected: list[dict[str, Any]]) -> None:
    bench.settle(_PATIENCE_NS)
    events = [event for event in bench.events if event["event"] == name]
    if len(events) != len(expected):
        raise Broken(f"the device reported {name} {len(events)} times", allowed=len(expected), actual=len(events))
    for event, members in zip(events, expected, strict=True):
        for member, value in members.items():
            if event.get(member) != value:
                raise Broken(
                    f"the event {name} has the wrong {member}", allowed=value, actual=event.get(member, "none")
                )
