"""Rules for EV probes and port status updates (sections 7.3, 7.4.7, 7.4.8 and 7.5.6)."""

from typing import NamedTuple

from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.packet.framing import judge_control, judge_control_class
from rdma_conformance.protocols.mrc.rules.triggers import Recent, Trigger, judge_timestamp
from rdma_conformance.wire.describe import address_text
from rdma_conformance.wire.packet import Packet

_REMEMBERED = 1024
_SAME_ID = 64
_IDS_SHOWN = 4
_OPERATIONS = one_of((constants.PORT_STATUS, constants.EV_PROBE))


class _Request(NamedTuple):
    trigger: Trigger
    operation: int
    source: bytes


class EndpointOperations:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._requests: Recent[list[_Request]] = Recent(_REMEMBERED)

    def request_arrived(self, packet: Packet, invalid: str | None) -> None:
        fields = packet.fields
        request = _Request(Trigger(packet, "erth"), fields.get("erth.op", 0), fields["ip.src"])
        request.trigger.refusal = invalid
        identifier = fields["bth.psn"] & 0xFFFF
        self._requests.put(identifier, [*(self._requests.get(identifier) or ())[-_SAME_ID:], request])

    def judge(self, packet: Packet) -> None:
        (self._judge_request if packet.opcode == "endpoint_request" else self._judge_response)(packet)

    def _judge_request(self, packet: Packet) -> None:
        endpoint, fields = self._endpoint, packet.fields
        judge_control(endpoint, packet)
        self._judge_qpn(packet, "7.3/request-qpn")
        if fields["erth.op"] > constants.EV_PROBE:
            message = "an endpoint request has a reserved operation"
            endpoint.broke("7.5.6.1/request-format", message, packet, field="erth.op", allowed=_OPERATIONS)
        elif fields["erth.op"] == constants.PORT_STATUS:
            judge_control_class(endpoint, packet, "7.4.8/port-status-sent")
        elif fields["erth.port_status_mask"]:
            message = "an EV probe has a port mask"
            endpoint.broke("7.5.6.1/request-format", message, packet, field="erth.port_status_mask", allowed=0)
        endpoint.held("7.5.6.1/request-format")

    def _judge_response(self, packet: Packet) -> None:
        endpoint, fields = self._endpoint, packet.fields
        judge_control(endpoint, packet)
        self._judge_qpn(packet, "7.3/response-qpn")
        same_id = self._requests.get(fields["bth.psn"] & 0xFFFF) or []
        if any(request.operation > constants.EV_PROBE for request in same_id):
            return  # Nothing is laid down for a reserved operation.
        if fields["eeth.op"] > constants.EV_PROBE:
            message = "an endpoint response has a reserved operation"
            endpoint.broke("7.5.6.2/response-operation", message, packet, field="eeth.op", allowed=_OPERATIONS)
        if not endpoint.complete:
            return
        if requests := [request for request in same_id if request.source == fields["ip.dst"]]:
            self._judge_answer(packet, requests)
        elif same_id:
            message = "a response does not go to the source of its request"
            addresses = {"allowed": address_text(same_id[-1].source), "actual": address_text(fields["ip.dst"])}
            endpoint.broke("7.4.7/id-echoed", message, packet, field="ip.dst", **addresses)
        elif not self._requests.forgetful:
            message, ids = "a response has an id that no request had", one_of(self._requests.latest(_IDS_SHOWN))
            endpoint.broke("7.4.7/id-echoed", message, packet, field="bth.psn", allowed=ids)

    def _judge_answer(self, packet: Packet, requests: list[_Request]) -> None:
        endpoint, operation = self._endpoint, packet.fields["eeth.op"]
        assert endpoint.profile
        if all(request.trigger.refusal for request in requests):
            message = "an endpoint request that has to be dropped was answered"
            endpoint.broke("6.3.1/validation", message, packet, allowed="no response")
            return
        triggers = [request.trigger for request in requests if request.operation == operation]
        if not triggers:
            message, allowed = "a response has another operation than its request", requests[-1].operation
            endpoint.broke("7.5.6.2/response-operation", message, packet, field="eeth.op", allowed=allowed)
            return
        endpoint.held("7.5.6.2/response-operation")
        if packet.fields["bth.rtx"] and len(requests) == 1 and not triggers[0].rtx:
            message = "an endpoint response has the rtx bit although its request came once, and without it"
            endpoint.broke("7.5.5.3/control-bth", message, packet, field="bth.rtx", allowed=0)
        service_time = "service_time" in endpoint.profile.features
        judge_timestamp(
            endpoint, packet, "eeth.tx_timestamp", triggers, service_time, "7.5.6.2/response-timestamp", endpoint.broke
        )
        if operation == constants.PORT_STATUS:
            judge_control_class(endpoint, packet, "7.4.8/port-status-answered")
        elif not endpoint.accepts("endpoint-response-class", "free"):
            judge_control_class(endpoint, packet)

    def _judge_qpn(self, packet: Packet, requirement: str) -> None:
        message, qpn = f"the {packet.opcode} is not addressed to QP 2", constants.ENDPOINT_QPN
        self._endpoint.check(requirement, packet["bth.dqp"] == qpn, message, packet, "bth.dqp", qpn)
