"""Raw Ethernet frames on Linux interfaces, through AF_PACKET."""

import contextlib
import errno
import fcntl
import select
import socket
import struct
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rdma_conformance.errors import DeviceError, InputError, suggest

# From <linux/if_packet.h> and <asm/socket.h>; Python names none of them.
_ALL_ETHERTYPES = 0x0003
_SOL_PACKET = 263
_PACKET_ADD_MEMBERSHIP, _PACKET_STATISTICS, _PACKET_AUXDATA, _PACKET_MR_PROMISC = 1, 6, 8, 1
_SO_RCVBUFFORCE, _SO_TIMESTAMPNS = 33, 35
_TP_STATUS_VLAN_VALID = 0x10
_SIOCGIFFLAGS, _IFF_RUNNING = 0x8913, 0x40
_TIMESPEC = struct.Struct("ll")
_AUXDATA = struct.Struct("I12xHH")
"""Its status, and the VLAN tag's TCI and TPID."""
_FLAGS_REQUEST = struct.Struct("16sH22x")

_BUFFER_BYTES = 64 << 20
_LONGEST_FRAME = 1 << 16
_ETHERNET_HEADER = 14
_MAC_ADDRESSES = 12
_MOST_AT_ONCE = 2000
_ANCILLARY_BYTES = 128
_LINK_TRAINING_SECONDS = 5


class Arrival(NamedTuple):
    time: int
    """The kernel's, on the clock of `time.time_ns`."""
    port: int
    frame: bytes


class Interfaces:
    """One for each port, in order."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self._sockets: list[socket.socket] = []
        self._unsent = 0
        try:
            self._sockets += map(_open, names)
        except BaseException:
            self.close()
            raise

    def send(self, port: int, frame: bytes) -> None:
        if port >= len(self.names):
            raise DeviceError(f"port {port} has no interface: name one for each port of the profile, or fewer ports")
        try:
            self._sockets[port].send(frame.ljust(_ETHERNET_HEADER, b"\0"))
        except OSError as error:
            name = self.names[port]
            if error.errno == errno.ENOBUFS:  # The frame was dropped on its way out, as a switch may drop one.
                self._unsent += 1
                return
            if error.errno == errno.EMSGSIZE:
                raise DeviceError(f"{len(frame)} bytes exceed the MTU; try `ip link set {name} mtu 9000`") from None
            raise DeviceError(f"{name} cannot send: {error.strerror}") from None

    def receive(self) -> list[Arrival]:
        """The unicast frames that have arrived, oldest first. The rest is the chatter of hosts and switches."""
        arrivals = []
        for port, raw in enumerate(self._sockets):
            for _ in range(_MOST_AT_ONCE):
                try:
                    frame, ancillary, _, source = raw.recvmsg(_LONGEST_FRAME, _ANCILLARY_BYTES, socket.MSG_DONTWAIT)
                except BlockingIOError:
                    break
                except OSError as error:
                    raise DeviceError(f"{self.names[port]} cannot receive: {error.strerror}") from None
                if source[2] in (socket.PACKET_HOST, socket.PACKET_OTHERHOST):
                    notes = {(level, kind): data for level, kind, data in ancillary}
                    arrivals.append(Arrival(_nanoseconds(notes), port, _with_vlan_tag(frame, notes)))
        return sorted(arrivals, key=lambda arrival: arrival.time)

    def await_carrier(self, ports: int) -> None:
        """Of the first so many ports. A link that a test took down is given time to come up again."""
        give_up = time.monotonic() + _LINK_TRAINING_SECONDS
        for port, (name, raw) in enumerate(zip(self.names[:ports], self._sockets, strict=False)):
            while not _has_carrier(raw, name):
                if time.monotonic() > give_up:
                    raise DeviceError(
                        f"{name} has no carrier: check the cable to the card's port {port}, and that it is up"
                    )
                time.sleep(0.05)

    def wait(self, nanoseconds: int, also: Sequence[int] = ()) -> bool:
        """Until a frame arrives or the time is up, or until one of `also` can be read, which is returned."""
        readable, _, _ = select.select([*(raw.fileno() for raw in self._sockets), *also], [], [], nanoseconds / 1e9)
        return any(descriptor in readable for descriptor in also)

    def dropped(self) -> int:
        """Frames that the kernel had no room for since the last call, in either direction."""
        unsent, self._unsent = self._unsent, 0
        return unsent + sum(
            struct.unpack("II", raw.getsockopt(_SOL_PACKET, _PACKET_STATISTICS, 8))[1] for raw in self._sockets
        )

    def close(self) -> None:
        for raw in self._sockets:
            raw.close()


def _open(name: str) -> socket.socket:
    if not hasattr(socket, "AF_PACKET"):
        raise InputError("real interfaces need Linux")
    known = {interface: index for index, interface in socket.if_nameindex()}
    if name not in known:
        raise InputError(f"there is no interface '{name}' (there are: {', '.join(known)}){suggest(name, known)}")
    try:
        raw = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, 0)
    except PermissionError:
        raise InputError(
            f"raw frames on {name} need the capability CAP_NET_RAW: run as root, "
            "or for virtual interfaces inside `unshare --map-root-user --net`"
        ) from None
    raw.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMPNS, 1)
    raw.setsockopt(_SOL_PACKET, _PACKET_AUXDATA, 1)
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
    with contextlib.suppress(PermissionError):
        raw.setsockopt(socket.SOL_SOCKET, _SO_RCVBUFFORCE, _BUFFER_BYTES)
    raw.bind((name, _ALL_ETHERTYPES))
    if raw.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) == errno.ENETDOWN:
        raw.close()
        raise InputError(f"the interface {name} is down; try `ip link set {name} up`")
    # The suite's addresses are not the interface's own. The kernel undoes this when the socket closes.
    raw.setsockopt(_SOL_PACKET, _PACKET_ADD_MEMBERSHIP, struct.pack("iHH8x", known[name], _PACKET_MR_PROMISC, 0))
    return raw


def _has_carrier(raw: socket.socket, name: str) -> bool:
    _, flags = _FLAGS_REQUEST.unpack(fcntl.ioctl(raw, _SIOCGIFFLAGS, _FLAGS_REQUEST.pack(name.encode(), 0)))
    return bool(flags & _IFF_RUNNING)


def _nanoseconds(notes: Mapping[tuple[int, int], bytes]) -> int:
    if not (stamp := notes.get((socket.SOL_SOCKET, _SO_TIMESTAMPNS))):
        return time.time_ns()
    seconds, nanoseconds = _TIMESPEC.unpack(stamp)
    return int(seconds * 10**9 + nanoseconds)


def _with_vlan_tag(frame: bytes, notes: Mapping[tuple[int, int], bytes]) -> bytes:
    """Linux takes the outer tag off every frame, and hands it over beside it."""
    status, tci, tpid = _AUXDATA.unpack(notes[_SOL_PACKET, _PACKET_AUXDATA])
    if not status & _TP_STATUS_VLAN_VALID:
        return frame
    return frame[:_MAC_ADDRESSES] + struct.pack("!HH", tpid, tci) + frame[_MAC_ADDRESSES:]
