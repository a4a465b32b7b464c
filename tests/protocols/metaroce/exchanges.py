"""Hand-built exchanges for the MetaRoCE rules to watch."""

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.judging.watch import Watch
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.profile import Profile

QPN, PEER_QPN = 0x11, 0x22
MTU = 1024
ADDRESS, RKEY, IMMEDIATE = 0x1000, 0x77, 0x01020304
PEER_IP = "fd00::2"
_PEER_IP_BYTES = bytes([0xFD]) + (2).to_bytes(15)
_FEATURES = ["ipv6", "write", "tags", "send_last", "fast_start", "hop_limit_marking", "rnr_cancel", "echo"]
_PARAMETERS = {"ports": 2, "mtus": [1024, 4096], "max_tx_flows": 8, "max_rx_flows": 8, "default_rx_flow_count": 4}


class Exchange:
    """One endpoint, connected on tags 0 and 1. In a capture its operations are not seen, and it has no profile."""

    def __init__(self, complete=True, encapsulation="ipv6", **settings):
        spec = catalogue.load("metaroce")
        profile = Profile.from_dict({"protocol": "metaroce", "features": _FEATURES, "parameters": _PARAMETERS})
        view = View(spec, profile.readings, profile if complete else None, complete=complete)
        self.ledger = Ledger()
        self.watch = Watch(protocol("metaroce").rules(view, self.ledger))
        self.encapsulation = encapsulation
        self.now = 0
        self._ids = 0
        self.op("create_qp", {"qpn": QPN}, qp="qp")
        self.op("create_qp", {"qpn": QPN}, qp="qp.1", parent="qp", tag=1)
        paths = [{"port": 0, "mac": "02:00:00:00:00:02", "ip": PEER_IP}]
        own = {"mtu": MTU, **settings}
        self.op("connect", qp="qp", peer_qpn=PEER_QPN, encapsulation=encapsulation, paths=paths, settings=own)

    def op(self, name, result=None, /, **arguments):
        if self.watch.rules.view.complete:
            self.watch.operation({"op": name, **arguments}, result or {}, self.now)

    def post(self, opcode="write", length=MTU, qp="qp", **arguments):
        local = {"region": "r", "offset": 0, "length": length}
        operands = {"remote_address": ADDRESS, "rkey": RKEY, "immediate": IMMEDIATE, **arguments}
        self.op("post_send", qp=qp, id=self._ids, opcode=opcode, local=local, **operands)
        self._ids += 1

    def complete(self, number, qp="qp"):
        self.watch.completion({"time": self.now, "qp": qp, "queue": "send", "id": number, "status": "success"})

    def wait(self, ns):
        self.now += ns

    def sends(self, opcode="write", size=MTU, encoding=None, **fields):
        """Fields go by their bare names where those are unique to the opcode, or else as `layer__field`."""
        base = {"base.src_qp": QPN, "base.dst_qp": PEER_QPN, "ip.dst": _PEER_IP_BYTES}
        self.watch.sent(self._frame(opcode, size, base, fields, encoding), 0, self.now)

    def gets(self, opcode="write", size=MTU, encoding=None, **fields):
        base = {"base.src_qp": PEER_QPN, "base.dst_qp": QPN}
        self.watch.delivered(self._frame(opcode, size, base, fields, encoding), 0, self.now)

    def acks(self, cumulative_fsn, max_fsn=None, **fields):
        self.sends("ack", **_ack(cumulative_fsn, max_fsn, fields))

    def is_acked(self, cumulative_fsn, max_fsn=None, **fields):
        self.gets("ack", **_ack(cumulative_fsn, max_fsn, fields))

    def verdict(self):
        """The requirements broken, in the order found."""
        self.watch.rules.finish(self.now + 1_000_000)
        return list(self.ledger.breaches)

    def _frame(self, opcode, size, base, fields, encoding):
        self.now += 100
        layers = _LAYERS.get(opcode, ("meth", "reth", "atomiceth"))
        usual = {"ip.ecn": 2, "meth.a": 1, "meth.timestamp": self.now, "immdt.value": IMMEDIATE}
        usual |= {"reth.address": ADDRESS, "reth.r_key": RKEY, "reth.length": size}
        usual |= {"atomiceth.address": ADDRESS, "atomiceth.r_key": RKEY}
        named = {self._key(name, layers): value for name, value in fields.items()}
        payload = b"" if opcode in _WITHOUT_PAYLOAD else bytes(size)
        return self.watch.codec.encode(self.encapsulation, opcode, usual | base | named, payload, **(encoding or {}))

    def _key(self, name, layers):
        if "__" in name:
            return name.replace("__", ".")
        headers = self.watch.codec.wire.headers
        return next(f"{layer}.{name}" for layer in (*layers, "base") if name in headers[layer].field_names())


_LAYERS = {"ack": ("saeth",), "rnr_cancel": ("rnr_cancel",), "unreliable_control": ("control", "echo")}
_WITHOUT_PAYLOAD = ("ack", "rnr_cancel", "read_request", "fetch_add", "compare_swap", "atomic_ack")


def _ack(cumulative_fsn, max_fsn, fields):
    highest = cumulative_fsn if max_fsn is None else max_fsn
    return {"cumulative_fsn": cumulative_fsn & 0xFFFF, "max_fsn": highest & 0xFFFF, "cdmsn": 0xFFFF, **fields}


def judge(exchange, requirement, right, wrong, view):
    """`exchange(endpoint, **fields)` earns the requirement with the right fields, and breaks it with the wrong."""
    good, bad = Exchange(view == "complete"), Exchange(view == "complete")
    exchange(good, **right)
    assert good.verdict() == [], good.ledger.breaches
    assert requirement in good.ledger.credits()
    exchange(bad, **(right | wrong))
    assert requirement in bad.verdict()[:2], bad.ledger.breaches
