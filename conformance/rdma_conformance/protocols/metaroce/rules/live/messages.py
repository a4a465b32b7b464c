"""The packets of an endpoint that is seen completely, against the work requests and requests that caused them."""

from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import OPCODES_OF_WORK, SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.rules import clauses
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint, QueuePair, RuleGroup, Tag
from rdma_conformance.protocols.metaroce.rules.packet.data_format import DataFormat
from rdma_conformance.protocols.metaroce.rules.trackers import Message, Work
from rdma_conformance.wire.packet import Packet

KEPT_MESSAGES = 512

_OPERATION_CLAUSES = {
    "write": "8.1.1/write",
    "write_imm": "8.1.1/write-imm",
    "send": "8.1.1/send",
    "send_imm": "8.1.1/send-imm",
    "send_invalidate": "8.8.4/send-invalidate",
    "read": "8.1.1/read",
    "read_imm": "8.1.1/read-imm",
    "fetch_add": "8.1.1/fetch-add",
    "compare_swap": "8.1.1/compare-swap",
}
_OPERANDS = (
    ("atomiceth.address", "remote_address"),
    ("atomiceth.r_key", "rkey"),
    ("atomiceth.swap_add", "operand"),
    ("ieth.r_key", "invalidate_rkey"),
)
_WITH_IMMEDIATE = frozenset({"write_imm_last", "send_imm"})
_LAST_OPCODE = "8.8.3/ends-with-last-opcode"
_NUMBERED = frozenset({"8.2/tag-of-work-request", "2.2/msn-sequential"})
_IMMEDIATE_RIGHT = frozenset({"8.4/immediate-not-swapped", "8.4/immediate-position", "8.4/immediate-in-last-packet"})
_LATER_RETH_RIGHT = frozenset({*clauses.SAME_RETH, clauses.WHOLE_LENGTH})


class Messages(RuleGroup):
    def __init__(self, endpoint: Endpoint, data_format: DataFormat) -> None:
        super().__init__(endpoint)
        self._format = data_format
        self._opcodes = endpoint.catalogue.codec().wire.opcodes

    def sent(self, qp: QueuePair, packet: Packet) -> Message:
        fields = packet.fields
        is_response = packet.opcode in constants.RESPONSES
        key = fields["meth.tag"], is_response, fields["meth.msn"]
        message = qp.messages.get(key)
        if message is None:
            message = qp.messages[key] = self._response(qp, packet) if is_response else self._request(qp, packet)
            if len(qp.messages) > KEPT_MESSAGES:
                del qp.messages[next(iter(qp.messages))]
        if message.work:
            self._headers(qp, message.work, packet)
        if message.length is not None:
            self._format.placed(packet, message.length, qp.mtu)
        return message

    def _response(self, qp: QueuePair, packet: Packet) -> Message:
        opcode, length = qp.asked.get((packet["meth.tag"], packet["meth.msn"]), ("", None))
        if opcode in (constants.READ_REQUESTS if packet.opcode == "read_response" else constants.ATOMICS):
            self._held(clauses.RESPONSE_MSN)
            return Message(length=length)
        if any(flow.unreadable for flow in qp.receive.values()):
            return Message()
        msns = [msn for tag, msn in qp.asked if tag == packet["meth.tag"]]
        key, known = ("meth.msn", msns[-4:]) if msns else ("meth.tag", [tag for tag, _ in qp.asked])
        message = "no request of its kind has the tag and MSN of this response"
        self._broke(clauses.RESPONSE_MSN, message, packet, field=key, allowed=one_of(known))
        return Message()

    def _request(self, qp: QueuePair, packet: Packet) -> Message:
        tag = qp.tags.get(packet["meth.tag"])
        if packet.opcode == "reliable_control" or (tag and not tag.numbered):
            return Message()
        work = tag.work.get(packet["meth.msn"]) if tag else None
        if work is None or not _could_carry(packet, work):
            unstarted = (other for each in qp.tags.values() for other in each.work.values() if not other.started)
            if meant := next((other for other in unstarted if _could_carry(packet, other)), None):
                self._misnumbered(qp, meant, packet)
                return Message()
        if work is None:
            if not packet["meth.r"] and packet["meth.tag"] not in qp.failed_tags:
                message, posted = "no work request has this tag and MSN", list(tag.work if tag else ())[:4]
                self._broke("2.2/msn-sequential", message, packet, field="meth.msn", allowed=one_of(posted))
            return Message()
        work.started = True
        self._held(_NUMBERED)
        if work.behind:
            self._fenced(work, packet)
        return Message(work, None if work.response_packets else work.length)

    def _misnumbered(self, qp: QueuePair, work: Work, packet: Packet) -> None:
        if work.tag != packet["meth.tag"]:
            message = f"{work} is sent under another tag"
            self._broke("8.2/tag-of-work-request", message, packet, field="meth.tag", allowed=work.tag)
        else:
            broken = (*_numbering_clauses(qp, qp.tags[work.tag], "msn", work.msn), "2.2/msn-sequential")
            self._broke(broken, f"{work} has the wrong MSN", packet, field="meth.msn", allowed=work.msn & SEQUENCE_MASK)

    def _fenced(self, work: Work, packet: Packet) -> None:
        if waiting := next((other for other in work.behind if not other.done), None):
            message = f"{work} begins before {waiting}, which is ahead of a fence"
            self._broke("3.1/execution-fence", message, packet, allowed="no packet", actual=packet.opcode)
        else:
            work.behind.clear()

    def _headers(self, qp: QueuePair, work: Work, packet: Packet) -> None:
        fields, kind = packet.fields, work.opcode
        is_final = fields["meth.posn"] >= work.packets - 1
        if not self._opcode(qp, work, packet, is_final):
            return
        if kind in constants.WORK_WITH_RECEIVE:
            if fields["meth.csn"] == work.csn & SEQUENCE_MASK:
                self._held("2.4/csn-sequential")
            else:
                broken = (*_numbering_clauses(qp, qp.tags[work.tag], "csn", work.csn), "2.4/csn-sequential")
                allowed = work.csn & SEQUENCE_MASK
                self._broke(broken, f"{work} has the wrong CSN", packet, field="meth.csn", allowed=allowed)
        if "immdt.value" in fields:
            self._immediate(work, packet)
        if "reth.length" in fields:
            self._reth(work, packet)
        if kind in constants.ATOMICS or kind == "send_invalidate":
            self._operands(work, packet)

    def _opcode(self, qp: QueuePair, work: Work, packet: Packet, is_final: bool) -> bool:
        kind, opcode = work.opcode, packet.opcode
        due = OPCODES_OF_WORK[kind][is_final]
        if kind == "send" and is_final and opcode in ("send", "send_last"):
            self._end_of_plain_send(qp, packet)
            return True
        if opcode == due:
            if kind == "write_imm" and work.packets > 1:
                self._held("8.1.1/write-imm-opcodes")
            elif opcode == "send":
                self._held("8.8.3/last-opcode-only-last")
            if opcode in ("write", "write_imm"):
                self._held("8.2.3/write-has-payload")
            return True
        broken = []
        if opcode in constants.SEND_ENDINGS and not is_final:
            broken.append("8.8.3/last-opcode-only-last")
        if opcode in _WITH_IMMEDIATE and not is_final:
            broken.append("8.4/immediate-in-last-packet")
        if kind == "write_imm":
            broken.append("8.1.1/write-imm-opcodes")
        message = f"{'the final' if is_final else 'an earlier'} packet of {work} has the opcode {opcode}, not {due}"
        self._broke(
            broken or _OPERATION_CLAUSES[kind], message, packet, field="base.opcode", allowed=self._opcodes[due].code
        )
        return False

    def _end_of_plain_send(self, qp: QueuePair, packet: Packet) -> None:
        enabled = qp.settings.get("send_last")
        if enabled is None:
            return
        if enabled == (packet.opcode == "send_last"):
            self._held(_LAST_OPCODE if enabled else "8.8.3/last-opcode-only-last")
            return
        setting = "8.8.3/configure-send-last" + "-per-qp" * ("send_last" in qp.own_settings)
        message = "a send does not end with Send Last" if enabled else "a send ends with Send Last, which is disabled"
        broken, due = ([_LAST_OPCODE, setting], "send_last") if enabled else ([setting], "send")
        self._broke(broken, message, packet, field="base.opcode", allowed=self._opcodes[due].code)

    def _reth(self, work: Work, packet: Packet) -> None:
        fields, op = packet.fields, work.op
        repeats_a_write = packet.opcode in constants.WRITES and (fields["meth.posn"] or fields["meth.r"])
        later = clauses.SAME_RETH if repeats_a_write else ()
        if fields["reth.length"] != work.length:
            message = f"the RETH does not give the whole length of {work}"
            self._broke((clauses.WHOLE_LENGTH, *later), message, packet, field="reth.length", allowed=work.length)
        elif work.length:
            for key, name in (("reth.address", "remote_address"), ("reth.r_key", "rkey")):
                if fields[key] != op.get(name, 0):
                    broken = later or _OPERATION_CLAUSES[work.opcode]
                    self._broke(broken, f"the RETH is not that of {work}", packet, field=key, allowed=op.get(name, 0))
        self._held(_LATER_RETH_RIGHT if later else clauses.WHOLE_LENGTH)

    def _immediate(self, work: Work, packet: Packet) -> None:
        given = work.op.get("immediate", 0).to_bytes(4)
        if packet["immdt.value"].to_bytes(4) == given:
            self._held(_IMMEDIATE_RIGHT)
            return
        elsewhere = any(given) and given in packet.raw[packet.start : packet.start + packet.size]
        is_swapped = sorted(packet["immdt.value"].to_bytes(4)) == sorted(given)
        broken = "8.4/immediate-not-swapped" if is_swapped else "8.4/immediate-in-last-packet"
        broken = "8.4/immediate-position" if elsewhere else broken
        allowed = int.from_bytes(given)
        self._broke(broken, f"the immediate is not that of {work}", packet, field="immdt.value", allowed=allowed)

    def _operands(self, work: Work, packet: Packet) -> None:
        kind = work.opcode
        for key, name in (*_OPERANDS, *([("atomiceth.compare", "compare")] if kind == "compare_swap" else [])):
            is_addend = kind == "fetch_add" and name == "operand"
            given = work.op.get(name, 0)
            if packet.fields.get(key, given) != given:
                broken = "8.8.1/addend-in-swap-field" if is_addend else _OPERATION_CLAUSES[kind]
                self._broke(broken, f"the {name} is not that of {work}", packet, field=key, allowed=given)
            elif is_addend:
                self._held("8.8.1/addend-in-swap-field")


def _could_carry(packet: Packet, work: Work) -> bool:
    """Whether the packet is of the work request's family and, if it has an address, has the right one."""
    opcodes = OPCODES_OF_WORK[work.opcode]
    if packet.opcode in constants.SENDS:
        return opcodes[0] == "send"
    address = packet.fields.get("reth.address", packet.fields.get("atomiceth.address"))
    return opcodes[0] != "send" and (not work.length or address == work.op.get("remote_address", 0))


def _numbering_clauses(qp: QueuePair, tag: Tag, counter: str, due: int) -> tuple[str, ...]:
    """What else a wrong MSN or CSN breaks, going by where in the sequence it was due."""
    initial = tag.initial.get(f"initial_tx_{counter}", 0)
    broken: tuple[str, ...] = ()
    if due == initial and initial:
        broken += (f"10.3/configure-tx-{counter}" + "-per-tag" * bool(tag.number),)
    if due > SEQUENCE_MASK:
        broken += ("2.2/msn-csn-wrap",)
    others_in_use = any(
        other.next_msn != other.initial.get("initial_tx_msn", 0) for other in qp.tags.values() if other is not tag
    )
    if others_in_use and not (due == initial and initial):
        broken += ("2.2/msn-csn-per-tag", "2.2/tag-sequence-space")
    return broken
