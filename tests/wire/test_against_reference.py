"""The reference has a codec of its own, from a separate reading of the specifications. The two must agree."""

import json
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from rdma_conformance.wire.packet import Problem
from rdma_reference.metaroce.wire import framing as metaroce_framing
from rdma_reference.metaroce.wire import packets as metaroce_packets
from rdma_reference.metaroce.wire import psp
from rdma_reference.mrc.wire import framing as mrc_framing
from rdma_reference.mrc.wire import packets as mrc_packets

# The reference's attribute for each of our fields, by its class.
MRC_BTH = (
    "opcode=opcode pkey=p_key dqp=dqp psn=psn ack_request=a rtx=rtx has_tseth=ts solicited=se pad=pad version=tver"
)
MRC_BODIES = {
    "write": (
        "Write",
        "rqmsn=meth.rqmsn msn=meth.msn address=reth.va rkey=reth.r_key dma_length=reth.dmalen immediate=immdt.value",
    ),
    "ack": ("Acknowledge", "syndrome=aeth.syndrome msn=aeth.msn"),
    "sack": (
        "Sack",
        "m=seth.m probe_response=seth.pr ack_psn_offset=seth.ack_psn_offset entropy=seth.entropy spdcid=seth.spdcid "
        "dpdcid=seth.dpdcid cack_psn=seth.cack_psn mpr=seth.mpr sack_offset=seth.sack_offset bitmap=seth.sack_bitmap "
        "timestamp=cc_state.tx_timestamp ooo_count=cc_state.ooo_count restore_cwnd=cc_state.restore_cwnd "
        "penalty=cc_state.rcv_cwnd_pen rcvd_bytes=cc_state.rcvd_bytes",
    ),
    "nack": (
        "Nack",
        "reason=neth.nack_reason entropy=neth.entropy spdcid=neth.spdcid dpdcid=neth.dpdcid psn=neth.nack_psn "
        "timestamp=neth.tx_timestamp",
    ),
    "probe": ("Probe", "probe_id=peth.probe_id spdcid=peth.spdcid dpdcid=peth.dpdcid"),
    "endpoint_request": ("EndpointRequest", "operation=erth.op port_mask=erth.port_status_mask"),
    "endpoint_response": ("EndpointResponse", "operation=eeth.op timestamp=eeth.tx_timestamp"),
}
QPS = "destination_qp=base.dst_qp source_qp=base.src_qp "
METAROCE_BODIES = {
    "meth": (
        "Data",
        QPS + "flow=base.flow_id fsn=meth.fsn una=meth.una tag=meth.tag posn=meth.posn csn=meth.csn msn=meth.msn "
        "desired_rate=meth.rate_hints timestamp=meth.timestamp padding=meth.pad",
    ),
    "saeth": (
        "Ack",
        QPS + "flow=base.flow_id cnp=saeth.cnp tag=saeth.tag cumulative_fsn=saeth.cumulative_fsn max_fsn=saeth.max_fsn "
        "status=saeth.status cdmsn=saeth.cdmsn active_ports=saeth.active_port_set rate_hint=saeth.rate_hints "
        "timestamp=saeth.echo_timestamp",
    ),
    "rnr_cancel": (
        "Cancel",
        QPS + "flows=rnr_cancel.flows_available tag=rnr_cancel.tag posted_csn=rnr_cancel.posted_csn "
        "rate_hint=rnr_cancel.rate_hints",
    ),
    "echo": (
        "Echo",
        QPS + "flow=base.flow_id type=control.type id=control.response_id timestamp=control.timestamp tag=echo.tag "
        "error_state=echo.error_state flows=echo.supported_flows active_ports=echo.active_port_set",
    ),
}
METAROCE_EXTENSIONS = {
    "reth": "RETH",
    "atomiceth": "ATOMIC",
    "atomicacketh": "ATOMIC_ACK",
    "immdt": "WORD",
    "ieth": "WORD",
}


def assert_same(theirs, packet, pairs, prefix=""):
    names = dict(pair.split("=") for pair in pairs.split())
    ours = {name: packet.fields.get(prefix + key) for name, key in names.items()}
    assert {name: getattr(theirs, name) for name in names} == ours


def compare_mrc(packet, _keys):
    """Returns whether the reference accepted the packet."""
    datagram = mrc_framing.parse(packet.raw)
    assert bool(datagram and datagram.intact) == bool(packet.crc_ok) or packet.problem is Problem.BAD_LENGTH
    if not packet.crc_ok or packet.problem:
        return False
    assert (datagram.source, datagram.destination) == (packet["ip.src"], packet["ip.dst"])
    assert datagram.dscp == packet.fields.get("outer.dscp", packet["ip.dscp"])
    bth = mrc_packets.Bth.decode(datagram.packet)
    assert_same(bth, packet, MRC_BTH, "bth.")
    name, pairs = MRC_BODIES.get(packet.opcode, MRC_BODIES["write"])
    body = getattr(mrc_packets, name).decode(*[bth] * (name == "Write"), datagram.packet)
    assert_same(body, packet, pairs)
    layer = {"Write": "tseth", "Probe": "peth", "EndpointRequest": "erth"}.get(name)
    stamp = mrc_packets.request_stamp(bth, datagram.packet) if name == "Write" else getattr(body, "stamp", None)
    stamped = packet.fields.get(f"{layer}.ftype") == 1
    assert stamp == ((packet[f"{layer}.tx_timestamp"], packet[f"{layer}.tsr"]) if stamped else None)
    assert name != "Write" or body.payload == packet.payload
    return True


def compare_metaroce(packet, keys):
    framer = metaroce_framing.Framer(metaroce_framing.ENCAPSULATIONS, 2766, Counter())
    framer.associations = {spi: psp.Association(spi, key.hex(), spi, key.hex()) for spi, key in keys.items()}
    arrival = framer.unwrap(object(), packet.raw)
    if packet.crc_ok is False or packet.problem is Problem.BAD_ICV:
        assert arrival is None
    layers = {key.split(".")[0] for key in packet.fields}
    body = next((METAROCE_BODIES[layer] for layer in METAROCE_BODIES if layer in layers), None)
    if packet.crc_ok is False or packet.problem or not body:
        return False
    assert arrival.way.encapsulation == packet.encapsulation
    theirs = getattr(metaroce_packets, body[0]).decode(arrival.packet)
    assert_same(theirs, packet, body[1])
    if body[0] == "Ack":
        vectors = [metaroce_packets.decode_vector(part) for part in (theirs.vectors[:32], theirs.vectors[32:64])]
        assert vectors == [packet["saeth.fsn_vector"], packet["saeth.rnr_vector"]]
    elif body[0] == "Data" and "control" not in layers:
        assert theirs.flags & 0xE0 == packet["meth.a"] << 7 | packet["meth.r"] << 6 | packet["meth.t"] << 5
        extension = b"".join(
            getattr(metaroce_packets, layout).pack(
                *(v for key, v in packet.fields.items() if key.startswith(f"{layer}."))
            )
            for layer, layout in METAROCE_EXTENSIONS.items()
            if layer in layers
        )
        assert (theirs.extension, bytes(theirs.payload)) == (extension, packet.payload)
    return True


COMPARE = {"mrc": compare_mrc, "metaroce": compare_metaroce}


def test_on_the_codec_vectors(protocol, codec, codec_vectors):
    packets = [codec.decode(bytes.fromhex(vector["frame"])) for vector in codec_vectors]
    assert sum(COMPARE[protocol](packet, codec.psp_keys) for packet in packets) > 400


def test_on_the_samples(mrc, metaroce, samples):
    frames = [sample["hex"] for sample in json.loads((samples / "mrc-frames.json").read_text()) if sample["has_crc"]]
    assert sum(compare_mrc(mrc.decode(bytes.fromhex(frame)), {}) for frame in frames) == len(frames) - 1
    esun, *datagrams = (sample["hex"] for sample in json.loads((samples / "metaroce-packets.json").read_text())[::-1])
    assert all(compare_metaroce(metaroce.decode(bytes.fromhex(esun + datagram)), {}) for datagram in datagrams)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_any_fields_survive_encoding_and_both_codecs_read_them(protocol, codec, data):
    wire = codec.wire
    opcode = data.draw(st.sampled_from(list(wire.opcodes.values())))
    encapsulation = data.draw(st.sampled_from(list(wire.encapsulations)))
    fields = {"psp.spi": min(codec.psp_keys)} if encapsulation == "psp" else {}
    for header in (wire.first, *opcode.headers):
        for field in header.fields.values():
            key, lowest = f"{header.name}.{field.name}", -(1 << field.bits - 1) * (field.type == "signed")
            if key not in (wire.opcode_field, opcode.pad):
                fields[key] = data.draw(st.integers(lowest, lowest + (1 << field.bits) - 1))
    payload = data.draw(st.binary(max_size=40)) if opcode.pad and opcode.payload != "none" else b""
    packet = codec.decode(codec.encode(encapsulation, opcode.name, fields, payload))
    assert (packet.opcode, packet.problem, packet.crc_ok in (True, None)) == (opcode.name, None, True)
    assert {key: packet[key] for key in fields if key in packet.fields}.items() <= fields.items()
    assert not opcode.pad or packet.payload == payload
    assert COMPARE[protocol](packet, codec.psp_keys) or opcode.name == "unreliable_control"
