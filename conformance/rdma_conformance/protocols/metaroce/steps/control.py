"""Unreliable control (8.7): echo in both directions. The rules judge what a response repeats.

Firmware may handle control packets, and may send some of its own at any time, so packets are matched by identifier.
"""

from typing import Literal

from rdma_conformance.devices.base import Event
from rdma_conformance.protocols.common.checks import expect_equal, needed
from rdma_conformance.protocols.common.contents import expect_bytes
from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.metaroce.constants import ECHO_REQUEST, ECHO_RESPONSE
from rdma_conformance.protocols.metaroce.peer.connection import Connection, is_echo
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import public_step, step
from rdma_conformance.wire.packet import Fields, Packet

Misaddress = Literal["unknown_qp", "stranger", "other_port"]

_WATCH_NS = 1_000_000
"""How long to watch for a second copy of something that has come."""
_ANY_FLOW_COUNT = 4096
_ECHO_FIELDS_BYTES = 8


class _Control:
    """The latest control exchange."""

    def __init__(self, bench: Bench) -> None:
        self.payload = b""
        self.start = 0
        """Where the device's packets since then begin."""
        self.sent: list[tuple[int, int]] = []
        """The identifier and timestamp of each echo that the suite has sent."""
        self.markers: set[Packet] = set()
        """The responses to the requests of `expect_only_echo_responses`."""
        self.asked: int | None = None
        """The identifier of the request that the device was last told to send."""


@public_step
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
    """Send an echo request with a random identifier, timestamp and payload. `fields` overrides header fields.

    `wrong` misaddresses it: to a QP that does not exist, from an address that the QP was not given, or to a port of the
    device that the QP does not use. `cut` and `bad_crc` damage it, as in `send_unacceptable`.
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
    exchange.sent.append((request["control.response_id"], request["control.timestamp"]))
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


@public_step
def expect_echo_payload(bench: Bench) -> None:
    """Check that the device sends an echo response with the payload of the request."""
    payload, response = bench.state(_Control).payload, _await(bench, ECHO_RESPONSE)
    if response is None:
        raise Broken("no echo response came", allowed="an echo response", actual="none")
    # The shortest frame does not make a multiple of 4 bytes, to which a response may be padded.
    if response.payload != payload + bytes(-len(payload) % 4):
        expect_bytes(payload, response.payload, "the echo response does not have the request's payload", response)


@step
def expect_only_echo_responses(bench: Bench, count: int) -> None:
    """The device has sent so many echo responses in all, and no other reply: no ack, no NAK and no second copy.

    The answer to one more request, which is not counted, shows that it has dealt with those before.
    """
    exchange = bench.state(_Control)
    send_echo(bench)
    marker = _await(bench, ECHO_RESPONSE)
    exchange.markers.update([marker] if marker else [])
    bench.settle(_WATCH_NS)
    replies = [packet for packet in bench.received if packet not in exchange.markers and not _is_unprompted(packet)]
    for index, packet in enumerate(replies):
        if index >= count or packet.fields.get("control.type") != ECHO_RESPONSE:
            message = "unreliable control drew a packet that answers no echo request"
            raise Broken(message, packet, allowed=f"{count} echo responses", actual=bench.codec.describe(packet))
    needed(marker, "a sound echo request drew no response, so the silence before it shows nothing")


@step
def ask_for_echo(connection: Connection, length: int = 8, flow: int = 0, tag: int = 0) -> int:
    """Have the device send an echo request about a flow and a tag. It comes with the payload. Gives its identifier."""
    exchange = _begin(connection.bench, length)
    identifier = exchange.asked = connection.bench.rng.getrandbits(16)
    connection.scripted_echoes.add(identifier)
    about = {"flow": flow} if flow else {}
    connection.control("echo", qp=connection.tags[tag].name, id=identifier, payload=exchange.payload.hex(), **about)
    if (request := _await(connection.bench, ECHO_REQUEST)) is None:
        raise Broken("the device sent no echo request with the given identifier", allowed=identifier, actual="none")
    expect_bytes(exchange.payload, request.payload[:length], "the echo request has the wrong payload", request)
    return identifier


@step
def answer_echo(connection: Connection, error_state: int = 0, flows: int = 1, decoy: bool = False) -> None:
    """Answer the device's echo request. It reports the answer as an event.

    A `decoy` comes first: a control packet of another type that is otherwise like an answer.
    """
    request = needed(_await(connection.bench, ECHO_REQUEST), "no echo request came")
    identifier = request["control.response_id"]
    if decoy:
        other = {"control.type": connection.bench.profile["control_type"], "control.response_id": identifier}
        connection.transmit("unreliable_control", other, bytes(_ECHO_FIELDS_BYTES))
    connection.answer_echo(request, error_state, flows)
    members = {"id": identifier, "error_state": error_state, "flows": flows, "payload": request.payload.hex()}
    expect_control_events(connection, "echo_response", [members])


def expect_control_events(connection: Connection, name: str, expected: list[dict[str, int | str]]) -> None:
    """The device may also report the answers to echo requests of its own, which are left out."""
    bench = connection.bench

    def reported() -> list[Event]:
        requests = (packet for packet in connection.packets if is_echo(packet, ECHO_REQUEST))
        own = [packet["control.response_id"] for packet in requests]
        own = [identifier for identifier in own if identifier not in connection.scripted_echoes]
        return [event for event in bench.events if event["event"] == name and event.get("id") not in own]

    await_firmware(bench, lambda: len(reported()) >= len(expected))
    bench.settle(_WATCH_NS)
    events = reported()
    expect_equal(len(events), len(expected), f"the device reported {name} {len(events)} times")
    for event, members in zip(events, expected, strict=True):
        for member, value in members.items():
            expect_equal(event.get(member, "none"), value, f"the event {name} has the wrong {member}")


def _begin(bench: Bench, length: int) -> _Control:
    bench.settle()
    exchange = bench.state(_Control)
    exchange.start, exchange.payload = len(bench.received), bench.rng.randbytes(length)
    return exchange


def _echoes(bench: Bench, control_type: int) -> list[Packet]:
    """The device's requests or responses that belong to the latest exchange."""
    exchange = bench.state(_Control)
    packets = [packet for packet in bench.received[exchange.start :] if is_echo(packet, control_type)]
    if control_type == ECHO_REQUEST:
        return [packet for packet in packets if exchange.asked in (None, packet["control.response_id"])]
    earlier = set(exchange.sent[:-1]) - set(exchange.sent[-1:])
    return [packet for packet in packets if (packet["control.response_id"], packet["control.timestamp"]) not in earlier]


def _await(bench: Bench, control_type: int) -> Packet | None:
    await_firmware(bench, lambda: _echoes(bench, control_type))
    connection_of(bench).require_common_numbers()
    return next(iter(_echoes(bench, control_type)), None)


def _is_unprompted(packet: Packet) -> bool:
    is_control = packet.opcode == "unreliable_control"
    return packet.opcode == "rnr_cancel" or (is_control and packet.fields.get("control.type") != ECHO_RESPONSE)
