"""Checks of an adapter alone. None of them judges the protocol, so a NIC that drops every frame passes."""

from collections.abc import Callable
from typing import Any

from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported

_PEER_QPN = 0x777
_NEVER_DEFINED = "no_such_name"
_SHORT_WAIT_NS = 3001

_Check = Callable[[Bench], None]
CHECKS: list[tuple[str, str | None, _Check]] = []
"""The operations that each exercises and the role that it needs. Its docstring is what it expects."""


def _check(operations: str, role: str | None = None) -> Callable[[_Check], None]:
    return lambda check: CHECKS.append((operations, role, check))


def _expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Broken(otherwise)


def _expect_unsupported(action: Callable[[], object], what: str) -> None:
    try:
        action()
    except Unsupported:
        return
    except Broken as refusal:
        raise Broken(f"{what} has to be answered with 'unsupported', but {refusal}") from None
    raise Broken(f"{what} was accepted; answer 'unsupported', or vectors will blame the NIC for ignoring it")


def _connect(bench: Bench, **settings: Any) -> None:
    known = [entry["name"] for entry in bench.profile.catalogue.sections["encapsulations"]]
    offered = [name for name in known if name in bench.profile.features]
    _expect(offered, f"the profile's features include no encapsulation; list one of {', '.join(known)}")
    peers = [address.text() for address in bench.suite_ports]
    family = "ipv4" if "ipv4" in offered[0] else "ipv6"
    paths = [{"port": port, "mac": peer["mac"], "ip": peer[family]} for port, peer in enumerate(peers)]
    bench.call("create_qp", qp="qp")
    settings = {"mtu": bench.profile["mtus"][0], **settings}
    bench.call("connect", qp="qp", peer_qpn=_PEER_QPN, encapsulation=offered[0], paths=paths, settings=settings)


def _reset_again(bench: Bench) -> None:
    bench.call_many(*bench.transcript.requests[0])
    bench.now = 0


def _read(bench: Bench, buffer: str, offset: int, length: int) -> Any:
    return bench.call("read_memory", buffer=buffer, offset=offset, length=length)["data"]


@_check("reset, advance")
def _time_passes(bench: Bench) -> None:
    """with nothing to do, time runs to exactly where it is asked"""
    for until in (0, 1, 1, _SHORT_WAIT_NS):
        bench.run_until(until)
    _expect(not (bench.completions or bench.events), "there were completions or events before any QP existed")


@_check("reset")
def _time_restarts(bench: Bench) -> None:
    """time starts again from 0"""
    bench.run_until(_SHORT_WAIT_NS)
    _reset_again(bench)
    bench.run_until(1)


@_check("allocate")
def _buffers_are_apart(bench: Bench) -> None:
    """buffers are aligned to 8 bytes and do not overlap"""
    sizes = {"a": 13, "b": 4099, "c": 8}
    spans = sorted((bench.call("allocate", buffer=name, length=size)["address"], size) for name, size in sizes.items())
    end = 0
    for address, size in spans:
        _expect(address % 8 == 0, f"the address {address:#x} is not a multiple of 8")
        _expect(address >= end, f"the buffer at {address:#x} overlaps the one before it")
        end = address + size


@_check("write_memory, read_memory")
def _memory_holds(bench: Bench) -> None:
    """what is written at an offset is read back there, among zeros"""
    data = bytes(range(256)) * 40
    for name in ("a", "b"):
        bench.call("allocate", buffer=name, length=len(data) + 8)
    bench.call("write_memory", buffer="a", offset=3, data=data)
    _expect(_read(bench, "a", 0, len(data) + 8) == bytes(3) + data + bytes(5), "other bytes were read than written")
    _expect(_read(bench, "a", 10, 4) == data[7:11], "a read at an offset gives other bytes")
    _expect(not any(_read(bench, "b", 0, len(data))), "a buffer that was never written is not all zeros")


@_check("register")
def _keys_differ(bench: Bench) -> None:
    """each region gets a key of its own"""
    keys = [bench.memory.region(name, 64, ["local_write", "remote_write"]).rkey for name in ("a", "b")]
    _expect(keys[0] != keys[1], f"two regions have the key {keys[0]:#x}")


@_check("create_qp")
def _numbers_differ(bench: Bench) -> None:
    """each of the QPs that the profile offers gets a number of its own"""
    numbers = [bench.call("create_qp", qp=f"qp{index}")["qpn"] for index in range(min(bench.profile["max_qps"], 4))]
    _expect(len(set(numbers)) == len(numbers), f"QP numbers repeat: {numbers}")


@_check("connect")
def _connects(bench: Bench) -> None:
    """a QP takes the profile's first encapsulation and MTU, and a path on each port"""
    _connect(bench)
    bench.run_for(_SHORT_WAIT_NS)


@_check("connect")
def _unknown_setting(bench: Bench) -> None:
    """a setting that the device does not know is unsupported"""
    _expect_unsupported(lambda: _connect(bench, **{_NEVER_DEFINED: 1}), f"the setting {_NEVER_DEFINED}")


@_check("any")
def _unknown_operation(bench: Bench) -> None:
    """an unknown operation is unsupported, and the rest of its request is carried out"""
    batch = {"op": _NEVER_DEFINED}, {"op": "allocate", "buffer": "a", "length": 8}
    _expect_unsupported(lambda: bench.call_many(*batch), f"the operation {_NEVER_DEFINED}")
    _read(bench, "a", 0, 8)


@_check("deliver")
def _takes_any_frame(bench: Bench) -> None:
    """the device survives short and long frames of another protocol, on every port"""
    for port, (device, suite) in enumerate(zip(bench.device_ports, bench.suite_ports, strict=True)):
        for size in (0, 46, max(bench.profile["mtus"])):
            bench.send(device.mac + suite.mac + b"\x90\x00" + bytes(size), port)
    bench.settle()


@_check("post_send", "requester")
def _takes_work(bench: Bench) -> None:
    """a write to a 64-bit address is accepted, and the times of its frames are valid"""
    bench.memory.region("source", 64, ["local_write"])
    _connect(bench)
    local = {"region": "source", "offset": 0, "length": 64}
    bench.call("post_send", qp="qp", id=1, opcode="write", local=local, remote_address=(1 << 64) - 4095, rkey=1 << 31)
    bench.settle()


@_check("reset")
def _forgets(bench: Bench) -> None:
    """memory and QPs start afresh"""
    bench.memory.region("a", 64, ["local_write"])
    _connect(bench)
    _reset_again(bench)
    bench.call("allocate", buffer="a", length=64)
    _expect(not any(_read(bench, "a", 0, 64)), "a new buffer holds the bytes of one from before the reset")
    _connect(bench)
