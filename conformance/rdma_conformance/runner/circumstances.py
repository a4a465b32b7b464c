"""How a test was set up, in the few respects in which a fault often shows only one way.

A vector's id does not tell, since its seed chooses what the scenario leaves open.
"""

import re
from itertools import islice

from rdma_conformance.runner.bench import Bench

_REQUESTS_READ = 200
_FIRST_SEQUENCE_NUMBER = re.compile(r"psn|msn|csn")
_NEAR = 4096
_BOUNDARY_BITS = (8, 15, 16, 23, 24)


def circumstances_of(bench: Bench) -> list[str]:
    """Each is a clause that can follow "fails only where"."""
    background = bench.background
    varied = {
        "buffers are unaligned": background.alignment,
        "the suite's packets have ECN's congestion mark": background.marks,
        "the suite sets reserved bits": background.reserved_bits,
    }
    found = {text for text, is_so in varied.items() if is_so}
    for batch in islice(bench.transcript.requests, _REQUESTS_READ):
        for op in batch:
            if op["op"] == "connect":
                found.add(f"the encapsulation is {op['encapsulation']}")
                found.update([f"the MTU is {mtu}"] if (mtu := op["settings"].get("mtu")) else [])
                found.update(["a QP has several ports"] if len(op["paths"]) > 1 else [])
            for name, value in op.get("settings", {}).items():
                if isinstance(value, int) and _FIRST_SEQUENCE_NUMBER.search(name):
                    bits = value.bit_length()
                    if bits in _BOUNDARY_BITS and (1 << bits) - value <= min(_NEAR, 1 << bits - 2):
                        found.add(f"{name} starts just below 2^{bits}")
    return sorted(found)
