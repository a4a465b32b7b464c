"""MRC's requirement ids for the checks that it shares with other protocols."""

from rdma_conformance.protocols.common.outer import OuterClauses
from rdma_conformance.protocols.ib.packets import PacketClauses
from rdma_conformance.protocols.ib.writes import WriteClauses

OUTER = OuterClauses(udp_port="7.5.5.2/udp-port", ip_header="7.5.5/framing")
PACKETS = PacketClauses(
    lengths="7.5.5/framing", icrc="6.2.2.1/icrc", padding="6.2.2/padding", header_stack="6.2.2/header-stack"
)
WRITES = WriteClauses(
    segmentation="6.2.2.2/segmentation",
    padding="6.2.2/padding",
    opcode_sequence="6.2.2/opcode-sequence",
    dma_length="6.2.2.2/dma-length",
    address="6.2.2.2/address-per-packet",
    rkey="6.2.2.2/rkey",
    immediate="6.2.2/immediate-sent",
    solicited="6.2.2.1/solicited",
)
