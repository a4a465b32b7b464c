"""Two devices at work over a network that delays, reorders, marks, trims and loses frames, seen from three taps."""

import heapq
import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from rdma_conformance.protocols.registry import protocol as protocol_named
from rdma_conformance.runner.addresses import DEVICE_HOST, SUITE_HOST, address_of
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire import switch

TRIMMED_DSCP = 44
TAPS = ("device", "network", "peer")

_STEP_NS = 500
_BUFFER_BYTES = 1 << 16
_FEATURE_BY_OPCODE = {"fetch_add": "atomics", "compare_swap": "atomics"}
_OPCODES = ("write_imm", "send", "send_imm", "read", "read_imm", "fetch_add", "compare_swap")
_TAKING_A_RECEIVE = ("write_imm", "send", "send_imm", "read_imm")
_ACCESS = ["local_write", "remote_write", "remote_read", "remote_atomic"]
_GENEROUS_LIMITS = {"max_wimm": "max_wimm", "max_wimm_dest": "max_wimm", "mpr": "max_mpr", "mpr_dest": "max_mpr"}


class Refusal(Exception):
    """A device would not carry out an operation."""


class Seen(NamedTuple):
    time: int
    frame: bytes
    from_device: bool
    port: int = 0


@dataclass(frozen=True)
class Workload:
    messages: int = 12
    sizes: tuple[int, ...] = (1, 256, 1024, 4096, 4097, 20_000, 40_001)
    mixed: bool = True
    """Every operation that both ends have, in both directions; otherwise only the device's writes."""
    loss: float = 0.03
    marking: float = 0.05
    jitter_ns: int = 3000
    encapsulation: str = "ipv6"
    ports: int = 1
    longest_ns: int = 20_000_000


class _End:
    def __init__(self, device: Any, protocol: str, host: int, ports: int) -> None:
        self.device = device
        self.profile = Profile.from_dict(next(p for p in device.hello(1)["profiles"] if p["protocol"] == protocol))
        self.addresses = [address_of(host, port).text() for port in range(ports)]
        self.call("reset", protocol=protocol, ports=self.addresses, vector="conversation", dir="", seed=host)
        self.address = self.call("allocate", buffer="b", length=_BUFFER_BYTES)["address"]
        self.rkey = self.call("register", region="r", buffer="b", offset=0, length=_BUFFER_BYTES, access=_ACCESS)[
            "rkey"
        ]
        self.qpn = self.call("create_qp", qp="q")["qpn"]
        self.posted = 0

    def call(self, operation: str, **arguments: Any) -> dict[str, Any]:
        result: dict[str, Any] = getattr(self.device, operation)(**arguments) or {}
        if "error" in result:
            raise Refusal(f"{operation}: {result['message']}")
        return result

    def connect(self, peer: "_End", encapsulation: str) -> None:
        family = "ipv4" if "ipv4" in encapsulation else "ipv6"
        paths = [{"port": port, "mac": at["mac"], "ip": at[family]} for port, at in enumerate(peer.addresses)]
        known = self.profile.catalogue.names["settings"]
        limits = {name: limit for name, limit in _GENEROUS_LIMITS.items() if name in known}
        settings = {name: min(self.profile[limit], peer.profile[limit]) for name, limit in limits.items()}
        settings |= {"trim_nack": True} if "trim_nack" in self.profile.features else {}
        self.call("connect", qp="q", peer_qpn=peer.qpn, encapsulation=encapsulation, paths=paths, settings=settings)

    def post(self, peer: "_End", opcode: str, size: int) -> None:
        size = 8 if opcode in _FEATURE_BY_OPCODE else size
        local = {"region": "r", "offset": 0, "length": size}
        if opcode in _TAKING_A_RECEIVE:
            peer.call("post_recv", qp="q", id=self.posted, local=local)
        extra = {"immediate": 0x01020304} if opcode.endswith("imm") else {}
        extra |= {"operand": 3} if opcode in _FEATURE_BY_OPCODE else {}
        extra |= {"compare": 5} if opcode == "compare_swap" else {}
        extra |= {} if opcode.startswith("send") else {"remote_address": peer.address, "rkey": peer.rkey}
        self.call("post_send", qp="q", id=self.posted, opcode=opcode, local=local, **extra)
        self.posted += 1


def converse(
    device: Callable[[], Any], peer: Callable[[], Any], protocol: str, seed: int, work: Workload
) -> dict[str, list[Seen]]:
    """The frames at each of TAPS: on the device's link, half way, and on the peer's link.

    The seed chooses the work and what the network does. The QP numbers are always the same.
    """
    rng = random.Random(seed)
    ends = [_End(make(), protocol, host, work.ports) for make, host in ((device, DEVICE_HOST), (peer, SUITE_HOST))]
    for end, other in (ends, ends[::-1]):
        end.connect(other, work.encapsulation)
    shared = ends[0].profile.features & ends[1].profile.features
    opcodes = ["write", *(name for name in _OPCODES if work.mixed and _FEATURE_BY_OPCODE.get(name, name) in shared)]
    for _ in range(work.messages):
        end, other = ends[::-1] if work.mixed and rng.random() < 0.5 else ends
        end.post(other, rng.choice(opcodes), rng.choice(work.sizes))
    network = _Network(ends, work, rng)
    network.run()
    return {tap: sorted(seen, key=lambda each: each.time) for tap, seen in network.taps.items()}


def on_many_qps(frames: list[Seen], protocol: str, count: int) -> list[Seen]:
    """The same conversation on several pairs of QPs at once. Trimmed packets are left out."""
    codec = catalogue.load(protocol).codec()
    names = {codec.wire.traffic["qp"], *protocol_named(protocol).connections.fields}
    packets = [(seen, packet) for seen in frames if (packet := codec.decode(seen.frame)) and not packet.problem]
    return [
        seen._replace(frame=codec.rebuild(packet, {name: packet[name] ^ qp << 8 for name in names & {*packet.fields}}))
        for seen, packet in packets
        for qp in range(count)
    ]


class _Network:
    def __init__(self, ends: list[_End], work: Workload, rng: random.Random) -> None:
        self.ends, self.work, self.rng = ends, work, rng
        self.codec = ends[0].profile.catalogue.codec()
        self.taps: dict[str, list[Seen]] = {tap: [] for tap in TAPS}
        self.flying: list[tuple[int, int, Seen]] = []
        self.order = itertools.count()
        self.unfinished = work.messages

    def run(self) -> None:
        now, wake = 0, 0
        while now < self.work.longest_ns and (self.unfinished or self.flying):
            now = max(now + _STEP_NS, min([wake, *(arrival for arrival, _, _ in self.flying[:1])]))
            wake = min(self._advance(end, now) for end in self.ends)
            while self.flying and self.flying[0][0] <= now:
                seen, wake = heapq.heappop(self.flying)[2], now
                self.taps["peer" if seen.from_device else "device"].append(seen._replace(time=now))
                self.ends[seen.from_device].call("deliver", frames=[{"port": seen.port, "frame": seen.frame}])

    def _advance(self, end: _End, until: int) -> int:
        """Returns when the end may act next."""
        while True:
            output = end.call("advance", until=until)
            self.unfinished -= sum(done["queue"] == "send" for done in output.get("completions", ()))
            for sent in output.get("frames", ()):
                self._carry(Seen(sent["time"], sent["frame"], end is self.ends[0], sent["port"]))
            if output["now"] >= until:
                return output.get("next", until) or self.work.longest_ns

    def _carry(self, seen: Seen) -> None:
        self.taps["device" if seen.from_device else "peer"].append(seen)
        halfway = self._hop(seen)
        if halfway:
            self.taps["network"].append(halfway)
        if arrived := halfway and self._hop(halfway):
            heapq.heappush(self.flying, (arrived.time, next(self.order), arrived))

    def _hop(self, seen: Seen) -> Seen | None:
        frame, draw, work = seen.frame, self.rng.random() * 2, self.work
        packet = self.codec.decode(frame) if draw < work.loss + work.marking else None
        is_data = packet is not None and packet.length > 0 and not packet.problem and "ip.ecn" in packet.fields
        if draw < work.loss:
            if not (packet and is_data and self.codec.wire.trimming and draw < work.loss / 2):
                return None
            frame = switch.trim(self.codec, packet, TRIMMED_DSCP, keep=32)
        elif packet and is_data:
            frame = switch.mark_congestion(self.codec, packet)
        return seen._replace(time=seen.time + 1000 + self.rng.randrange(work.jitter_ns + 1) // 2, frame=frame)
