"""Checks on receive completions, responses and NAKs, which need to know the messages and the memory."""

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.messages import Message, Receive, ScriptedPacket
from rdma_conformance.protocols.metaroce.rules import clauses
from rdma_conformance.protocols.metaroce.rules.live.contents import judge_response_payload
from rdma_conformance.runner.bench import Bench
from rdma_conformance.wire.packet import Packet

_ONE_COMPLETION = "3.1/one-completion"
_CONTENTS = "3.1/completion-contents"
_IMMEDIATE = "8.4/immediate-delivered"
_ORIGINAL = "8.8.2/original-value"
_SHOWN = 8
_MAX_PAD = 15


class DeliveryRules:
    def __init__(self, bench: Bench, messages: list[Message], receives: list[Receive]) -> None:
        self._bench, self._ledger = bench, bench.ledger
        self._messages, self._receives = messages, receives
        self.completed: list[Message] = []
        """In the order of their successful completions."""
        bench.on_completion.append(self.take_completion)
        self._by_number: dict[tuple[int, int], list[Message]] = {}
        """The first `_indexed` messages, by tag and MSN."""
        self._indexed = 0
        bench.on_packet.append(self._take_packet)

    def take_completion(self, completion: Completion) -> None:
        if completion["queue"] != "recv":
            return
        receive = next((receive for receive in self._receives if receive.id == completion["id"]), None)
        if receive is None or receive.completion:
            problem = f"receive {completion['id']} completed {'twice' if receive else 'though it was never posted'}"
            posted = int(receive is not None)
            self._ledger.broke(_ONE_COMPLETION, problem, allowed=posted, actual=posted + 1, time=self._bench.now)
            return
        receive.completion = completion
        if completion["status"] != "success":
            return
        message = receive.message or self._match_shared(receive, completion)
        if message is None:
            problem = f"shared receive {receive.id} completed without holding any message that was sent"
            self._ledger.broke(_ONE_COMPLETION, problem, allowed=0, actual=1, time=self._bench.now)
            return
        self.completed.append(message)
        message.missing_at_completion = [
            other
            for other in self._messages[: self._messages.index(message) + 1]
            if other.is_in_sequence_with(message) and not other.was_delivered()
        ]
        # A completion that comes too soon, or for another message, is for a step to blame.
        if message.arrived and message not in message.missing_at_completion:
            self._ledger.held(_ONE_COMPLETION)
            self._check_contents(message, completion)

    def judge_nak(self, nak: Packet, refused: list[ScriptedPacket]) -> None:
        """An error NAK names one of these packets. The rules for frames know only that it has to name some packet."""
        differences = (
            [(field, value) for field, value in _naming_fields(packet).items() if nak[field] != value]
            for packet in refused
        )
        if fewest := min(differences, key=len):
            field, value = fewest[0]
            self._ledger.broke(
                clauses.NAMES_PACKET, "the NAK does not name the refused packet", nak, field=field, allowed=value
            )
        else:
            self._ledger.held(clauses.NAMES_PACKET)
        if any(nak["saeth.cdmsn"] == packet.message.msn for packet in refused):
            self._ledger.held(clauses.NAMES_MESSAGE)
        else:
            problem = f"the NAK does not name {refused[0].message}"
            self._ledger.broke(clauses.NAMES_MESSAGE, problem, nak, field="saeth.cdmsn", allowed=refused[0].message.msn)

    def _match_shared(self, receive: Receive, completion: Completion) -> Message | None:
        """The send whose first bytes the buffer holds, or else the tag's oldest that is waiting."""
        waiting = [message for message in self._messages if message.takes_receive and not message.receive]
        held = receive.buffer.read(0, _SHOWN) if receive.buffer else b""
        found = [message for message in waiting if message.is_send and message.data[:_SHOWN] == held]
        found += [message for message in waiting if message.accepted and _queue_of(message) == completion["qp"]]
        if not found:
            return None
        receive.message, found[0].receive = found[0], receive
        if found[0].is_send:
            found[0].region = receive.buffer
        return found[0]

    def _check_contents(self, message: Message, completion: Completion) -> None:
        fields = message.packets[-1].fields
        expected = (
            (_IMMEDIATE, "immediate", fields["immdt.value"] if message.opcode.endswith("_imm") else None),
            (_CONTENTS, "qp", _queue_of(message)),
            (_CONTENTS, "opcode", message.opcode),
            (_length_clause(message, completion), "length", len(message.data or message.answer)),
            (_CONTENTS, "invalidated_rkey", fields["ieth.r_key"] if message.opcode == "send_invalidate" else None),
        )
        for requirement, member, value in expected:
            actual = completion.get(member)
            if actual != value:
                problem = f"the completion of {message} has the wrong {member}"
                allowed, actual = ("none" if item is None else item for item in (value, actual))
                self._ledger.broke(requirement, problem, allowed=allowed, actual=actual, time=self._bench.now)
            elif value is not None:
                self._ledger.held(requirement)

    def _take_packet(self, packet: Packet) -> None:
        if packet.opcode not in constants.RESPONSES or packet.problem:
            return
        for message in self._messages[self._indexed :]:
            self._by_number.setdefault((message.tag, message.msn), []).append(message)
        self._indexed = len(self._messages)
        for message in reversed(self._by_number.get((packet["meth.tag"], packet["meth.msn"]), ())):
            if message.connection.qpn == packet["base.src_qp"] and message.all_sent:
                if message.opcode in constants.ATOMICS and packet.opcode == "atomic_ack":
                    self._check_original(message, packet)
                elif message.opcode in constants.WORK_WITH_RESPONSE:
                    judge_response_payload(self._bench, packet, message.answer, message.connection.mtu, message)
                return

    def _check_original(self, message: Message, packet: Packet) -> None:
        field = "atomicacketh.original"
        original = int.from_bytes(message.answer, self._bench.profile["atomic_byte_order"])
        if packet[field] == original:
            self._ledger.held(_ORIGINAL)
        else:
            problem = f"the answer to {message} is not what the target held before it"
            self._ledger.broke(_ORIGINAL, problem, packet, field=field, allowed=original)


def _length_clause(message: Message, completion: Completion) -> str:
    """The most specific requirement that says what length this completion gives."""
    excess = (completion.get("length") or 0) - len(message.data)
    if message.opcode == "read_imm" and excess != len(message.answer):
        return "10.7/read-imm-completion"
    if message.is_send and message.region and excess and len(message.data) + excess == message.region.length:
        return "8.8.3/short-send"
    if message.is_send and 0 < excess <= _MAX_PAD:
        return "8.2/honours-pad-field"
    return _CONTENTS


def _queue_of(message: Message) -> str | None:
    tag = message.connection.tags.get(message.tag)
    return tag.name if tag else None


def _naming_fields(packet: ScriptedPacket) -> dict[str, int]:
    fsns = dict.fromkeys(("saeth.cumulative_fsn", "saeth.max_fsn"), packet.wire_fsn)
    return fsns | {"base.flow_id": packet.flow, "saeth.tag": packet.message.tag}
