"""A responder that takes requests strictly in order. PSNs are counted without wrap."""

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from rdma_reference.rocev2 import packets
from rdma_reference.rocev2.offer import Attributes
from rdma_reference.rocev2.packets import ATOMIC_BYTES, PSN_SPACE, Packet
from rdma_reference.verbs.memory import AccessFault
from rdma_reference.verbs.queues import ReceiveRequest

if TYPE_CHECKING:
    from rdma_reference.rocev2.queue_pair import Rocev2QueuePair

LONGEST_MESSAGE = 1 << 31


class Fatal(Exception):
    """A request ends the connection with this NAK. `status` is for the receive that is in use, if one is."""

    def __init__(self, syndrome: int = packets.INVALID_REQUEST, status: str = "rem_inv_req_err") -> None:
        self.syndrome, self.status = syndrome, status


class NotReady(Exception):
    """A request needs a receive, and none is posted."""


class Fetch(NamedTuple):
    """A read or an atomic that may be asked for again."""

    psns: range
    original: int | None = None
    """What an atomic found."""


class Responder:
    def __init__(self, qp: "Rocev2QueuePair", attributes: Attributes) -> None:
        self._qp, self._attributes = qp, attributes
        self._expected = attributes.rq_psn
        self._messages = 0
        self._has_sent_nak = False
        self._fetches: deque[Fetch] = deque(maxlen=attributes.max_dest_rd_atomic)
        self._unfinished: int | None = None
        """SEND or WRITE, between the first packet of a message and its last."""
        self._receive: ReceiveRequest | None = None
        self._reth = 0, 0, 0
        self._placed = 0

    def close(self) -> ReceiveRequest | None:
        """The receive that is in use, if one is."""
        receive, self._receive = self._receive, None
        return receive

    def take_request(self, packet: Packet) -> None:
        psn = packets.unwrap(packet.psn, self._expected)
        if psn < self._expected:
            self._take_duplicate(packet, psn)
        elif psn == self._expected:
            self._take_new(packet)
        elif not self._has_sent_nak:
            self._has_sent_nak = True
            self._reply(packets.SEQUENCE_ERROR, self._expected)

    def _take_new(self, packet: Packet) -> None:
        self._has_sent_nak = False
        try:
            if packet.opcode < packets.READ_REQUEST:
                self._take_data(packet)
            elif packet.opcode == packets.READ_REQUEST:
                self._take_read(packet)
            elif packet.opcode in (packets.COMPARE_SWAP, packets.FETCH_ADD):
                self._take_atomic(packet)
            else:
                raise Fatal
        except NotReady:
            self._has_sent_nak = True
            if "rnr_nak" in self._qp.nic.offer.features:
                self._reply(packets.RNR_NAK | self._attributes.min_rnr_timer, self._expected)
        except AccessFault:
            self._fail(Fatal(packets.REMOTE_ACCESS_ERROR, "loc_access_err"))
        except Fatal as error:
            self._fail(error)

    def _fail(self, error: Fatal) -> None:
        self._reply(error.syndrome, self._expected)
        if receive := self.close():
            self._qp.complete_receive(receive, error.status)
            self._qp.fail()
        else:
            self._qp.fail("qp_request_error" if error.syndrome == packets.INVALID_REQUEST else "qp_access_error")

    def _take_data(self, packet: Packet) -> None:
        kind = packets.WRITE if packet.opcode >= packets.WRITE else packets.SEND
        place = packet.opcode - kind
        is_first, is_last = place == packets.FIRST or place >= packets.ONLY, place >= packets.LAST
        has_immediate = is_last and place % 2 == packets.WITH_IMMEDIATE
        if self._unfinished != (None if is_first else kind):
            raise Fatal
        if kind == packets.WRITE and not self._attributes.allow_remote_write:
            raise Fatal
        reth_size = packets.RETH.size * (is_first and kind == packets.WRITE)
        headers = reth_size + packets.WORD.size * has_immediate
        size, mtu = len(packet.body) - headers, self._attributes.mtu
        shortest = mtu if not is_last else 0 if is_first else 1
        if not shortest <= size <= mtu:
            raise Fatal
        if (kind == packets.SEND and is_first) or (kind == packets.WRITE and has_immediate):
            self._receive = self._qp.receive_queue.take()
            if self._receive is None:
                raise NotReady
        if is_first:
            self._placed = 0
        if reth_size:
            self._reth = packets.RETH.unpack_from(packet.body)
        room = self._room_for_write(size, is_last) if kind == packets.WRITE else self._room_for_send(size)
        room[:] = packet.body[headers:]
        self._placed += size
        self._unfinished = None if is_last else kind
        self._messages += is_last
        if is_last and (receive := self.close()):
            opcode = ("write" if kind == packets.WRITE else "send") + "_imm" * has_immediate
            immediate = {"immediate": int.from_bytes(packet.body[reth_size:headers])} if has_immediate else {}
            self._qp.complete_receive(receive, "success", opcode=opcode, length=self._placed, **immediate)
        self._expected += 1
        if packet.ack_request:
            self._reply(packets.ACK, self._expected - 1)

    def _room_for_write(self, size: int, is_last: bool) -> memoryview:
        address, rkey, length = self._reth
        if self._placed + size > length or (is_last and self._placed + size < length):
            raise Fatal
        return self._remote(rkey, address, length, "remote_write")[self._placed : self._placed + size]

    def _room_for_send(self, size: int) -> memoryview:
        assert self._receive
        try:
            buffer = self._receive.local.view(self._qp.pd, writable=True)
        except AccessFault:
            raise Fatal(packets.REMOTE_OPERATIONAL_ERROR, "loc_prot_err") from None
        if self._placed + size > len(buffer):
            raise Fatal(packets.INVALID_REQUEST, "loc_len_err")
        return buffer[self._placed : self._placed + size]

    def _remote(self, rkey: int, address: int, length: int, right: str) -> memoryview:
        """A request for no bytes needs no key."""
        if not length:
            return memoryview(bytearray())
        return self._qp.nic.memory.remote(rkey, self._qp.pd, address, length, right)

    def _check_fetch(self, packet: Packet, size: int, is_allowed: bool) -> None:
        if self._unfinished is not None or len(packet.body) != size or not is_allowed:
            raise Fatal
        if not self._attributes.max_dest_rd_atomic:
            raise Fatal

    def _take_read(self, packet: Packet) -> None:
        self._check_fetch(packet, packets.RETH.size, self._attributes.allow_remote_read)
        address, rkey, length = packets.RETH.unpack(packet.body)
        if length > LONGEST_MESSAGE:
            raise Fatal
        data = self._remote(rkey, address, length, "remote_read")
        psns = range(self._expected, self._expected + packets.packets_for(length, self._attributes.mtu))
        self._fetches.append(Fetch(psns))
        self._expected = psns.stop
        self._messages += 1
        self._send_read_responses(psns.start, data)

    def _send_read_responses(self, psn: int, data: memoryview) -> None:
        mtu = self._attributes.mtu
        count = packets.packets_for(len(data), mtu)
        middles = [packets.READ_MIDDLE] * (count - 2)
        opcodes = [packets.READ_FIRST, *middles, packets.READ_LAST] if count > 1 else [packets.READ_ONLY]
        for index, opcode in enumerate(opcodes):
            aeth = b"" if opcode == packets.READ_MIDDLE else self._aeth(packets.ACK)
            self._qp.respond(Packet(opcode, psn + index, aeth + data[index * mtu : (index + 1) * mtu]))

    def _take_atomic(self, packet: Packet) -> None:
        offer = self._qp.nic.offer
        is_allowed = self._attributes.allow_remote_atomic and "atomics" in offer.features
        self._check_fetch(packet, packets.ATOMIC_ETH.size, is_allowed)
        address, rkey, operand, compare = packets.ATOMIC_ETH.unpack(packet.body)
        if address % ATOMIC_BYTES:
            raise Fatal
        target, order = (
            self._remote(rkey, address, ATOMIC_BYTES, "remote_atomic"),
            offer.parameters["atomic_target_order"],
        )
        original = int.from_bytes(target, order)
        if packet.opcode == packets.FETCH_ADD:
            target[:] = ((original + operand) % (1 << 64)).to_bytes(ATOMIC_BYTES, order)
        elif original == compare:
            target[:] = operand.to_bytes(ATOMIC_BYTES, order)
        self._fetches.append(Fetch(range(self._expected, self._expected + 1), original))
        self._messages += 1
        self._send_atomic_response(self._expected, original)
        self._expected += 1

    def _send_atomic_response(self, psn: int, original: int) -> None:
        body = self._aeth(packets.ACK) + original.to_bytes(ATOMIC_BYTES)
        self._qp.respond(Packet(packets.ATOMIC_ACKNOWLEDGE, psn, body))

    def _take_duplicate(self, packet: Packet, psn: int) -> None:
        """Whatever is wrong with a duplicate, it draws no NAK."""
        if packet.opcode < packets.READ_REQUEST:
            return self._reply(packets.ACK, self._expected - 1)
        fetch = next((fetch for fetch in self._fetches if psn in fetch.psns), None)
        if fetch is None or (packet.opcode == packets.READ_REQUEST) != (fetch.original is None):
            return None
        if fetch.original is not None:
            return self._send_atomic_response(psn, fetch.original)
        if len(packet.body) != packets.RETH.size:
            return None
        address, rkey, length = packets.RETH.unpack(packet.body)
        if psn + packets.packets_for(length, self._attributes.mtu) > fetch.psns.stop:
            return None
        try:
            return self._send_read_responses(psn, self._remote(rkey, address, length, "remote_read"))
        except AccessFault:
            return None

    def _aeth(self, syndrome: int) -> bytes:
        return packets.WORD.pack(syndrome << 24 | self._messages % PSN_SPACE)

    def _reply(self, syndrome: int, psn: int) -> None:
        self._qp.respond(Packet(packets.ACKNOWLEDGE, psn, self._aeth(syndrome)))
