"""Connects a NIC model to rdma-conformance: one method for each operation of the device protocol.

This skeleton passes `rdma-conform init --check`, but drops every frame. Replace `Model` with your own model.
"""

from rdma_conformance.adapter import HostMemory, unsupported

PROFILE = {"protocol": "@PROTOCOL@"}
"""The rest of the profile comes from profile.yaml, which you pass with --profile."""


class Model:
    """Your NIC model goes here. Times are nanoseconds since the reset."""

    SETTINGS = frozenset({"mtu"})
    """The settings that the model supports. `rdma-conform spec names settings` lists them all."""

    def __init__(self, memory, ports):
        self.memory = memory  # Has .regions, .load(address, length) and .store(address, data).
        self.ports = ports  # For each port its "mac", "ipv4" and "ipv6".
        self.settings = {}
        self.qps = {}
        self.now = 0
        self.frames = []  # Append {"time": self.now, "port": 0, "frame": b"..."} to send one.
        self.completions = []
        self.events = []

    def receive(self, port, frame):
        """An Ethernet frame has arrived."""

    def run(self, until):
        """Let time run to `until`, but stop early at the first frame, completion or event."""
        if not (self.frames or self.completions or self.events):
            self.now = until


class Adapter(HostMemory):
    """HostMemory answers allocate, register, deregister, write_memory and read_memory.

    An operation without a method is reported as unsupported. For a requester, add the method post_send. For a
    responder that accepts sends or immediate data, add post_recv.
    """

    def hello(self, version):
        return {"version": 1, "profiles": [PROFILE]}

    def reset(self, ports, **_):
        self.clear_memory()
        self.model = Model(self, ports)

    def create_qp(self, qp, pd=0, settings=None, **others):
        if lacking := others.keys() & {"parent", "send_cq", "recv_cq", "srq"}:
            return unsupported(" or ".join(sorted(lacking)))
        self.model.qps[qp] = {"qpn": 0x100 + len(self.model.qps), "pd": pd, "state": "init"}
        return self.configure(settings or {}, qp) or {"qpn": self.model.qps[qp]["qpn"]}

    def connect(self, qp, peer_qpn, encapsulation, paths, settings, state="rts"):
        self.model.qps[qp].update(peer_qpn=peer_qpn, encapsulation=encapsulation, paths=paths, state=state)
        return self.configure(settings, qp)

    def configure(self, settings, qp=None):
        if unknown := settings.keys() - self.model.SETTINGS:
            return unsupported(f"the setting {', '.join(sorted(unknown))}")
        (self.model.qps[qp] if qp else self.model.settings).update(settings)
        return {}

    def deliver(self, frames):
        for arrival in frames:
            self.model.receive(arrival["port"], arrival["frame"])

    def advance(self, until):
        model = self.model
        model.run(until)
        result = {"now": model.now, "frames": model.frames, "completions": model.completions, "events": model.events}
        model.frames, model.completions, model.events = [], [], []
        return result
