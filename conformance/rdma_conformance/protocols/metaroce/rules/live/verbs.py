"""Following the endpoint's operations, and judging its send completions against the acks that reached it."""

from rdma_conformance.devices.base import Completion, Op, Result
from rdma_conformance.protocols.common.endpoint import Settings
from rdma_conformance.protocols.common.queue_pairs import FollowingVerbs
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.common.verbs import find_work, length_of
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.rules.endpoint import AskedEcho, Endpoint, QueuePair, Tag
from rdma_conformance.protocols.metaroce.rules.trackers import Work

_AFTER_ACK = "3.1/complete-after-ack"
_IN_ORDER = "3.3.1/ordered-completion"

_Named = tuple[QueuePair, Tag]
"""Operations name a tag, or tag 0 for its whole QP."""


class LiveVerbs(FollowingVerbs[_Named]):
    _endpoint: Endpoint

    def _create(self, op: Op, result: Result) -> _Named:
        if op.get("parent") in self._named:
            qp = self._named[op["parent"]][0]
        elif "parent" in op:
            qp = QueuePair(result["qpn"])  # The device has taken a parent that does not exist.
        elif (qp := self._endpoint.qp(result["qpn"])).tags:
            qp = self._endpoint.qps[qp.qpn] = QueuePair(qp.qpn)
        tag = Tag(op.get("tag", 0), dict(op.get("settings", {})), shared_receives="srq" in op)
        qp.tags[tag.number] = tag
        return qp, tag

    def _follow(self, named: _Named, op: Op, time: int) -> None:
        (qp, tag), arguments = named, op.get("arguments", {})
        match op["op"], op.get("state") or op.get("call"):
            case "connect", _:
                qp.connect(op, self._endpoint)
                qp.own_settings, qp.mtu = op.get("settings", {}), qp.settings.get("mtu", 4096)
                qp.tags[0].begin(qp.own_settings)
            case "configure", _:
                qp.settings = self._endpoint.changed(qp.settings, op["settings"])
                qp.own_settings = qp.own_settings | op["settings"]
            case "post_send", _ if qp.mtu:
                _post(qp, tag, op)
            case ("post_recv", _) | ("control", "post_fenced_recv"):
                tag.receives += 1
                tag.receives_posted_at.append(time)
            case "set_state", "reset":
                self._reset(qp, time)
            case ("set_state", "error") | ("destroy_qp", _):
                qp.failed_tags.update(qp.tags)
            case "control", "reliable_control":
                tag.next_msn += 1
            case "control", "echo":
                qp.echoes.append(AskedEcho(arguments["id"], tag.number, arguments.get("flow", 0)))
            case "control", "reset_tag":
                fresh = qp.tags[tag.number] = _afresh(tag, arguments.get("settings", {}))
                self._named[arguments["qp"]] = qp, fresh
                qp.failed_tags.add(tag.number)
                qp.messages = {key: message for key, message in qp.messages.items() if key[0] != tag.number}

    def _is_failure(self, event: str) -> bool:
        return event not in ("echo_response", "control_received")

    def _fail(self, named: _Named, time: int) -> None:
        qp, tag = named
        qp.failed_tags.add(tag.number)

    def _judge_completion(self, named: _Named, completion: Completion) -> None:
        qp, tag = named
        if completion["queue"] != "send":
            return
        work, earlier = find_work(tag.work.values(), completion)
        if work is None:
            return
        if completion["status"] == "success" and tag.numbered:
            qp.worked_at[tag.number] = completion["time"]
            self._judge_success(tag, work, earlier, completion["time"])
        unsignalled = [other for other in earlier if other.has("unsignalled") and other.done]
        for finished in (work, *unsignalled):
            del tag.work[finished.msn & constants.SEQUENCE_MASK]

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

    def _reset(self, old: QueuePair, time: int) -> None:
        endpoint = self._endpoint
        qp = endpoint.qps[old.qpn] = QueuePair(old.qpn, judged_from=time + endpoint.reaction_ns)
        qp.tags = {number: _afresh(tag, {}) for number, tag in old.tags.items()}
        qp.tags[0].numbered = True
        for name, (owner, tag) in self._named.items():
            if owner is old:
                self._named[name] = qp, qp.tags[tag.number]


def _post(qp: QueuePair, tag: Tag, op: Op) -> None:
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


def _afresh(tag: Tag, settings: Settings) -> Tag:
    """Whether a reset keeps initial numbers that are not given again is the device's own affair."""
    kept = {name: value for name, value in tag.initial.items() if not name.startswith("initial_")}
    open_question = any(value for name, value in tag.initial.items() if name not in kept and name not in settings)
    return Tag(tag.number, kept | dict(settings), tag.shared_receives, numbered=not open_question)
