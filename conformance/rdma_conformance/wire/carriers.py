"""Finds the layers that carry a transport in a frame.

The layers form a tree that grows as frames arrive. Each branch knows which bytes choose the next one, so after the
first frame of its kind a frame costs one dictionary lookup a layer.
"""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any, Generic, TypeVar

from rdma_conformance.wire.layout import layout_of
from rdma_conformance.wire.model import Encapsulation, Header, Layer, Stack, WireFormat

Leaf = TypeVar("Leaf")
Overrides = Mapping[str, int | tuple[int, ...]]

_MOST_REPEATS = 2
_MOST_CHILDREN = 1024


class Numbers:
    """The EtherTypes, IP protocol numbers and UDP ports that announce each layer and the transport.

    An override is named by its space (`udp_port`) for the transport, and as `esun_ethertype` for a layer. It becomes
    the number that is sent; those of the specification are still recognised. `psp_next_header` adds numbers that are
    recognised inside PSP alone.
    """

    def __init__(self, wire: WireFormat, overrides: Overrides) -> None:
        self._wire = wire
        self._overrides = overrides

    def of(self, header: Header, space: str) -> Sequence[int]:
        is_transport = header is self._wire.first
        usual = (self._wire if is_transport else header).announced_by.get(space, ())
        override = self._overrides.get(space if is_transport else f"{header.name}_{space}", ())
        return (*_as_tuple(override), *usual)

    def recognised(self, header: Header, space: str, after: Header) -> Sequence[int]:
        return (*self.of(header, space), *_as_tuple(self._overrides.get(f"{after.name}_next_header", ())))


def _as_tuple(override: int | tuple[int, ...]) -> tuple[int, ...]:
    return (override,) if isinstance(override, int) else override


class _Branch(dict[Any, Any]):
    """The headers so far, and by the bytes that `select` picks: the next branch, a leaf or None."""

    __slots__ = ("select", "stack")

    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        name, header, _ = stack[-1]
        deciding = [header.next_field, header.tail and header.tail.field, *header.fragment]
        layout = layout_of(stack)
        spans = [layout.slots[f"{name}.{field}"].span for field in deciding if field]
        self.select = itemgetter(*sorted({at for span in spans for at in range(span.start, span.stop)}) or [0])


class Carriers(Generic[Leaf]):
    def __init__(self, wire: WireFormat, numbers: Numbers, leaf: Callable[[Encapsulation, Stack], Leaf]) -> None:
        self._wire = wire
        self._numbers = numbers
        self._leaf = leaf
        self._paths = {tuple(layer.header for layer in each.layers): each for each in wire.encapsulations.values()}
        self._root = _Branch((Layer("0", next(iter(self._paths))[0]),))

    def find(self, frame: bytes) -> Leaf | None:
        """What `leaf` made of the frame's outer layers, or None when they lead to no packet of this transport."""
        node: Any = self._root
        while type(node) is _Branch:
            try:
                key = node.select(frame)
            except IndexError:
                return None
            try:
                node = node[key]
            except KeyError:
                if len(node) >= _MOST_CHILDREN:
                    node.clear()
                node = node.setdefault(key, self._grow(node.stack, frame))
        return node  # type: ignore[no-any-return]

    def _grow(self, stack: Stack, frame: bytes) -> "_Branch | Leaf | None":
        name, header, _ = stack[-1]
        slots = layout_of(stack).slots

        def read(field: str) -> int:
            return slots[f"{name}.{field}"].read(frame)

        if any(read(field) for field in header.fragment):
            return None
        if tail := header.tail:
            tail_bytes = read(tail.field) * tail.unit + tail.plus - header.size
            if tail_bytes < 0:
                return None
            stack = (*stack[:-1], Layer(name, header, tail_bytes))
        path = tuple(layer.header for layer in stack if not layer.header.may_follow)
        for following in self._successors(stack, path):
            space, field = header.next_space, header.next_field
            if space and field and read(field) not in self._numbers.recognised(following, space, header):
                continue
            if following is self._wire.first:
                return self._leaf(self._paths[path], _named(stack, self._paths[path]))
            return _Branch((*stack, Layer(str(len(stack)), following)))
        return None

    def _successors(self, stack: Stack, path: tuple[Header, ...]) -> list[Header]:
        found = [self._wire.first] if path in self._paths else []
        found += [whole[len(path)] for whole in self._paths if whole[:-1][: len(path)] == path]
        headers = [layer.header for layer in stack]
        optional = [header for header in self._wire.headers.values() if headers[-1].name in header.may_follow]
        return found + [header for header in optional if headers.count(header) < _MOST_REPEATS]


def _named(stack: Stack, encapsulation: Encapsulation) -> Stack:
    """Gives the layers the names that their fields go by."""
    required = iter(encapsulation.layers)
    named: list[Layer] = []
    for layer in stack:
        if layer.header.may_follow:
            repeated = any(before.header is layer.header for before in named)
            named.append(layer._replace(name=layer.header.name + ("2" if repeated else "")))
        else:
            named.append(layer._replace(name=next(required).name))
    return tuple(named)


def length_fields(stack: Stack) -> list[tuple[str, int]]:
    """Each layer's length field, outermost first, with the offset in the frame that it counts from."""
    starts = layout_of(stack).starts
    return [
        (f"{name}.{header.length['field']}", starts[name] + (header.size if header.length["counts"] == "rest" else 0))
        for name, header, _ in stack
        if header.length
    ]
