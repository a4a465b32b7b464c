"""Taking a flow far into its sequence space."""

from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.backoff import DATA_PATH_NS, send_through
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import step

_WORD = 4
_LARGEST_BATCH = 128


@step
def stream_writes(bench: Bench, up_to_fsn: int, leap: bool = False) -> None:
    """Send one-word writes on flow 0, all of which have to be acknowledged, until the next FSN is `up_to_fsn`.

    With `leap` each skips half of the receive window and clears the gap with its UNA (section 4.9): a short cut.
    """
    connection, profile = connection_of(bench), bench.profile
    sender, flow = connection.sender, connection.sender.flows[0]
    region = bench.memory.region(f"stream{len(bench.memory.regions)}", _WORD, ["local_write", "remote_write"])
    word = bench.rng.randbytes(_WORD)
    region.permit(0, word)
    # Half of each window is left for a device whose Cumulative FSN or CDMSN lags.
    stride = max(1, profile["rx_window"] // 2)
    tracked = max(1, profile["msn_window"] // 2)
    batch, unsettled = 1 if leap else min(stride, tracked, _LARGEST_BATCH), 0
    bench.settle()
    while flow.next_fsn < up_to_fsn:
        if leap:
            flow.next_fsn = min(flow.next_fsn + stride, up_to_fsn) - 1
        if (unsettled := unsettled + batch) > tracked:
            bench.settle()
            unsettled = batch
        changes = {"meth.una": flow.next_fsn & SEQUENCE_MASK}
        for left in reversed(range(min(batch, up_to_fsn - flow.next_fsn))):
            (packet,) = sender.message("write", word, address=region.address, rkey=region.rkey)
            if leap:
                send_through(connection, packet, changes)
            else:
                connection.retries.send(packet, changes, ack_request=not left)
        if not bench.settle(DATA_PATH_NS, lambda: flow.acknowledged(flow.next_fsn - 1)):
            fsn = (flow.next_fsn - 1) & SEQUENCE_MASK
            raise Broken(f"FSN {fsn} was not acknowledged", sender.acks[-1] if sender.acks else None)
    bench.state(Script).flow(connection, 0).cleared = flow.next_fsn
    flow.cumulative = flow.next_fsn - 1
