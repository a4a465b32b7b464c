"""Toggle coverage: the bits of the transport headers that no vector sees both set and clear."""

from collections import defaultdict
from collections.abc import Iterator

from rdma_conformance.devices.opening import REFERENCE, choose_profiles, greet, open_device
from rdma_conformance.judging.history import FrameEntry
from rdma_conformance.runner.execute import run_vector
from rdma_conformance.vectors import load_vectors


def untoggled(protocol: str) -> Iterator[str]:
    """A line for each field and sender that has such bits, in a whole run on the reference."""
    device = open_device(REFERENCE)
    profile = choose_profiles(greet(device), protocol)[protocol]
    wire = profile.catalogue.codec().wire
    transport = {wire.first.name, *(header.name for opcode in wire.opcodes.values() for header in opcode.headers)}
    fields = {name: field for name, field in wire.fields().items() if name.partition(".")[0] in transport}
    ones, zeros = defaultdict[tuple[str, str], int](int), defaultdict[tuple[str, str], int](int)
    for vector in load_vectors(protocol).vectors:
        if not (bench := run_vector(vector, device, profile).bench):
            continue
        for entry in bench.watch.history:
            if isinstance(entry, FrameEntry) and (packet := bench.codec.decode(entry.frame)):
                for name, value in packet.fields.items():
                    if name in fields and isinstance(value, int):
                        ones[entry.sender, name] |= value
                        zeros[entry.sender, name] |= ~value
    for sender, name in sorted(ones):
        stuck = ~(ones[sender, name] & zeros[sender, name]) % (1 << fields[name].bits)
        if stuck and not fields[name].reserved:
            yield f"{name} from the {sender}: {stuck:#x}"
