"""Playing a workload's messages on hosts, and checking what arrived."""

import random
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from rdma_conformance.fabric.events import Events
from rdma_conformance.fabric.host import Host
from rdma_conformance.fabric.workloads import Message
from rdma_conformance.runner.memory import random_bytes

_SOURCE_STRIDE = 8
"""Messages read overlapping windows of one random buffer: all differ, and memory stays small."""


@lru_cache(maxsize=4096)
def qp_name(peer: int, qp: int) -> str:
    return f"to{peer}.{qp}"


class Traffic:
    def __init__(self, hosts: Sequence[Host], messages: Sequence[Message], outstanding: int, events: Events) -> None:
        self.failures: list[str] = []
        self._hosts, self._messages, self._events = hosts, messages, events
        self._left = len(messages) + sum(message.opcode != "write" for message in messages)
        self._ready: dict[tuple[int, str], deque[int]] = defaultdict(deque)
        self._most_outstanding = outstanding
        self._outstanding: defaultdict[int, Counter[str]] = defaultdict(Counter)
        """For each rank, by QP."""
        self._followers = {message.follows: number for number, message in enumerate(messages) if message.follows}
        self._remote: list[tuple[int, int]] = []

    @property
    def is_complete(self) -> bool:
        return not self._left

    def start(self, rng: random.Random) -> None:
        self._set_up_memory(rng)
        for host in self._hosts:
            host.on_completion = self._completed
        for number, message in enumerate(self._messages):
            if message.opcode != "write":
                local = {"local": {"region": "in", "offset": message.target, "length": message.length}}
                receive = {"qp": qp_name(message.sender, message.qp), "id": number}
                self._hosts[message.receiver].call(
                    "post_recv", **receive, **(local if message.opcode == "send" else {})
                )
        for number, message in enumerate(self._messages):
            if not message.follows:
                self._events.at(0, self._release, number)

    def damaged(self) -> list[Message]:
        """The completed messages whose bytes are not at the receiver."""
        done = (message for message in self._messages if message.completed_ns is not None)
        return [message for message in done if self._arrived(message) != self._sent(message)]

    def _set_up_memory(self, rng: random.Random) -> None:
        next_source, out_bytes, in_bytes = Counter[int](), Counter[int](), Counter[int]()
        for message in self._messages:
            message.source, message.target = next_source[message.sender], in_bytes[message.receiver]
            is_rewritten = message.follows or message in self._followers
            next_source[message.sender] += message.length if is_rewritten else _SOURCE_STRIDE
            out_bytes[message.sender] = max(out_bytes[message.sender], message.source + message.length)
            in_bytes[message.receiver] += message.length
        for host in self._hosts:
            for name, length in (("out", out_bytes[host.rank] or 8), ("in", in_bytes[host.rank] or 8)):
                address = host.call("allocate", buffer=name, length=length)["address"]
                access = ["local_write", "remote_write"]
                rkey = host.call("register", region=name, buffer=name, offset=0, length=length, access=access)["rkey"]
            host.call("write_memory", buffer="out", offset=0, data=random_bytes(rng, out_bytes[host.rank] or 8))
            self._remote.append((address, rkey))

    def _release(self, number: int, now: int) -> None:
        message = self._messages[number]
        if message.follows:
            data = self._arrived(message.follows)
            if message.reduces:
                data = (int.from_bytes(data) ^ int.from_bytes(self._sent(message))).to_bytes(message.length)
            self._hosts[message.sender].call("write_memory", buffer="out", offset=message.source, data=data)
        lane = message.sender, qp_name(message.receiver, message.qp)
        self._ready[lane].append(number)
        self._post_ready(lane, now)

    def _post_ready(self, lane: tuple[int, str], now: int) -> None:
        rank, qp = lane
        while lane in self._ready and self._outstanding[rank][qp] < self._most_outstanding:
            self._outstanding[rank][qp] += 1
            number = self._ready[lane].popleft()
            if not self._ready[lane]:
                del self._ready[lane]  # Even an empty one is large, and an all-to-all has many.
            message = self._messages[number]
            message.posted_ns = now
            local = {"region": "out", "offset": message.source, "length": message.length}
            op = {"op": "post_send", "qp": qp, "id": number, "opcode": message.opcode, "local": local}
            if message.opcode != "send":
                address, rkey = self._remote[message.receiver]
                op |= {"remote_address": address + message.target, "rkey": rkey}
            self._hosts[message.sender].act(op | ({"immediate": number} if message.opcode == "write_imm" else {}))

    def _completed(self, host: Host, completion: dict[str, Any]) -> None:
        """What follows is put on the agenda, since the host is in the middle of a reply."""
        number = completion["id"]
        if completion["status"] != "success" or number not in range(len(self._messages)):
            self.failures.append(f"rank {host.rank} completed request {number} with {completion['status']}")
            self._events.stop()
            return
        message = self._messages[number]
        if completion["queue"] == "send":
            message.completed_ns = completion["time"]
            lane = host.rank, completion["qp"]
            self._outstanding[host.rank][completion["qp"]] -= 1
            if lane in self._ready:
                self._events.at(self._events.now, self._post_ready, lane)
        elif message in self._followers:
            self._events.at(self._events.now, self._release, self._followers[message])
        self._left -= 1
        if not self._left:
            self._events.stop()

    def _sent(self, message: Message) -> bytes:
        return self._read(message.sender, "out", message.source, message.length)

    def _arrived(self, message: Message) -> bytes:
        return self._read(message.receiver, "in", message.target, message.length)

    def _read(self, rank: int, buffer: str, offset: int, length: int) -> bytes:
        data: bytes = self._hosts[rank].call("read_memory", buffer=buffer, offset=offset, length=length)["data"]
        return data
