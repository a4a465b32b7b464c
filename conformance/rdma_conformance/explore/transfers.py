"""An episode's work requests, and the end-to-end promises that are checked on them."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from rdma_conformance.devices.base import Completion
from rdma_conformance.explore.model import ATOMIC_BYTES, USES_A_RECEIVE, Side, Work, other, qp_of
from rdma_conformance.explore.partner import Partner
from rdma_conformance.protocols.common.contents import TOO_EARLY, first_difference
from rdma_conformance.protocols.common.pairing import Invariants
from rdma_conformance.protocols.common.verbs import PostedWork, find_work
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken

_REGION = "episode"
_ACCESS = {"read": "remote_read", "read_imm": "remote_read", "fetch_add": "remote_atomic"}
_ADDEND = 0x0100_0000_0000_0001
"""Reads the same in either byte order. Added to zero, it leaves itself."""


class BrokenPromise(Exception):
    def __init__(self, requirement: str, broken: Broken) -> None:
        self.requirement, self.broken = requirement, broken


@dataclass(eq=False)
class Transfer(PostedWork):
    """Each has its own bytes, at the same offset of both sides' regions. How many packets it takes is not followed."""

    by: Side
    offset: int
    data: bytes = b""
    """What its destination has to end up holding."""
    reused: bool = False
    """The host has taken the data and written something else there, which no duplicate may disturb."""

    @property
    def destination(self) -> Side:
        return self.by if self.opcode.startswith("read") else other(self.by)

    @property
    def immediate(self) -> dict[str, int]:
        return {"immediate": 0xA0B0C000 + self.id} if self.opcode.endswith("_imm") else {}

    def __str__(self) -> str:
        return f"work request {self.id} ({self.opcode} of {self.length} bytes by the {self.by})"


class Transfers:
    """Raises BrokenPromise, from within the bench's run too."""

    def __init__(self, bench: Bench, partner: Partner, work: Sequence[Work], promises: Invariants) -> None:
        self._bench, self._partner, self._promises = bench, partner, promises
        self._all: list[Transfer] = []
        size = 0
        for number, item in enumerate(work):
            length = ATOMIC_BYTES if item["opcode"] == "fetch_add" else item["length"]
            op = {"qp": qp_of(item), "id": number, "opcode": item["opcode"]}
            self._all.append(Transfer(op, length, packets=0, by=item["by"], offset=size))
            size += -(-length // ATOMIC_BYTES) * ATOMIC_BYTES + ATOMIC_BYTES
        self._set_up_memory(size)
        self._awaited: dict[tuple[Side, str, str], deque[Transfer]] = defaultdict(deque)
        """By side, QP and queue."""
        self._left = 0
        self._schedule(work)
        bench.on_completion.append(partial(self._completed, "device"))
        partner.on_completion = partial(self._completed, "partner")

    def done(self) -> bool:
        return not self._left

    def check_end(self) -> None:
        for transfer in (queue[0] for queue in self._awaited.values() if queue):
            message = f"{transfer} did not complete by {self._bench.now} ns"
            raise BrokenPromise(self._progress(transfer), Broken(message, allowed="a completion", actual="none"))
        for transfer in self._all:
            self._check_data(transfer, self._promises.executes_once if transfer.reused else self._bytes(transfer))

    def _set_up_memory(self, size: int) -> None:
        access = ["local_write", "remote_write", *sorted({_ACCESS[t.opcode] for t in self._all if t.opcode in _ACCESS})]
        self._region = self._bench.memory.region(_REGION, size, access)
        address = self._partner.call("allocate", buffer=_REGION, length=size)["address"]
        rkey = self._partner.call("register", region=_REGION, buffer=_REGION, offset=0, length=size, access=access)
        self._remote = {"partner": (address, rkey["rkey"]), "device": (self._region.address, self._region.rkey)}
        for transfer in self._all:
            if transfer.opcode == "fetch_add":
                transfer.data = _ADDEND.to_bytes(ATOMIC_BYTES)
                self._write(transfer.destination, transfer.offset, bytes(ATOMIC_BYTES))
                self._region.permit(transfer.offset, bytes(ATOMIC_BYTES))
            else:
                transfer.data = self._bench.rng.randbytes(transfer.length)
                self._write(other(transfer.destination), transfer.offset, transfer.data)
            self._region.permit(transfer.offset, transfer.data)

    def _schedule(self, work: Sequence[Work]) -> None:
        last: Counter[tuple[Side, str, str]] = Counter()
        for queue, key in (("recv", "receive_at"), ("send", "at")):
            for transfer, item in zip(self._all, work, strict=True):
                if queue == "send" or transfer.opcode in USES_A_RECEIVE:
                    side = transfer.by if queue == "send" else other(transfer.by)
                    time: Any = item.get(key, 0)
                    place = side, transfer.op["qp"], queue
                    self._left += 1
                    last[place] = max(last[place], time)
                    self._awaited[place].append(transfer)
                    self._bench.at(last[place], partial(self._post, side, queue, transfer))

    def _post(self, side: Side, queue: str, transfer: Transfer) -> None:
        arguments: dict[str, Any] = {"qp": transfer.op["qp"], "id": transfer.id}
        is_send = transfer.opcode.startswith("send")
        if transfer.length and (queue == "send" or is_send):
            arguments["local"] = {"region": _REGION, "offset": transfer.offset, "length": transfer.length}
        if queue == "send":
            arguments |= {"opcode": transfer.opcode, **transfer.immediate}
            address, rkey = self._remote[other(side)]
            arguments |= {} if is_send else {"remote_address": address + transfer.offset, "rkey": rkey}
            arguments |= {"operand": _ADDEND} if transfer.opcode == "fetch_add" else {}
        (self._bench.queue if side == "device" else self._partner.act)(f"post_{queue}", **arguments)

    def _completed(self, side: Side, completion: Completion) -> None:
        promises, is_receive = self._promises, completion["queue"] == "recv"
        awaited = self._awaited[side, completion["qp"], "recv" if is_receive else "send"]
        # What the partner completes follows from what the device sent it.
        receives_here = is_receive and side == "device"
        order = promises.completes_receives_in_order if receives_here else promises.completes_sends_in_order
        transfer, ahead = find_work(awaited, completion)
        if transfer is None or ahead:
            allowed = ahead[0].id if ahead else "no completion"
            message = f"the {side} completed a {completion['queue']} request out of turn"
            raise BrokenPromise(order, Broken(message, allowed=allowed, actual=completion["id"]))
        awaited.popleft()
        self._left -= 1
        if completion["status"] != "success":
            message = f"{transfer} failed at the {side}, on a network that only loses and delays"
            raise BrokenPromise(
                self._progress(transfer), Broken(message, allowed="success", actual=completion["status"])
            )
        if is_receive:
            self._received(side, transfer, completion)
        elif side == "device" and not transfer.reused:
            self._check_data(transfer, promises.completes_sends_after_delivery, f": it {TOO_EARLY}")

    def _received(self, side: Side, transfer: Transfer, completion: Completion) -> None:
        for member, value in {"length": transfer.length, **transfer.immediate}.items():
            if completion.get(member) != value:
                message = f"the receive for {transfer} has the wrong {member}"
                broken = Broken(message, allowed=value, actual=completion.get(member, "none"))
                raise BrokenPromise(self._bytes(transfer), broken)
        if side == "device" and transfer.destination == "device":
            self._check_data(transfer, self._promises.completes_receives_after_data, f": its receive {TOO_EARLY}")
            transfer.data, transfer.reused = self._bench.rng.randbytes(transfer.length), True
            self._write(side, transfer.offset, transfer.data)

    def _check_data(self, transfer: Transfer, requirement: str, ending: str = "") -> None:
        if not transfer.length:
            return
        if transfer.destination == "device":
            actual = self._region.read(transfer.offset, transfer.length)
        else:
            place = {"buffer": _REGION, "offset": transfer.offset, "length": transfer.length}
            actual = self._partner.call("read_memory", **place)["data"]
        if wrong := first_difference(transfer.data, actual):
            problem = "was written again after it completed" if transfer.reused else f"was not in place{ending}"
            was_written = wrong.actual != self._region.initial(transfer.offset + wrong.at, len(wrong.actual))
            if transfer.destination == "device" and was_written and not transfer.reused:
                requirement, problem = self._promises.places_right_bytes, "was placed wrongly"
            message = f"byte {wrong.at} of {transfer} {problem}"
            raise BrokenPromise(requirement, Broken(message, allowed=wrong.allowed, actual=wrong.actual))
        self._bench.ledger.held(requirement)

    def _write(self, side: Side, offset: int, data: bytes) -> None:
        if data and side == "device":
            self._region.write(offset, data)
        elif data:
            self._partner.call("write_memory", buffer=_REGION, offset=offset, data=data)

    def _bytes(self, transfer: Transfer) -> str:
        return (
            self._promises.places_right_bytes if transfer.destination == "device" else self._promises.sends_right_bytes
        )

    def _progress(self, transfer: Transfer) -> str:
        return self._promises.requester_progress if transfer.by == "device" else self._promises.responder_progress
