"""A SACK's report of the responder's state, against the bounds on that state (sections 7.5, 7.5.2.2 and 7.5.5.4)."""

from collections.abc import Mapping, Sequence

from rdma_conformance.protocols.common.endpoint import other_reading
from rdma_conformance.protocols.common.sequence import span
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.ib.connections import ConnectedQp
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.live.arrivals import Arrivals
from rdma_conformance.wire.packet import Packet

_FARTHEST_BEHIND = 1 << 16
_IN_ORDER = frozenset({"7.5/cumulative-psn", "7.5.5.4/received-bytes"})
_OUT_OF_ORDER = _IN_ORDER | {"7.5.2.2/bitmap", "7.5.2.2/ooo-count", "7.5/arrivals-tracked", "6.3.1/early-packet-kept"}


class SackState:
    """A wrong report is blamed first on its cause, where what came before shows one, and then on its field."""

    def __init__(self, endpoint: Endpoint, qp: ConnectedQp, arrivals: Arrivals, dropped: Mapping[int, str]) -> None:
        self.probed = False
        """Whether a probe has come since the last SACK for a write."""
        self._endpoint = endpoint
        self._qp = qp
        self._arrivals = arrivals
        self._dropped = dropped
        """For packets that had to be dropped, the requirement that says so."""
        self._was_right = False

    def judge(self, packet: Packet, cumulative: int, horizon: int | None, trigger: int | None) -> bool:
        """The SACK owes all that arrived by `horizon`, and its `trigger`. Says whether its cumulative PSN is true."""
        arrivals = self._arrivals
        if not max(-1, arrivals.certain.cumulative - _FARTHEST_BEHIND) <= cumulative <= arrivals.possible.cumulative:
            self._blame_cumulative(packet, cumulative, 0)
            return False
        owed, owed_bytes = 0, None
        if horizon is not None and arrivals.advance(horizon):
            owed, owed_bytes = arrivals.certain.after(cumulative), arrivals.certain_bytes
            if trigger is not None and (size := arrivals.size_if_on_the_way(trigger)) is not None:
                owed_bytes += size
                if trigger > cumulative:
                    owed |= 1 << trigger - cumulative - 1
        if owed & 1:
            self._blame_cumulative(packet, cumulative, owed)
            return False
        if self._judge_bitmap(packet, cumulative, owed) and self._judge_bytes(packet, owed_bytes):
            self._was_right = True
            self.probed &= bool(packet.fields["seth.pr"])
        if owed_bytes is not None:
            self._endpoint.held(_OUT_OF_ORDER if owed else _IN_ORDER)
            if cumulative == -1:
                self._endpoint.held("7.5/initial-cumulative-psn")
        return True

    def _judge_bitmap(self, packet: Packet, cumulative: int, owed: int) -> bool:
        """Says whether the SACK has the right packets, as far as its bitmap and count show."""
        fields = packet.fields
        bitmap, offset, count = fields["seth.sack_bitmap"], fields["seth.sack_offset"], fields["cc_state.ooo_count"]
        bitmap = constants.in_bit_order(bitmap, self._endpoint.bit_orders[0])
        claimed = constants.above_cumulative(bitmap, offset)
        if not (claimed or owed or count):
            return True
        possible = self._arrivals.possible.after(cumulative)
        covered = constants.above_cumulative(constants.FULL_BITMAP, offset)
        least, most = (owed | claimed & possible).bit_count(), possible.bit_count()
        if wrong := claimed & ~possible | owed & covered & ~claimed:
            lowest = wrong & -wrong
            number, causes = cumulative + lowest.bit_length(), []
            message = f"a SACK's bitmap {'has' if claimed & lowest else 'lacks'} {self._name(number)}"
            reverse = constants.above_cumulative(constants.mirrored(bitmap), offset)
            if not (reverse & ~possible | owed & covered & ~reverse):
                message += other_reading("bitmap-bit-order")
            elif claimed & lowest and (count > most or number in self._dropped):
                causes = self._causes_of_excess(number)
            elif count < least:
                causes = self._causes_of_loss(number)
            right = claimed ^ wrong  # From the cumulative PSN on; the bits up to it may hold anything.
            right = right >> offset - 1 if offset > 0 else right << 1 - offset | bitmap & (1 << 1 - offset) - 1
            allowed = constants.in_bit_order(right, self._endpoint.bit_orders[0])
            self._blame(packet, [*causes, "7.5.2.2/bitmap"], message, "seth.sack_bitmap", allowed)
        elif not least <= count <= most:
            causes = self._causes_of_excess(None) if count > most else []
            message = "a SACK miscounts the packets above its cumulative PSN"
            self._blame(packet, [*causes, "7.5.2.2/ooo-count"], message, "cc_state.ooo_count", span(least, most))
        elif claimed & 1:
            self._blame_cumulative(packet, cumulative, claimed)
        else:
            return True
        return False

    def _judge_bytes(self, packet: Packet, owed_bytes: int | None) -> bool:
        most = constants.byte_count(self._arrivals.possible_bytes)
        least = most - ib.HALF_PSN_SPACE if owed_bytes is None else constants.byte_count(owed_bytes)
        if (packet.fields["cc_state.rcvd_bytes"] - least) & ib.PSN_MASK <= most - least:
            return True
        allowed = span(0 if owed_bytes is None else least & ib.PSN_MASK, most & ib.PSN_MASK)
        blamed = [*self._qp.reuse_suspected, "7.5.5.4/received-bytes"]
        self._blame(packet, blamed, "a SACK miscounts the bytes received", "cc_state.rcvd_bytes", allowed)
        return False

    def _blame_cumulative(self, packet: Packet, cumulative: int, owed: int) -> None:
        possible = self._arrivals.possible
        if cumulative > possible.cumulative:
            missing = possible.cumulative + 1
            message = f"a SACK's cumulative PSN covers {self._name(missing)}, which the responder cannot have"
            causes = self._causes_of_excess(missing)
        else:
            message = f"a SACK's cumulative PSN stops short of {self._name(max(cumulative + 1, 0))}, which has arrived"
            lost = packet.fields["cc_state.ooo_count"] < (owed >> 1).bit_count() or self._lacks_bytes(packet)
            causes = self._causes_of_loss(cumulative + 1) if owed and lost else []
        if possible.cumulative == -1 and not causes:
            causes = ["7.5/initial-cumulative-psn"]
        blamed = [*causes, "7.5/cumulative-psn"]
        if self._qp.settings["rq_psn"] + possible.highest > ib.PSN_MASK:
            blamed.append("7.5/psn-arithmetic")
        self._blame(packet, blamed, message, "seth.cack_psn", self._qp.request_psn(possible.cumulative))

    def _lacks_bytes(self, packet: Packet) -> bool:
        least = constants.byte_count(self._arrivals.certain_bytes)
        return ib.distance(packet.fields["cc_state.rcvd_bytes"], least) < 0

    def _causes_of_excess(self, number: int | None) -> list[str]:
        if number is not None and number in self._dropped:
            return [self._dropped[number]]
        if self.probed and self._was_right:
            return ["6.5.1/probe-takes-no-psn"]
        return list(self._qp.reuse_suspected) or ["7.5/arrivals-tracked"] * (len(self._endpoint.receiving) > 1)

    def _causes_of_loss(self, number: int) -> list[str]:
        early = self._arrivals.came_early(number)
        return ["6.3.1/early-packet-kept", "6.3/out-of-order"] * early + ["6.3.1/window-accepted"]

    def _blame(self, packet: Packet, blamed: Sequence[str], message: str, field: str, allowed: object) -> None:
        self._endpoint.broke(blamed, message, packet, field=field, allowed=allowed)

    def _name(self, number: int) -> str:
        return f"packet {number} (PSN {self._qp.request_psn(number)})"
