"""Rules for EV probes and port status updates (sections 7.3, 7.4.7, 7.4.8 and 7.5.6)."""

from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.packet.framing import judge_control, judge_control_class
from rdma_conformance.protocols.mrc.rules.triggers import Trigger, Triggers, judge_timestamp
from rdma_conformance.wire.describe import address_text
from rdma_conformance.wire.packet import Packet

_IDS_SHOWN = 4
_OPERATIONS = one_of((constants.PORT_STATUS, constants.EV_PROBE))


class _Request(Trigger):
    def __init__(self, packet: Packet, refusal: str | None) -> None:
        super().__init__(packet, "erth", None, refusal)
        self.operation, self.source = packet.fields.get("erth.op", 0), packet["ip.src"]


class EndpointOperations:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._requests: Triggers[_Request] = Triggers()

    def request_arrived(self, packet: Packet, invalid: str | None) -> None:
        self._requests.add(packet["bth.psn"] & 0xFFFF, _Request(packet, invalid))

    def judge(self, packet: Packet) -> None:
        judge_control(self._endpoint, packet)
        is_request, message = packet.opcode == "endpoint_request", f"the {packet.opcode} is not addressed to QP 2"
        requirement = "7.3/request-qpn" if is_request else "7.3/response-qpn"
        self._endpoint.check_field(requirement, message, packet, "bth.dqp", constants.ENDPOINT_QPN)
        (self._judge_request if is_request else self._judge_response)(packet)

    def _judge_request(self, packet: Packet) -> None:
        endpoint, fields = self._endpoint, packet.fields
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
            message, ids = "a response has an id that no request had", one_of(list(self._requests)[-_IDS_SHOWN:])
            endpoint.broke("7.4.7/id-echoed", message, packet, field="bth.psn", allowed=ids)

    def _judge_answer(self, packet: Packet, requests: list[_Request]) -> None:
        endpoint, operation = self._endpoint, packet.fields["eeth.op"]
        assert endpoint.profile
        if all(request.refusal for request in requests):
            message = "an endpoint request that has to be dropped was answered"
            endpoint.broke("6.3.1/validation", message, packet, allowed="no response")
            return
        triggers: list[Trigger] = [request for request in requests if request.operation == operation]
        if not triggers:
            message, allowed = "a response has another operation than its request", requests[-1].operation
            endpoint.broke("7.5.6.2/response-operation", message, packet, field="eeth.op", allowed=allowed)
            return
        endpoint.held("7.5.6.2/response-operation")
        if packet.fields["bth.rtx"] and len(requests) == 1 and not triggers[0].rtx:
            message = "an endpoint response has the rtx bit although its request came once, and without it"
            endpoint.broke("7.5.5.3/control-bth", message, packet, field="bth.rtx", allowed=0)
        judge_timestamp(endpoint, packet, triggers, "service_time" in endpoint.profile.features, endpoint.broke)
        if operation == constants.PORT_STATUS:
            judge_control_class(endpoint, packet, "7.4.8/port-status-answered")
        elif not endpoint.accepts("endpoint-response-class", "free"):
            judge_control_class(endpoint, packet)
