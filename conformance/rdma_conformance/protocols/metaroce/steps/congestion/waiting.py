"""Chapter 3 lets an initiator keep a message back until the earlier ones are delivered.

Such a device runs short of packets at the end of each message, and what it has in flight then shows no window.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep, Locksteps
from rdma_conformance.protocols.metaroce.peer.requests import Request
from rdma_conformance.protocols.metaroce.peer.steering import Piece
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import step

_P = ParamSpec("_P")
_T = TypeVar("_T")


def window_step(check: Callable[Concatenate[Lockstep, _P], _T]) -> Callable[Concatenate[Lockstep, _P], _T]:
    """A step that takes the window to be full. If it fails on such a device, the vector is unsupported."""

    @step
    @wraps(check)
    def excusing(lockstep: Lockstep, /, *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        try:
            return check(lockstep, *arguments, **keywords)
        except (Broken, NotJudged):
            if any(map(_waits_by_choice, lockstep.bench.state(Locksteps).values())):
                raise Unsupported("the vector needs a message to start while another is under way") from None
            raise

    return excusing


def _waits_by_choice(lockstep: Lockstep) -> bool:
    """Whether it has come to the end of a message with another waiting, and has never had two under way on a tag."""
    pieces: defaultdict[Request | None, list[Piece]] = defaultdict(list)
    for piece in lockstep.receiver.pieces:
        pieces[piece.request].append(piece)
    latest: dict[int, Request] = {}
    had_the_choice = False
    for request in lockstep.connection.requests.posted:
        earlier, latest[request.tag] = latest.get(request.tag), request
        if earlier is None or len(pieces[earlier]) < earlier.packets:
            continue
        delivered = max(lockstep.acknowledged_at.get(piece, math.inf) for piece in pieces[earlier])
        if pieces[request] and pieces[request][0].copies[0].time < delivered:
            return False
        had_the_choice |= request.posted_at < delivered
    return had_the_choice
