"""Following the endpoint's operations, and judging its send completions against the acks that reached it."""

from rdma_conformance.devices.base import Completion, Event, Op, Result
from rdma_conformance.protocols.common.queue_pairs import packed_ip
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.common.verbs import find_work, length_of
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce import settings as known_settings
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint, QueuePair, Tag
from rdma_conformance.protocols.metaroce.rules.trackers import Work
from rdma_conformance.runner.addresses import PortAddress, own_addresses

_AFTER_ACK = "3.1/complete-after-ack"
_IN_ORDER = "3.3.1/ordered-completion"


class LiveVerbs:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    def operation(self, op: Op, result: Result, time: int) -> None:
        endpoint = self._endpoint
        target = endpoint.named.get(op.get("qp") or op.get("arguments", {}).get("qp"))
        match op["op"], target:
            case "reset", _:
                given = [PortAddress.from_text(port) for port in op["ports"]]
                endpoint.own_ips = [{port.ipv4, port.ipv6} for port in own_addresses(given, result)]
            case "create_qp", _:
                self._create(op, result)
            case "configure", None:
                endpoint.settings = known_settings.changed(endpoint.settings, op["settings"])
                endpoint.ever_drained |= op["settings"].get("drained_ports", 0)
            case "set_port", _:
                down, port = endpoint.port_states[-1][1], 1 << op["port"]
                endpoint.port_states.append((time, down & ~port if op["up"] else down | port))
            case "connect", (qp, _):
                self._connect(qp, op)
            case "post_send", (qp, tag) if qp.mtu:
                self._post(qp, tag, op)
            case "post_recv", (_, tag):
                _count_receive(tag, time)
            case "set_state", (qp, _) if op["state"] == "reset":
                self._reset(qp, time)
            case "set_state" | "destroy_qp", (qp, _) if op.get("state", "error") == "error":
                qp.failed_tags.update(qp.tags)
            case "control", (qp, tag):
                self._control(qp, tag, op, time)

    def completion(self, completion: Completion) -> None:
        target = self._endpoint.named.get(completion["qp"])
        if target and completion["status"] != "success":
            target[0].failed_tags.add(target[1].number)
        if target is None or completion["queue"] != "send":
            return
        tag = target[1]
        work, earlier = find_work(tag.work.values(), completion)
        if work is None:
            return
        if completion["status"] == "success" and tag.numbered:
            target[0].worked_at[tag.number] = completion["time"]
            self._judge_success(tag, work, earlier, completion["time"])
        unsignalled = [other for other in earlier if other.has("unsignalled") and other.done]
        for finished in (work, *unsignalled):
            del tag.work[finished.msn & constants.SEQUENCE_MASK]

    def event(self, event: Event) -> None:
        target = self._endpoint.named.get(str(event.get("qp")))
        if target and event["event"] not in ("echo_response", "control_received"):
            target[0].failed_tags.add(target[1].number)

    def _judge_success(self, tag: Tag, work: Work, earlier: list[Work], time: int) -> None:
        endpoint = self._endpoint
        if not work.done:
            missing, allowed, actual = "all its packets were acknowledged", work.packets, len(work.acknowledged)
            if work.response_packets:
                missing, allowed, actual = "its whole response had arrived", work.response_packets, len(work.answered)
            endpoint.broke(_AFTER_ACK, f"{work} completed before {missing}", allowed=allowed, actual=actual, time=time)
            return
        endpoint.held(_AFTER_ACK)
        unordered = tag.initial.get("unordered_send")
        if unordered and (not work.has("completion_fence") or not earlier):
            return
        overtaken = [other for other in earlier if not (other.done and other.has("unsignalled"))]
        if overtaken:
            broken: tuple[str, ...] = ("3.3.3/completion-fence",) if unordered else (_IN_ORDER,)
            if tag.number and not unordered:
                broken += ("3/order-within-tag",)
            message = f"{work} completed before the earlier {overtaken[0]}"
            endpoint.broke(broken, message, allowed=overtaken[0].id, actual=work.id, time=time)

    def _create(self, op: Op, result: Result) -> None:
        endpoint = self._endpoint
        if "parent" not in op:
            qp = endpoint.qp(result["qpn"])
            if qp.tags:
                qp = endpoint.qps[qp.qpn] = QueuePair(qp.qpn)
        elif op["parent"] in endpoint.named:
            qp = endpoint.named[op["parent"]][0]
        else:
            return
        tag = Tag(op.get("tag", 0), dict(op.get("settings", {})), shared_receives="srq" in op)
        qp.tags[tag.number] = tag
        endpoint.named[op["qp"]] = qp, tag

    def _connect(self, qp: QueuePair, op: Op) -> None:
        qp.own_settings = dict(op.get("settings", {}))
        qp.settings = known_settings.changed(self._endpoint.settings, qp.own_settings)
        qp.peer_qpn, qp.encapsulation, qp.mtu = op["peer_qpn"], op["encapsulation"], qp.settings.get("mtu", 4096)
        qp.destinations = frozenset(packed_ip(path["ip"]) for path in op["paths"] if path.get("ip"))
        qp.ports = sum({1 << path["port"] for path in op["paths"]})
        qp.tags[0].begin(qp.own_settings)

    def _post(self, qp: QueuePair, tag: Tag, op: Op) -> None:
        opcode, length = op["opcode"], length_of(op)
        if opcode not in constants.OPCODES_OF_WORK:
            tag.numbered = False
            return
        size = packets_in(length, qp.mtu)
        packets, response_packets = (1, size) if opcode in constants.WORK_WITH_RESPONSE else (size, 0)
        if "fence" in op.get("flags", ()):
            tag.fence = [work for work in tag.work.values() if not work.done]
        work = Work(op, length, packets, tag.number, tag.next_msn, tag.next_csn, response_packets, tag.fence)
        tag.work[work.msn & constants.SEQUENCE_MASK] = work
        tag.next_msn += 1
        tag.next_csn += opcode in constants.WORK_WITH_RECEIVE
        qp.unsent += packets

    def _control(self, qp: QueuePair, tag: Tag, op: Op, time: int) -> None:
        arguments = op["arguments"]
        match op["call"]:
            case "reliable_control":
                tag.next_msn += 1
            case "post_fenced_recv":
                _count_receive(tag, time)
            case "echo":
                qp.echoes.append({"tag": tag.number, "flow": arguments.get("flow", 0), "id": arguments["id"]})
            case "reset_tag":
                fresh = qp.tags[tag.number] = _afresh(tag, arguments.get("settings", {}))
                self._endpoint.named[arguments["qp"]] = qp, fresh
                qp.failed_tags.add(tag.number)
                qp.messages = {key: message for key, message in qp.messages.items() if key[0] != tag.number}

    def _reset(self, old: QueuePair, time: int) -> None:
        endpoint = self._endpoint
        qp = endpoint.qps[old.qpn] = QueuePair(old.qpn, judged_from=time + endpoint.reaction_ns)
        qp.tags = {number: _afresh(tag, {}) for number, tag in old.tags.items()}
        qp.tags[0].numbered = True
        for name, (owner, tag) in endpoint.named.items():
            if owner is old:
                endpoint.named[name] = qp, qp.tags[tag.number]


def _afresh(tag: Tag, settings: known_settings.Settings) -> Tag:
    """Whether a reset keeps initial numbers that are not given again is the device's own affair."""
    kept = {name: value for name, value in tag.initial.items() if not name.startswith("initial_")}
    open_question = any(value for name, value in tag.initial.items() if name not in kept and name not in settings)
    return Tag(tag.number, kept | dict(settings), tag.shared_receives, numbered=not open_question)


def _count_receive(tag: Tag, time: int) -> None:
    tag.receives += 1
    tag.receives_posted_at.append(time)
