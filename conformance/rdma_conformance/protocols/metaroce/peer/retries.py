"""Sending again what an HRNR has turned away, as a conformant sender does (sections 5.2.3, 5.4 and 4.10.1)."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from rdma_conformance.protocols.common.firmware import growing_pauses
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.link import Link
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing, Sender
from rdma_conformance.wire.packet import Fields, Packet

UNMARKED = {"meth.r": 0}
"""R is undefined after an HRNR, and is left clear so that it moves no counter."""


class Retries:
    """A device may answer any packet with an HRNR, for example when the QP is not in its cache.

    The packets that are sent through this class are then sent again while the scenario goes on, and `Bench.settle`
    waits for that. A scenario's scripted requests are retried by `Script` instead.
    """

    def __init__(self, link: Link, sender: Sender, round_trip_ns: Callable[[], int]) -> None:
        self._sender, self._round_trip_ns = sender, round_trip_ns
        self._link = link
        self._bench = link.bench
        self._unacknowledged: dict[Outgoing, tuple[Fields, dict[str, Any]]] = {}
        """Each packet with the changes and options that it was last sent with."""
        self._places = WeakKeyDictionary[Outgoing, int]()
        """In the order of sending. `arrival` is only a lower bound, by which a short packet may seem to overtake."""
        self._next_place = count()
        self._turned_away: set[Outgoing] = set()
        self._pauses: Iterator[int] | None = None
        self._resume_at: int | None = None
        self.before_resuming: Callable[[], object] = lambda: None
        """Sends the scripted packets again, without which these may not fit into the device's window."""

    def send(self, packet: Outgoing, changes: Fields | None = None, *, delay: int = 0, **options: Any) -> None:
        """As `Sender.send`."""
        self._unacknowledged[packet], self._places[packet] = (changes or {}, options), next(self._next_place)
        self._sender.send(packet, changes, delay=delay, **options)

    def give_up(self, packet: Outgoing) -> None:
        self._unacknowledged.pop(packet, None)

    def take_ack(self, ack: Packet) -> None:
        if not self._unacknowledged:
            return
        if constants.is_hrnr(ack):
            self._hold(ack)
            return
        for packet in list(filter(self._sender.acknowledged, self._unacknowledged)):
            del self._unacknowledged[packet]
            self._pauses = None

    def take_cancel(self) -> None:
        if self._resume_at is not None:
            self._resume_after(0)

    def _hold(self, hrnr: Packet) -> None:
        echo = hrnr["saeth.echo_timestamp"]
        named = [packet for packet in self._unacknowledged if echo in packet.timestamps[-1:]]
        self._turned_away.update(named)
        if not named or self._resume_at is not None:
            return
        self._pauses = self._pauses or growing_pauses(self._bench)
        if (pause := next(self._pauses, None)) is not None:
            self._resume_after(max(pause, constants.backoff_of(hrnr)))

    def _resume_after(self, backoff_ns: int) -> None:
        time = self._bench.now + backoff_ns + self._round_trip_ns()
        self._resume_at = self._bench.resend_arrives = time
        self._bench.at(time, partial(self._resume, time))

    def _resume(self, time: int) -> None:
        """A device may drop later packets in silence (5.2.6), so those are sent again too."""
        if time != self._resume_at:
            return
        first_refusal = min(self._places[packet] for packet in self._turned_away)
        self._resume_at, self._turned_away = None, set()
        self.before_resuming()
        for packet, (changes, options) in self._unacknowledged.items():
            if self._places[packet] >= first_refusal and packet.arrival <= time and not options.get("bad_crc"):
                self._places[packet] = next(self._next_place)
                arrival = self._sender.send(packet, UNMARKED | changes | {"meth.a": 1}, **options)
                self._bench.resend_arrives = arrival
