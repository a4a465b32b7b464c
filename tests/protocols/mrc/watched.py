"""An imaginary MRC endpoint whose frames a test dictates, under the eyes of the rules."""

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.judging.watch import Watch
from rdma_conformance.protocols.common.outer import ECT0
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.addresses import DEVICE_HOST, SUITE_HOST, address_of
from rdma_conformance.spec.profile import Profile

QPN, PEER_QPN = 0x10011, 0x20022
ADDRESS, RKEY, REGION_BYTES = 0x1000, 7, 0x10000
REACTION_NS = 1000
MTU = 256
DEVICE, PEER = address_of(DEVICE_HOST, 0), address_of(SUITE_HOST, 0)
DATA_DSCP, TRIMMED_DSCP, CONTROL_DSCP = 8, 44, 46


class Watched:
    """Each frame comes well after the one before, unless `gap` says otherwise."""

    def __init__(self, readings=None, **settings):
        parameters = {"reaction_ns": REACTION_NS, "max_mpr": 4}
        profile = Profile.from_dict({"protocol": "mrc", "parameters": parameters, "interpretations": readings or {}})
        self.ledger = Ledger()
        self.watch = Watch(protocol("mrc").rules(View(profile.catalogue, profile.readings, profile), self.ledger))
        self.now = 0
        self.first_psn = settings.get("rq_psn", settings.get("sq_psn", 0))
        self.operate("reset", ports=[DEVICE.text()])
        self.operate("allocate", {"address": ADDRESS}, buffer="memory")
        region = {"region": "memory", "buffer": "memory", "offset": 0, "length": REGION_BYTES}
        self.operate("register", {"rkey": RKEY}, **region, access=["remote_write"])
        self.operate("create_qp", {"qpn": QPN}, qp="qp")
        paths = [{"port": 0, "mac": PEER.text()["mac"], "ip": PEER.text()["ipv6"]}]
        settings = {"mtu": MTU, "timeout": 14} | settings
        self.operate("connect", qp="qp", peer_qpn=PEER_QPN, encapsulation="ipv6", paths=paths, settings=settings)

    @property
    def blamed(self):
        return list(self.ledger.breaches)

    def operate(self, op, result=None, **arguments):
        self.watch.operation({"op": op, **arguments}, result or {}, self.now)

    def completes(self, queue, identifier, **members):
        done = {"time": self.now, "qp": "qp", "queue": queue, "id": identifier, "status": "success"}
        self.watch.completion(done | members)

    def gets(self, opcode, fields, payload=b"", gap=2 * REACTION_NS, **options):
        self.now += gap
        frame = self._frame(PEER, DEVICE, QPN, opcode, fields, payload, options)
        self.watch.delivered(frame, 0, self.now)

    def sends(self, opcode, fields, payload=b"", gap=2 * REACTION_NS):
        self.now += gap
        self.watch.sent(self._frame(DEVICE, PEER, PEER_QPN, opcode, fields, payload, {}), 0, self.now)

    def psn(self, number):
        return self.first_psn + number & ib.PSN_MASK

    def write(self, number, length=172):
        """The fields of an Only packet with its own entropy, of 256 nominal bytes unless `length` is given."""
        target = {"reth.va": ADDRESS + number * MTU % REGION_BYTES, "reth.r_key": RKEY, "reth.dmalen": length}
        return {"bth.psn": self.psn(number), "meth.msn": number + 1, "udp.sport": 0xC000 + number, **target}

    def sack(self, trigger, cumulative, above=()):
        """The fields of a true SACK of such writes."""
        return {
            "bth.psn": self.psn(cumulative),
            "seth.cack_psn": self.psn(cumulative),
            "seth.ack_psn_offset": trigger - cumulative,
            "seth.entropy": 0xC000 + trigger,
            "seth.spdcid": PEER_QPN & 0xFFFF,
            "seth.dpdcid": QPN & 0xFFFF,
            "seth.sack_offset": 1,
            "seth.sack_bitmap": sum(1 << number - cumulative - 1 for number in above if number - cumulative <= 64),
            "cc_state.ooo_count": len(above),
            "cc_state.rcvd_bytes": cumulative + 1 + len(above),
        }

    def nack(self, number, reason):
        ids = {"neth.spdcid": PEER_QPN & 0xFFFF, "neth.dpdcid": QPN & 0xFFFF, "neth.entropy": 0xC000 + number}
        return {"bth.psn": self.psn(number), "neth.nack_psn": self.psn(number), "neth.nack_reason": reason, **ids}

    def _frame(self, source, target, qpn, opcode, fields, payload, options):
        data = opcode in ib.WRITES
        outer = {"eth.src": source.mac, "eth.dst": target.mac, "ip.src": source.ipv6, "ip.dst": target.ipv6}
        outer |= {"ip.dscp": DATA_DSCP if data else CONTROL_DSCP, "ip.ecn": ECT0, "bth.dqp": qpn}
        return self.watch.codec.encode("ipv6", opcode, outer | fields, payload, **options)
