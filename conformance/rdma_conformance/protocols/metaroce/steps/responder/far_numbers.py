"""The far ends of a flow's FSNs and of a message's POSNs, without sending all that comes before them."""

from typing import Literal

from rdma_conformance.protocols.common.checks import require_limits, unsupported_if_refused
from rdma_conformance.protocols.common.contents import expect_bytes
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import step

_WORD = 4
_LARGEST_BATCH = 128
_ROOM_FOR_OTHERS = 1 << 16


@step
def stream_writes(script: Script, connection: Connection, up_to_fsn: int, leap: bool = False) -> None:
    """Send one-word writes on flow 0, all of which have to be acknowledged, until the next FSN is `up_to_fsn`.

    With `leap` each skips half of the receive window and clears the gap with its UNA (section 4.9): a short cut.
    """
    bench, sender, flow = connection.bench, connection.sender, connection.sender.flows[0]
    region, word = connection.new_region(_WORD, ["local_write", "remote_write"]), bench.rng.randbytes(_WORD)
    region.permit(0, word)
    # Half of each window is left for a device whose Cumulative FSN or CDMSN lags.
    stride, tracked = (max(1, bench.profile[window] // 2) for window in ("rx_window", "msn_window"))
    batch, unsettled = 1 if leap else min(stride, tracked, _LARGEST_BATCH), 0
    bench.settle()
    while flow.next_fsn < up_to_fsn:
        if leap:
            flow.next_fsn = min(flow.next_fsn + stride, up_to_fsn) - 1
        if (unsettled := unsettled + batch) > tracked:
            bench.settle()
            unsettled = batch
        changes, count = {"meth.una": flow.next_fsn & SEQUENCE_MASK}, min(batch, up_to_fsn - flow.next_fsn)
        *earlier, last = (
            sender.message("write", word, address=region.address, rkey=region.rkey)[0] for _ in range(count)
        )
        for packet in earlier:
            connection.retries.send(packet, changes, ack_request=False)
        if not connection.deliver(last, changes):
            fsn, ack = (flow.next_fsn - 1) & SEQUENCE_MASK, next(reversed(sender.acks), None)
            raise Broken(f"FSN {fsn} was not acknowledged", ack, field="saeth.cumulative_fsn", allowed=fsn)
    script.flow(connection, 0).cleared = flow.next_fsn
    flow.reported.merge(flow.next_fsn - 1)


@step
def expect_far_packet_placed(connection: Connection, op: Literal["write", "send"], posn: int) -> None:
    """The final packet of a message, which has this POSN and comes first, is acknowledged and lands at its end."""
    bench, sender, mtu = connection.bench, connection.sender, connection.mtu
    length = (posn + 1) * mtu
    require_limits(bench, max_memory=length + _ROOM_FOR_OTHERS)
    with unsupported_if_refused(f"a buffer of {length} bytes"):
        address, rkey, extent = connection.requests.huge_buffer(length, ["local_write", "remote_write"])
        if op == "send":
            bench.call("post_recv", qp=connection.name, id=0, local=extent)
    bench.settle()
    (packet,) = sender.message(op, bench.rng.randbytes(mtu), address=address, rkey=rkey, length=length)
    if not connection.deliver(packet, {"meth.posn": posn}):
        ack = next(reversed(sender.acks), None)
        raise Broken(f"POSN {posn} was not acknowledged", ack, allowed=packet.fsn, actual="no ack for that FSN")
    bench.settle()
    placed = bench.call("read_memory", buffer=extent["region"], offset=posn * mtu, length=mtu)["data"]
    expect_bytes(packet.payload, placed, f"the payload of POSN {posn} is not in memory at offset {posn * mtu}")
