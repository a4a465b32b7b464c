"""The block's driver: from the operations of the device protocol to its pins."""

from ipaddress import IPv6Address

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge

from rdma_conformance.adapter import HostMemory, refused, unsupported
from rdma_conformance.adapter.rtl import AxiStream, Bridge

CLOCK_NS, IDLE_CYCLES, LINK_GBPS, FLOWS, REGIONS = 4, 4, 25, 8, 256
PROFILE = {
    "protocol": "metaroce",
    "name": "Example Verilog write responder",
    "roles": ["responder"],
    "features": ["write", "ipv6", "unpadded_payloads"],
    "parameters": {
        "link_gbps": LINK_GBPS,
        "mtus": [256, 512, 1024, 2048, 4096],
        "max_rx_flows": FLOWS,
        "default_rx_flow_count": FLOWS,
        "reaction_ns": 1500,
    },
}
QP_STATE_PIN = {None: 0, "init": 1, "rtr": 2, "rts": 2, "error": 3, "reset": 3}
SETTING_PINS = {
    "udp_port": 2766,
    "ack_dscp": 46,
    "hrnr_backoff": 2,
    "rx_flow_count": FLOWS,
    "mtu": 4096,
    "initial_rx_msn": 0,
}
"""Each with its value after a reset."""
ALIASES = {"flow_count": "rx_flow_count"}
WITHOUT_EFFECT = {"brnr_backoff", "data_dscp", "tx_flow_count"}
"""These govern only packets that the block never sends."""


class GatedStream(AxiStream):
    """Runs the clock only while there is work, so that a second of silence costs nothing to simulate."""

    def __init__(self, dut):
        super().__init__(dut, "rx", dut.clk)
        self._dut, self._idle_cycles = dut, None

    def wake(self):
        if self._idle_cycles is None:
            cocotb.start_soon(self._run_clock())
        self._idle_cycles = 0

    async def send(self, frame):
        self.wake()
        await super().send(frame)

    async def _run_clock(self):
        clock = Clock(self._dut.clk, CLOCK_NS, "ns", impl="gpi")
        clock.start(start_high=False)
        while self._idle_cycles < IDLE_CYCLES:
            await FallingEdge(self._dut.clk)
            self._idle_cycles += 1
            if self._dut.idle.value != 1:
                await RisingEdge(self._dut.idle)
                self._idle_cycles = 0
        clock.stop()
        self._idle_cycles = None


class Adapter(HostMemory):
    def __init__(self, dut, bridge, wake_clock):
        super().__init__()
        self._dut, self._bridge, self._wake_clock = dut, bridge, wake_clock
        self._connections = 0
        self._used_entries = set(range(REGIONS))

    def hello(self, **_):
        return {"version": 1, "profiles": [PROFILE]}

    async def reset(self, ports, seed, **_):
        dut = self._dut
        self.clear_memory()
        while self._used_entries:
            dut.regions.entries[self._used_entries.pop()].value = 0
        self._qp, self._qpn = None, 0x100 + seed % 0x1000
        self._enter(None)
        self.configure(SETTING_PINS)
        dut.mac.value = int(ports[0]["mac"].replace(":", ""), 16)
        dut.ip.value = int(IPv6Address(ports[0]["ipv6"]))
        dut.qpn.value = dut.peer_qpn.value = dut.domain.value = dut.connection.value = self._connections = 0
        dut.rst.value = 1
        self._wake_clock()
        await ClockCycles(dut.clk, 2)
        dut.rst.value = 0
        self._bridge.start(self._write_to_memory())
        self._bridge.start(self._report(dut.access_error, "qp_access_error"))
        self._bridge.start(self._report(dut.request_error, "qp_request_error", then="error"))

    def register(self, region, **arguments):
        result = super().register(region, **arguments)
        added = self.regions[region]
        allowed = "remote_write" in added.access
        self._load(added.rkey, allowed << 144 | added.pd << 128 | added.rkey << 96 | added.length << 64 | added.address)
        return result

    def deregister(self, region):
        self._load(self.regions[region].rkey, 0)
        return super().deregister(region)

    def configure(self, settings, qp=None):
        settings = {ALIASES.get(name, name): value for name, value in settings.items() if name not in WITHOUT_EFFECT}
        if lacking := settings.keys() - SETTING_PINS.keys():
            return unsupported(f"the setting {min(lacking)}")
        if not 1 <= settings.get("rx_flow_count", 1) <= FLOWS:
            return refused(f"a QP has 1 to {FLOWS} flows")
        for name, value in settings.items():
            getattr(self._dut, name).value = value
        return {}

    def create_qp(self, qp, pd=0, settings=None, **others):
        if self._state or others.keys() & {"parent", "send_cq", "recv_cq", "srq"}:
            return unsupported("further QPs, tags or named queues")
        self._qp, self._qpn = qp, self._qpn + 1
        self._dut.qpn.value, self._dut.domain.value = self._qpn, pd
        self._enter("init")
        return self.configure(settings or {}) or {"qpn": self._qpn}

    def connect(self, peer_qpn, settings, state="rts", **_):
        self._connections += 1
        self._dut.peer_qpn.value, self._dut.connection.value = peer_qpn, self._connections % 256
        self._enter(state)
        return self.configure(settings)

    def set_state(self, qp, state):
        if self._state in ("error", "reset") and state in ("rtr", "rts"):
            return refused("reset the QP and connect it again")
        return self._enter(state)

    def query_qp(self, qp):
        return {"state": self._state}

    def destroy_qp(self, qp):
        self._enter(None)

    def _enter(self, state):
        self._state = state
        self._dut.qp_state.value = QP_STATE_PIN[state]

    def _load(self, rkey, entry):
        self._used_entries.add(rkey % REGIONS)
        self._dut.regions.entries[rkey % REGIONS].value = entry

    async def _write_to_memory(self):
        dut = self._dut
        while True:
            await RisingEdge(dut.clk)
            if not dut.dma_valid.value:
                await RisingEdge(dut.dma_valid)
                continue
            strobe, data = int(dut.dma_strobe.value), int(dut.dma_data.value).to_bytes(64, "little")
            first = (strobe & -strobe).bit_length() - 1
            self.store(int(dut.dma_address.value) + first, data[first : strobe.bit_length()])

    async def _report(self, pulse, event, then=None):
        while True:
            await RisingEdge(pulse)
            self._bridge.emit("events", event=event, qp=self._qp)
            self._enter(then or self._state)


@cocotb.test()
async def serve(dut):
    into = GatedStream(dut)
    bridge = Bridge([into], [AxiStream(dut, "tx", dut.clk)], LINK_GBPS)
    await bridge.serve(Adapter(dut, bridge, into.wake))
