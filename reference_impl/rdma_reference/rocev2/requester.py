"""Go-back-N, under a window that halves when a CNP comes. PSNs are counted without wrap."""

from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rdma_reference.rocev2 import packets
from rdma_reference.rocev2.offer import Attributes
from rdma_reference.rocev2.packets import ATOMIC_BYTES, Packet
from rdma_reference.verbs.memory import AccessFault
from rdma_reference.verbs.queues import SendRequest

if TYPE_CHECKING:
    from rdma_reference.rocev2.queue_pair import Rocev2QueuePair

TIMEOUT_UNIT_NS = 4096
ENDLESS_RNR_RETRIES = 7
ACK_EVERY = 4
ATOMICS = {"compare_swap": packets.COMPARE_SWAP, "fetch_add": packets.FETCH_ADD}
FATAL_NAKS = {
    packets.INVALID_REQUEST: "rem_inv_req_err",
    packets.REMOTE_ACCESS_ERROR: "rem_access_err",
    packets.REMOTE_OPERATIONAL_ERROR: "rem_op_err",
}


@dataclass(slots=True)
class Message:
    request: SendRequest
    first: int
    last: int
    """Its PSNs. Those of a read are the PSNs of its responses."""
    fetches: bool
    """A read or an atomic, which only its own response can complete."""
    is_unreadable: bool = False


class Requester:
    def __init__(self, qp: "Rocev2QueuePair", attributes: Attributes) -> None:
        self._qp, self._attributes = qp, attributes
        limits = qp.nic.offer.parameters
        self._timeout_ns = attributes.timeout_ns or TIMEOUT_UNIT_NS << max(attributes.timeout, limits["min_timeout"])
        self._max_window: int = attributes.window or limits["window"]
        self._window = float(self._max_window)
        self._owners: deque[Message] = deque()
        """The message of each PSN, from the oldest that is unacknowledged to the last that was posted."""
        self._oldest = self._next = self._unsent = self._slowed_until = attributes.sq_psn
        """`_next` goes back for a retry, and `_unsent` does not."""
        self._fetching = 0
        self._retries_left, self._rnr_retries_left = attributes.retry_cnt, attributes.rnr_retry
        self._is_retrying = False
        self._timer = qp.nic.clock.timer(self._retry)
        self._rnr_timer = qp.nic.clock.timer(qp.wake)

    def post(self, request: SendRequest) -> None:
        first = self._oldest + len(self._owners)
        count = packets.packets_for(request.local.length, self._attributes.mtu)
        fetches = request.opcode == "read" or request.opcode in ATOMICS
        self._owners += [Message(request, first, first + count - 1, fetches)] * count

    def close(self) -> list[SendRequest]:
        """Stop, and give the work that has not completed."""
        self._timer.stop()
        self._rnr_timer.stop()
        waiting = {message.first: message.request for message in self._owners}
        self._owners.clear()
        return list(waiting.values())

    def can_send(self) -> bool:
        in_flight = self._next - self._oldest
        if in_flight >= min(len(self._owners), int(self._window)) or self._rnr_timer.running:
            return False
        message = self._owners[in_flight]
        if message.is_unreadable:
            return False
        if message.first < self._unsent:
            return True
        if "fence" in message.request.flags and self._fetching:
            return False
        return not message.fetches or self._fetching < self._attributes.max_rd_atomic

    def next_packet(self) -> Packet | None:
        message = self._owners[self._next - self._oldest]
        try:
            packet = self._fetch_packet(message) if message.fetches else self._data_packet(message)
        except AccessFault:
            message.is_unreadable = True
            self._fail_if_unreadable()
            self._qp.wake()
            return None
        self._fetching += message.fetches and message.first >= self._unsent
        self._next = message.last + 1 if message.fetches else self._next + 1
        self._unsent = max(self._unsent, self._next)
        if not self._timer.running:
            self._restart_timer()
        return packet

    def _data_packet(self, message: Message) -> Packet:
        request, psn, mtu = message.request, self._next, self._attributes.mtu
        is_write, is_first, is_last = request.opcode.startswith("write"), psn == message.first, psn == message.last
        places = (packets.LAST, packets.ONLY) if is_last else (packets.MIDDLE, packets.FIRST)
        opcode, headers = (packets.WRITE if is_write else packets.SEND) + places[is_first], b""
        if is_write and is_first:
            headers += packets.RETH.pack(request.remote_address, request.rkey, request.local.length)
        if is_last and request.opcode.endswith("_imm"):
            opcode, headers = opcode + packets.WITH_IMMEDIATE, headers + packets.WORD.pack(request.immediate)
        offset = (psn - message.first) * mtu
        payload = request.local.view(self._qp.pd)[offset : offset + mtu]
        fills_window = psn + 1 - self._oldest >= int(self._window)
        asks = is_last or fills_window or (psn + 1 - message.first) % ACK_EVERY == 0
        solicited = is_last and "solicited" in request.flags and request.opcode != "write"
        return Packet(opcode, psn, headers + payload, asks, solicited)

    def _fetch_packet(self, message: Message) -> Packet:
        request = message.request
        if request.opcode in ATOMICS:
            atomic = packets.ATOMIC_ETH.pack(request.remote_address, request.rkey, request.operand, request.compare)
            return Packet(ATOMICS[request.opcode], self._next, atomic, ack_request=True)
        done = (self._next - message.first) * self._attributes.mtu
        reth = packets.RETH.pack(request.remote_address + done, request.rkey, request.local.length - done)
        return Packet(packets.READ_REQUEST, self._next, reth, ack_request=True)

    def take_response(self, response: Packet) -> None:
        """An ACK names the last packet that was taken. Every other response says that all before its PSN were."""
        has_aeth = response.opcode != packets.READ_MIDDLE
        if has_aeth and len(response.body) < packets.WORD.size:
            return
        syndrome = response.body[0] if has_aeth else packets.ACK
        is_ack, is_rnr = syndrome <= packets.ACK, syndrome & ~packets.ACK == packets.RNR_NAK
        if not (is_ack or is_rnr or syndrome == packets.SEQUENCE_ERROR or syndrome in FATAL_NAKS):
            return
        psn = packets.unwrap(response.psn, self._oldest)
        if not self._oldest <= psn < self._unsent:
            return
        is_plain = response.opcode == packets.ACKNOWLEDGE
        covered = psn + (is_plain and is_ack)
        while self._oldest < covered and not self._owners[0].fetches:
            self._retire()
        if self._oldest < covered:
            self._on_missing_response()
        elif is_rnr:
            self._on_rnr_nak(syndrome & packets.ACK)
        elif syndrome == packets.SEQUENCE_ERROR:
            self._retry()
        elif syndrome in FATAL_NAKS:
            self._qp.fail(status=FATAL_NAKS[syndrome])
        elif not is_plain:
            self._take_data(response.opcode, response.body[packets.WORD.size * has_aeth :])
        self._fail_if_unreadable()

    def _take_data(self, opcode: int, data: bytes) -> None:
        message, mtu = self._owners[0], self._attributes.mtu
        request, is_atomic = message.request, opcode == packets.ATOMIC_ACKNOWLEDGE
        if not message.fetches or is_atomic != (request.opcode in ATOMICS):
            return self._qp.fail(status="bad_resp_err")
        offset = (self._oldest - message.first) * mtu
        if len(data) != min(request.local.length - offset, mtu):
            return self._qp.fail(status="loc_len_err")
        if is_atomic:
            data = int.from_bytes(data).to_bytes(ATOMIC_BYTES, self._qp.nic.offer.parameters["atomic_result_order"])
        try:
            request.local.view(self._qp.pd, writable=True)[offset : offset + len(data)] = data
        except AccessFault:
            return self._qp.fail(status="loc_prot_err")
        return self._retire()

    def _retire(self) -> None:
        """The oldest PSN is acknowledged."""
        message = self._owners.popleft()
        if self._oldest == message.last:
            self._fetching -= message.fetches
            self._qp.complete_send(message.request)
        self._oldest += 1
        self._next = max(self._next, self._oldest)
        self._retries_left = self._attributes.retry_cnt
        self._rnr_retries_left = self._attributes.rnr_retry
        self._is_retrying = False
        self._window = min(self._window + 1 / self._window, self._max_window)
        self._restart_timer()

    def _restart_timer(self) -> None:
        if self._attributes.timeout and self._next > self._oldest:
            self._timer.start(self._timeout_ns)
        else:
            self._timer.stop()

    def _fail_if_unreadable(self) -> None:
        """Such work waits until all before it has completed."""
        if self._owners and self._owners[0].is_unreadable:
            self._qp.fail(status="loc_prot_err")

    def _on_missing_response(self) -> None:
        """The responses that follow a lost one all tell of the same loss, which costs one retry."""
        if not self._is_retrying:
            self._retry()

    def _retry(self) -> None:
        if not self._retries_left:
            return self._qp.fail(status="retry_exc_err")
        self._retries_left -= 1
        return self._go_back()

    def _on_rnr_nak(self, timer_code: int) -> None:
        if self._rnr_timer.running:
            return None
        if not self._rnr_retries_left:
            return self._qp.fail(status="rnr_retry_exc_err")
        self._rnr_retries_left -= self._attributes.rnr_retry != ENDLESS_RNR_RETRIES
        self._retries_left = self._attributes.retry_cnt
        self._rnr_timer.start(packets.rnr_delay_ns(timer_code))
        return self._go_back()

    def _go_back(self) -> None:
        self._next, self._is_retrying = self._oldest, True
        self._timer.stop()
        self._qp.wake()

    def slow_down(self) -> None:
        """At most once in a round trip."""
        if self._oldest >= self._slowed_until:
            self._window, self._slowed_until = max(self._window / 2, 1), self._unsent
