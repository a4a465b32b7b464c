"""Unreliable control packets: echo requests and their responses (8.7)."""

from collections import deque
from functools import partial

from rdma_conformance.protocols.common.capture import PendingFindings
from rdma_conformance.protocols.common.endpoint import Blame, wrong_length
from rdma_conformance.protocols.common.sequence import any_of, span
from rdma_conformance.protocols.metaroce.constants import ECHO_REQUEST, ECHO_RESPONSE
from rdma_conformance.protocols.metaroce.rules import clauses
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint, RuleGroup
from rdma_conformance.protocols.metaroce.rules.packet.framing import is_filled
from rdma_conformance.protocols.metaroce.rules.packet.port_sets import judge_port_set
from rdma_conformance.wire.packet import Packet

_ERROR_STATES = frozenset({0, 1, 3, 4, 5, 6})
_KEPT_REQUESTS = 256

_SWAPS = (clauses.SWAPS_QPS,)
_IDENTIFIER = ("8.7/response-repeats-identifier", "8.7/echoes-identifier")
_REPEATS = ("8.7.1/response-repeats-flow-tag-time",)
_PAYLOAD = ("8.7.1/response-repeats-payload", "8.7.1/echoes-payload")
_NAMES = "8.7.1/request-names-flow-and-tag"
_COPIED = (
    ("control.response_id", "control.response_id", _IDENTIFIER),
    ("control.timestamp", "control.timestamp", _REPEATS),
    ("base.flow_id", "base.flow_id", _REPEATS),
    ("echo.tag", "echo.tag", _REPEATS),
    ("base.src_qp", "base.dst_qp", _SWAPS),
    ("base.dst_qp", "base.src_qp", _SWAPS),
)
"""A field of the response, the field of the request that it repeats, and the requirements that say so."""


class Echoes(RuleGroup):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self.pending: PendingFindings | None = None
        """In a capture, where a request may be that of an earlier connection."""
        self.requests: deque[Packet] = deque(maxlen=_KEPT_REQUESTS)
        self._had_cut_request = False

    def delivered(self, packet: Packet) -> None:
        if packet["control.type"] != ECHO_REQUEST:
            return
        if "echo.tag" in packet.fields:
            self.requests.append(packet)
        else:
            self._had_cut_request = True

    def sent(self, packet: Packet) -> None:
        if "echo.tag" not in packet.fields:
            self._judge("8.7/control-flow-zero", not packet["base.flow_id"], packet, "base.flow_id", 0)
            return
        self._judge("8/reserved-zero", not packet["echo.reserved"], packet, "echo.reserved", 0)
        if packet["echo.active_port_set"]:
            judge_port_set(self._endpoint, packet, "echo.active_port_set", "8.7.1/echo-own-port-set")
        else:
            self._held("8.7.1/echo-own-port-set")
        state, is_response = packet["echo.error_state"], packet["control.type"] == ECHO_RESPONSE
        self._flow_count(packet, "rx" if is_response else "tx")
        if is_response:
            is_defined, defined = state in _ERROR_STATES, any_of(_ERROR_STATES)
            self._judge("8.7.1/response-error-state-defined", is_defined, packet, "echo.error_state", defined)
            self._response(packet)
        else:
            self._judge("8.7.1/request-error-state-zero", not state, packet, "echo.error_state", 0)
            self._request(packet)

    def _judge(self, requirement: str, holds: bool, packet: Packet, key: str, allowed: object) -> None:
        self._endpoint.check(requirement, holds, f"a control packet has a wrong {key}", packet, key, allowed)

    def _flow_count(self, packet: Packet, direction: str) -> None:
        counts = self._endpoint.flow_counts(self._endpoint.qps.get(packet["base.src_qp"]), direction)
        if counts is None:
            self._undecided("8.7.1/echo-flow-count", "the device's flow count is not known")
        else:
            key, allowed = "echo.supported_flows", span(counts[0], counts[-1])
            self._judge("8.7.1/echo-flow-count", packet[key] in counts, packet, key, allowed)

    def _request(self, packet: Packet) -> None:
        qp = self._endpoint.qps.get(packet["base.src_qp"])
        asked = [echo for echo in qp.echoes if echo.id == packet["control.response_id"]] if qp else []
        if not asked:
            self._undecided(_NAMES, "nothing shows what the echo was meant to ask")
        elif all(echo.tag != packet["echo.tag"] for echo in asked):
            self._judge(_NAMES, False, packet, "echo.tag", asked[-1].tag)
        else:
            flows = [echo.flow for echo in asked]
            self._judge(_NAMES, packet["base.flow_id"] in flows, packet, "base.flow_id", flows[-1])

    def _response(self, response: Packet) -> None:
        """Compares it with the request that it is most like."""
        requests = list(self.requests)
        if not self._endpoint.complete:
            requests = [request for request in requests if _surely_answers(response, request)]
        if not requests:
            if self._had_cut_request:
                self._undecided(_IDENTIFIER[0], "the request ended inside its echo header")
            elif self._endpoint.complete:
                self._broke(_IDENTIFIER, "an echo response answers no request", response, allowed="no response")
            else:
                self._undecided(_IDENTIFIER[0], "the request is not in the capture")
            return
        request = min(reversed(requests), key=lambda request: _unlikeness(request, response))
        apart_ns = response.time - request.time
        blame: Blame = partial(self.pending.add, apart_ns=apart_ns) if self.pending else self._endpoint.broke
        for key, source, requirements in _COPIED:
            if response[key] != request[source]:
                message = f"the response does not repeat its request's {source}"
                blame(requirements, message, response, field=key, allowed=request[source])
        self._held(frozenset((*_SWAPS, *_IDENTIFIER, *_REPEATS)))
        if _same_payload(request, response):
            self._held(frozenset(_PAYLOAD))
        else:
            pairs = enumerate(zip(request.payload, response.payload, strict=False))
            if (at := next((at for at, (asked, echoed) in pairs if asked != echoed), None)) is None:
                message, wrong = "the response is not as long as its request", wrong_length(response, request.length)
            else:
                message = f"the response does not repeat the payload of its request, from byte {at} on"
                wrong = {"field": "payload", "allowed": request.payload[at:][:16], "actual": response.payload[at:][:16]}
            blame(_PAYLOAD, message, response, **wrong)


def _surely_answers(response: Packet, request: Packet) -> bool:
    """A capture may miss one of several requests that were sent at one time, each on its own flow."""
    timestamp = response["control.timestamp"]
    same = [response[key] == request[key] for key in ("control.response_id", "base.flow_id")]
    return bool(timestamp and timestamp == request["control.timestamp"] and any(same))


def _unlikeness(request: Packet, response: Packet) -> int:
    return sum(response[key] != request[source] for key, source, _ in _COPIED) + (not _same_payload(request, response))


def _same_payload(request: Packet, response: Packet) -> bool:
    """A response may add the padding that its request lacked."""
    shared = min(len(request.payload), len(response.payload))
    added = response.length - request.length
    fits = added in (0, -request.length % 4) or (is_filled(response) and added > 0)
    return fits and request.payload[:shared] == response.payload[:shared]
