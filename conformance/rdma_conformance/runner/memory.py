"""The device's memory as the suite knows it: what it held, and what may have been written to it since."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from rdma_conformance.runner.driver import Driver
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported

GUARD = 64
_PAGE = 4096
_MOST_MOVED = 16
_MEMORY_TO_SPARE = 1 << 22
_SHOWN = 8
_CHUNK = 1 << 24


@dataclass(eq=False)
class Region:
    """A registered region in a buffer of the same name, between guard bytes. Offsets count from its start."""

    driver: Driver
    name: str
    address: int
    rkey: int
    length: int
    blame: str | None = None
    """The requirement that a stray change here breaks, if not the protocol's `stray_write`."""
    _unused: int = 0
    """The bytes of the buffer in front of the first guard byte."""
    _image: bytearray = field(default_factory=bytearray)
    _permitted: list[tuple[int, bytes]] = field(default_factory=list)
    _undefined: list[range] = field(default_factory=list)

    def initial(self, offset: int = 0, length: int | None = None) -> bytes:
        """What the suite put there: random bytes, unless it wrote others."""
        return bytes(self._image[self._span(offset, length)])

    def read(self, offset: int = 0, length: int | None = None) -> bytes:
        span = self._span(offset, length)
        start, length = self._unused + span.start, span.stop - span.start
        data: bytes = self.driver.call("read_memory", buffer=self.name, offset=start, length=length)["data"]
        return data

    def write(self, offset: int, data: bytes) -> None:
        """Write as the host would."""
        self._image[self._span(offset, len(data))] = data
        self.driver.queue("write_memory", buffer=self.name, offset=self._unused + GUARD + offset, data=data)

    def permit(self, offset: int, data: bytes) -> None:
        """The device may write these bytes here. Call it for whatever is sent that a right device could place."""
        self._permitted.append((GUARD + offset, data))

    def undefine(self, offset: int, length: int) -> None:
        """The specification leaves these bytes undefined."""
        self._undefined.append(range(GUARD + offset, GUARD + offset + length))

    def expect(self, offset: int, data: bytes) -> None:
        """Raise Broken unless the device holds these bytes here now."""
        actual = self.read(offset, len(data))
        if actual != data:
            at = next(index for index, byte in enumerate(data) if actual[index] != byte)
            untouched = actual[at : at + _SHOWN] == self.initial(offset + at, len(actual[at : at + _SHOWN]))
            state = "was not written" if untouched else "holds other bytes"
            raise _difference(f"memory at {self.name}+{offset + at} {state}", data, actual, at)

    def expect_no_stray_change(self) -> None:
        """Raise Broken if a byte, guards included, is neither as it was nor as it was permitted to become."""
        actual = self.read(-GUARD, self.length + 2 * GUARD)
        unexplained = bytearray(actual)
        for start, data in self._permitted:
            if actual.startswith(data, start):
                unexplained[start : start + len(data)] = self._image[start : start + len(data)]
        for span in self._undefined:
            unexplained[span.start : span.stop] = self._image[span.start : span.stop]
        if unexplained == self._image:
            return
        for at, (byte, was) in enumerate(zip(unexplained, self._image, strict=True)):
            if byte != was and not any(
                start <= at < start + len(data) and data[at - start] == byte for start, data in self._permitted
            ):
                where = "in the region" if GUARD <= at < GUARD + self.length else "outside the region"
                message = (
                    f"memory at {self.name}{at - GUARD:+}, {where}, has changed, but nothing was allowed to write there"
                )
                raise _difference(message, bytes(self._image), actual, at)

    def _span(self, offset: int, length: int | None) -> slice:
        return slice(GUARD + offset, GUARD + (self.length if length is None else offset + length))


class Memory:
    """With `before_page_end`, the first few regions start so many bytes before the end of their buffer's first page."""

    def __init__(self, driver: Driver, rng: random.Random, before_page_end: int = 0) -> None:
        self._before_page_end = before_page_end
        self._rng = rng
        self._driver = driver
        self._allocated = 0
        self.regions: dict[str, Region] = {}

    def named(self, name: str) -> Region:
        if name not in self.regions:
            raise NotJudged(f"no region {name} has been registered")
        return self.regions[name]

    def region(self, name: str, length: int, access: Sequence[str], pd: int = 0, alignment: int = 0) -> Region:
        """Allocate and register `length` random bytes. They count as a requester's payload or as a canary.

        `alignment` is how far the region starts beyond a multiple of 8.
        """
        if length < 0:
            raise ValueError(f"the region {name} cannot have a length of {length}")
        driver = self._driver
        size = length + 2 * GUARD
        self._allocated += size
        if self._allocated > driver.profile["max_memory"]:
            raise Unsupported(f"the vector needs {self._allocated} bytes of memory, more than the profile's max_memory")
        image = random_bytes(self._rng, size)
        has_room = driver.profile["max_memory"] - self._allocated > _MEMORY_TO_SPARE and len(self.regions) < _MOST_MOVED
        unused = alignment + (_PAGE - GUARD - self._before_page_end if self._before_page_end and has_room else 0)
        self._allocated += unused
        start = unused + GUARD
        domain = {"pd": pd} if pd else {}
        allocated, _, registered = driver.call_many(
            {"op": "allocate", "buffer": name, "length": unused + size},
            {"op": "write_memory", "buffer": name, "offset": unused, "data": image},
            {"op": "register", "region": name, "buffer": name, "offset": start, "length": length}
            | {"access": list(access), **domain},
        )
        address = allocated["address"] + start
        region = Region(driver, name, address, registered["rkey"], length, _unused=unused, _image=bytearray(image))
        self.regions[name] = region
        return region


def random_bytes(rng: random.Random, length: int) -> bytes:
    """In pieces, since `randbytes` overflows at 256 MB."""
    return b"".join(rng.randbytes(min(_CHUNK, length - start)) for start in range(0, length, _CHUNK))


def _difference(message: str, allowed: bytes, actual: bytes, at: int) -> Broken:
    return Broken(message, allowed=allowed[at : at + _SHOWN], actual=actual[at : at + _SHOWN])
