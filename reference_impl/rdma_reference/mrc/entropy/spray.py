"""One QP's rotation over its EVs, and their states (9.3.1, 9.3.2, 11.2.2)."""

from collections.abc import Callable
from math import gcd
from random import Random

from rdma_reference.mrc.connection import Connection
from rdma_reference.mrc.entropy.probing import Prober
from rdma_reference.mrc.entropy.profiles import ASSUMED_BAD, GOOD, SKIP, Ev
from rdma_reference.mrc.wire.codes import M_ALWAYS_SKIP, M_SKIP


class Rotation:
    """Visits each of `size` places once a round, in an order that is drawn anew for every round."""

    __slots__ = ("left", "place", "size", "stride")

    def __init__(self, size: int) -> None:
        self.size = size
        self.left = self.place = self.stride = 0

    def next(self, random: Random) -> int:
        if not self.left:
            self.left = self.size
            self.stride, self.place = divmod(random.getrandbits(32), self.size)
            while gcd(self.stride, self.size) != 1:
                self.stride += 1
        self.left -= 1
        self.place = (self.place + self.stride) % self.size
        return self.place


class Spray:
    """Chooses an EV for each packet. `states` holds only the EVs that are not GOOD."""

    def __init__(self, connection: Connection, wake: Callable[[], None]) -> None:
        self.connection = connection
        self.node = connection.node
        self.profile = connection.profile
        self.wake = wake
        self.states: dict[Ev, str] = {}
        self.prober = Prober(connection, self.assumed_bad)
        self._losses: dict[Ev, int] = {}
        self._rotations: dict[int, Rotation] = {}
        self.profile.users[self] = None

    def close(self) -> None:
        self.prober.stop()
        self.profile.users.pop(self, None)

    def choose(self, port: int, avoid: Ev | None = None) -> Ev | None:
        """The next GOOD EV of a free port; None if the packet should wait for another port."""
        evs = self.profile.on_port(port)
        if not evs or port not in self.connection.routes or port in self.node.denied_ports:
            return None
        rotation = self._rotations.get(port)
        if rotation is None or rotation.size != len(evs):
            rotation = self._rotations[port] = Rotation(len(evs))
        passed_over = None
        for _ in range(rotation.left + rotation.size):
            ev = evs[rotation.next(self.node.nic.random)]
            if ev in self.profile.denied or ev in (avoid, passed_over):
                continue
            state = self.states.get(ev, GOOD)
            if state == GOOD:
                return ev
            if state == SKIP and passed_over is None:
                passed_over = ev
                del self.states[ev]
        return self._last_resort(port, passed_over, avoid)

    def _last_resort(self, port: int, passed_over: Ev | None, avoid: Ev | None) -> Ev | None:
        """An EV that should be spared is used all the same when no other port has a better one."""
        if passed_over is None and (avoid is None or avoid.port != port):
            return None
        if any(ev.port != port and ev != avoid and ev not in self.states for ev in self.active()):
            if passed_over is not None:
                self.node.nic.wake()
            return None
        return passed_over or (avoid if avoid in self.active() else None)

    def active(self) -> list[Ev]:
        """The EVs that can carry data now or after being skipped once."""
        evs = self.profile.on_ports(filter(self.node.usable, self.connection.routes))
        return [ev for ev in evs if ev not in self.profile.denied and self.states.get(ev) != ASSUMED_BAD]

    def assumed_bad(self) -> list[Ev]:
        return [ev for ev, state in self.states.items() if state == ASSUMED_BAD and ev not in self.profile.denied]

    def identify(self, entropy: int, sent_on: Ev | None) -> Ev | None:
        """The EV that a reply reflects. The packet's record tells planes apart whose values are alike (9.3.2)."""
        reflection = self.connection.reflection
        if sent_on is not None and reflection(sent_on) == entropy:
            return sent_on
        matches = {ev for ev in self.profile.on_ports(self.connection.routes) if reflection(ev) == entropy}
        return matches.pop() if len(matches) == 1 else None

    def on_mark(self, ev: Ev, m: int) -> None:
        """A SACK's m field, or a trim in the fabric, has named this EV."""
        if m == M_ALWAYS_SKIP:
            self.assume_bad(ev)
        elif m == M_SKIP:
            self.states.setdefault(ev, SKIP)

    def on_delivery(self, ev: Ev) -> None:
        if self._losses:
            self._losses.pop(ev, None)

    def on_loss(self, ev: Ev) -> None:
        """A packet has vanished without being trimmed, which is how a bad path shows."""
        self._losses[ev] = self._losses.get(ev, 0) + 1
        if self._losses[ev] >= self.node.limits["bad_path_losses"]:
            self.assume_bad(ev)

    def on_probe_answer(self, probe_id: int, m: int) -> None:
        ev = self.prober.answered(probe_id)
        if ev is not None and m != M_ALWAYS_SKIP and self.states.get(ev) == ASSUMED_BAD:
            self.forget(ev)
            self._report(ev, GOOD)
            self.on_mark(ev, m)

    def assume_bad(self, ev: Ev) -> None:
        """Retire an EV, unless that would leave fewer than the profile's minimum."""
        active = self.active()
        if ev in active and len(active) - active.count(ev) >= max(self.profile.configuration["min_active"], 1):
            self.states[ev] = ASSUMED_BAD
            self._report(ev, ASSUMED_BAD)
            self.prober.start()

    def forget(self, ev: Ev) -> None:
        """Make an EV GOOD."""
        self.states.pop(ev, None)
        self._losses.pop(ev, None)
        self.wake()

    def _report(self, ev: Ev, state: str) -> None:
        """An EV event (10.2.2)."""
        profile = self.profile
        if state in profile.configuration["events"]:
            self.node.nic.event(
                "ev_state", profile=profile.number, port=ev.port, value=profile.value_of(ev), state=state
            )
