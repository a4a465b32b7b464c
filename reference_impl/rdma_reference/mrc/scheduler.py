"""The scheduler, which gives READY QPs the link in turn (8.3)."""

from collections import OrderedDict

from rdma_reference.mrc.requester.requester import Requester
from rdma_reference.verbs.nic import Nic


class Scheduler:
    """`turns` may hold QPs that are no longer ready; they drop out when their turn comes."""

    def __init__(self, nic: Nic) -> None:
        self._nic = nic
        self.turns: OrderedDict[Requester, None] = OrderedDict()
        self._routed_ports: set[int] = set()

    def add(self, requester: Requester) -> None:
        self.turns[requester] = None
        self._routed_ports.update(requester.connection.routes)
        self._nic.wake()

    def remove(self, requester: Requester) -> None:
        self.turns.pop(requester, None)

    def next_frame(self, port: int) -> bytes | None:
        """A QP that has no EV on this port keeps its place for the next one."""
        if port not in self._routed_ports:
            return None  # It is always idle, and would search every QP for every frame.
        frame, unready = None, []
        for requester in self.turns:
            if not requester.is_ready():
                unready.append(requester)
            elif (frame := requester.next_frame(port)) is not None:
                self.turns.move_to_end(requester)
                break
        for requester in unready:
            del self.turns[requester]
        return frame
