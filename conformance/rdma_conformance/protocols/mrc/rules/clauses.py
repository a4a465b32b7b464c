"""MRC's requirement ids for the checks that it shares with other protocols."""

from rdma_conformance.protocols.common.outer import OuterClauses
from rdma_conformance.protocols.ib.packets import PacketClauses

OUTER = OuterClauses(udp_port="7.5.5.2/udp-port", ip_header="7.5.5/framing")
PACKETS = PacketClauses(
    lengths="7.5.5/framing", icrc="6.2.2.1/icrc", padding="6.2.2/padding", header_stack="6.2.2/header-stack"
)
