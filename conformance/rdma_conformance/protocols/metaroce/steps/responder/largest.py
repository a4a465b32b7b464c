"""The far end of the largest messages (section 2.3), without sending what comes before it."""

from typing import Literal

from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce.peer.backoff import DATA_PATH_NS
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Refused, Unsupported
from rdma_conformance.runner.steps import step

_BUFFER = "largest"
_ROOM_FOR_OTHERS = 1 << 16
_SHOWN = 8


@step
def expect_far_packet_placed(bench: Bench, op: Literal["write", "send"], posn: int) -> None:
    """The final packet of a message, which has this POSN and comes first, is acknowledged and lands at its end."""
    connection = connection_of(bench)
    sender, offset, length = connection.sender, posn * connection.mtu, (posn + 1) * connection.mtu
    if length + _ROOM_FOR_OTHERS > bench.profile["max_memory"]:
        raise Unsupported(f"the vector needs {length} bytes of memory, more than the profile's max_memory leaves")
    # It is left as zeros and never read whole, so that its size costs next to nothing.
    try:
        address = bench.call("allocate", buffer=_BUFFER, length=length)["address"]
        extent = {"region": _BUFFER, "offset": 0, "length": length}
        rkey = bench.call("register", buffer=_BUFFER, access=["local_write", "remote_write"], **extent)["rkey"]
        if op == "send":
            bench.call("post_recv", qp=MAIN_QP, id=0, local=extent)
    except Refused as refusal:
        raise Unsupported(f"the device does not take a buffer of {length} bytes: {refusal}") from None
    bench.settle()
    (packet,) = sender.message(op, bench.rng.randbytes(connection.mtu), address=address, rkey=rkey, length=length)
    connection.retries.send(packet, {"meth.posn": posn})
    if not bench.settle(DATA_PATH_NS, lambda: sender.acknowledged(packet)):
        raise Broken(f"POSN {posn} was not acknowledged", sender.acks[-1] if sender.acks else None)
    bench.settle()
    placed = bench.call("read_memory", buffer=_BUFFER, offset=offset, length=connection.mtu)["data"]
    if placed != packet.payload:
        raise Broken(f"POSN {posn} is not at offset {offset}", allowed=packet.payload[:_SHOWN], actual=placed[:_SHOWN])
