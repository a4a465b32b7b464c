"""Steering the suite's receiver.

Packets are numbered from 0 in the order in which the device first sends them, and messages in the order of posting.
"""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from rdma_conformance.protocols.common.vocabulary import Times
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.steering import Action, Steer, Steering
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.runner.steps import core_step, public_step


@public_step
def steer(connection: Connection, action: Action, **how: Unpack[Steering]) -> None:
    """From now on, apply `action` to each data packet of the device that meets all the given conditions.

    For example, `{action: drop, flows: [1]}` drops everything on flow 1. `copies: 2` limits the action to the first two
    transmissions of each packet, and `times: 2` to two transmissions in all.

    `hold` keeps the packet in the network until the step `release`, and `delay` keeps it for `ns`. `mark` sets the ECN
    congestion mark. `lose_ack` accepts the packet without a reply. `brnr` and `hrnr` refuse it with the code `backoff`,
    and `nak` refuses it with `status`.
    """
    connection.receiver.steering.append(Steer(action, how))


@public_step
def release(
    connection: Connection,
    packets: Sequence[int] | None = None,
    messages: Sequence[int] | None = None,
    first: int | None = None,
    one_ack: bool = False,
) -> None:
    """Let held packets arrive now.

    By default all of them arrive. `packets` or `messages` lets only those arrive, in the given order, and `first: 3`
    only the three oldest. The suite replies to each at once or, with `one_ack`, only to the last one on each flow.
    """
    receiver = connection.receiver
    held = receiver.held
    if packets is not None:
        groups = [[sent for sent in held if sent.piece.number == number] for number in packets]
    elif messages is not None:
        groups = [[sent for sent in held if sent.piece.message == number] for number in messages]
    else:
        groups = [[sent] for sent in held[:first]]
    if not all(groups):
        raise NotJudged("the device has not sent all the packets that the scenario meant to release")
    chosen = [sent for group in groups for sent in group]
    last_on_flow = {sent.flow: sent for sent in chosen}
    receiver.held = [sent for sent in held if sent not in chosen]
    for sent in chosen:
        receiver.arrive(sent, reply=not one_ack or last_on_flow[sent.flow] is sent, delay=0)


@core_step
def lose(connection: Connection, packets: Sequence[int] | None = None, times: Times = 1) -> None:
    steer(connection, "drop", packets=packets, copies=None if times == "always" else times)


@core_step
def hold(connection: Connection, packets: Sequence[int] | None = None, times: int | None = None) -> None:
    """With `times: 1`, only the first transmission of each packet is held."""
    steer(connection, "hold", packets=packets, copies=times)


@core_step
def heal(connection: Connection, keep_held: bool = False) -> None:
    """This also ends the effect of every `steer`, and the suite goes back to acknowledging and responding.

    With `keep_held`, the packets that are held so far stay in the network.
    """
    receiver = connection.receiver
    receiver.acknowledges = receiver.responds = True
    receiver.steering.clear()
    release(connection, first=0 if keep_held else None)


class Habits(TypedDict, total=False):
    """Attributes of `Receiver`."""

    round_trip_ns: int | None
    ack_every: int | None
    ignores_requests: bool | None
    acknowledges: bool | None
    responds: bool | None
    short_vectors: bool | None
    cdmsn_lag: int | None


@public_step
def set_receiver(
    connection: Connection,
    rate_hint: int | None = None,
    active_ports: int | None = None,
    ack_fields: dict[str, int] | None = None,
    stranger: bool = False,
    **habits: Unpack[Habits],
) -> None:
    """Change how the suite's receiver answers the device.

    `round_trip_ns` sets its delay. `ack_every: 4` acknowledges every fourth packet, and `ack_every: 0` sends only the
    mandatory acks. `ignores_requests` honours an ack request only at the end of a message. `acknowledges: false` sends
    no acks, and `responds: false` no responses to reads and atomics.

    `short_vectors` shortens the bit vector of each SACK, and `cdmsn_lag: 1` reports a CDMSN that is one behind.
    `rate_hint`, `active_ports` and `ack_fields` set fields of the acks. `stranger` sends them from an address that the
    QP was never given.
    """
    vars(connection.receiver).update((name, value) for name, value in habits.items() if value is not None)
    fields = {"saeth.rate_hints": rate_hint, "saeth.active_port_set": active_ports, **(ack_fields or {})}
    fields |= connection.stranger_fields() if stranger else {}
    connection.receiver.ack_fields |= {name: value for name, value in fields.items() if value is not None}
