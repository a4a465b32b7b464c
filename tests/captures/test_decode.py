import pytest

from tests.captures.builders import PROTOCOLS, pcap, write, writes


def test_a_line_for_each_frame(cli):
    done = cli("decode", pcap([bytes(12) + b"\x08\x06" + bytes(46), write("mrc", 7)]))
    assert done.out.splitlines() == [
        "     1  0.000000000  (ARP)",
        "     2  0.000001000  2001:db8::a > 2001:db8::b  mrc write_only dqp=17 A psn=7 msn=8 va=0x0 dmalen=256"
        " payload=256 sport=49152",
    ]


def test_all_fields_on_request(cli):
    lines = [line.split() for line in cli("decode", pcap(writes("metaroce", 1)), "--fields").out.splitlines()]
    assert ["ip.src", "2001:db8::a"] in lines
    assert ["base.opcode", "0xc6"] in lines


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("start", [0, 14, 62])
def test_hex_may_start_at_the_frame_the_ip_packet_or_the_transport(decoded, protocol, start):
    data = write(protocol, 9, size=4)[start:]
    for arguments in (["--hex", data.hex(" ").upper()], [data.hex()]):
        (line,) = decoded(*arguments)
        assert (line["protocol"], line["payload_length"], line["problem"]) == (protocol, 4, None)
        assert line["crc_ok"] is (None if (protocol, start) == ("mrc", 62) else True)


@pytest.mark.parametrize(("arguments", "code"), [(["--hex", "abc"], 2), (["--hex", "ab"], 3), ([], 2)])
def test_wrong_hex(cli, arguments, code):
    assert cli("decode", *arguments).code == code


def dump(data, offset, group, gap, text):
    lines = []
    for at in range(0, len(data), 16):
        row = data[at : at + 16]
        letters = "".join(chr(byte) if 32 <= byte < 127 else "." for byte in row)
        digits = row.hex(" ", -group).ljust(len(bytes(16).hex(" ", -group)))
        lines.append((offset.format(at) + digits + (gap + text.format(letters) if text else "")).rstrip())
    return "\n".join(lines) + "\n"


DUMPS = {
    "tcpdump -xx": lambda data: "12:00:00.000001 IP6 a > b: UDP\n" + dump(data, "\t0x{:04x}:  ", 2, "", ""),
    "tcpdump -X": lambda data: dump(data[14:], "\t0x{:04x}:  ", 2, "  ", "{}"),
    "Wireshark": lambda data: dump(data, "{:04x}   ", 1, "", ""),
    "Wireshark with text": lambda data: dump(data, "{:04x}  ", 1, "   ", "{}"),
    "after a comma": lambda data: dump(data, ",0x{:04x}:  ", 2, "", ""),
    "xxd": lambda data: dump(data, "{:08x}: ", 2, "  ", "{}"),
    "hexdump -C": lambda data: dump(data, "{:08x}  ", 1, "  ", "|{}|") + f"{len(data):08x}\n",
    "tcpdump on one line": lambda data: " ".join(dump(data, "0x{:04x}: ", 2, "", "").split()),
    "Wireshark on one line": lambda data: " ".join(dump(data, "{:04x} ", 1, "", "").split()),
    "groups without offsets": lambda data: dump(data, "", 2, "", ""),
}


@pytest.mark.parametrize("form", DUMPS)
def test_a_hex_dump_is_decoded_pasted_or_saved(decoded, form):
    # The addresses look like an offset, and the column of text like bytes.
    fields = {"eth.dst": bytes(6), "ip.src": b"ab cd 0123 45 67"}
    text = DUMPS[form](write("metaroce", 9, fields, size=4))
    for arguments in (["--hex", text], [text.encode()], [text.replace("\n", "\r\n").encode("utf-16")]):
        (line,) = decoded(*arguments)
        assert (line["crc_ok"], line["fields"]["meth.fsn"]) == (True, 9)


def test_check_judges_each_frame_of_a_hex_dump(check):
    frames = [write("mrc", 0, size=4), write("mrc", 1, {"bth.tver": 1}, size=4)]
    (finding,) = check("".join(map(DUMPS["tcpdump -X"], frames)).encode()).findings
    assert (finding["frame"], finding["field"]) == (2, "bth.tver")


def test_a_hex_dump_that_lacks_a_line_is_refused(cli):
    first, _, *rest = DUMPS["Wireshark"](write("mrc")).splitlines()
    done = cli("decode", "--hex", "\n".join([first, *rest]))
    assert (done.code, done.err) == (2, "error: --hex: line 2 of the hex dump has offset 0x20, where 0x10 is due\n")


@pytest.mark.parametrize("name", ["hex-from-tcpdump.txt", "hex-from-wireshark.txt"])
def test_the_hex_dumps_from_a_lab(decoded, samples, name):
    path = samples / "lab" / name
    for arguments in ([path], ["--hex", path.read_text()]):
        assert [(line["protocol"], line["opcode"], line["crc_ok"]) for line in decoded(*arguments)] == [
            ("mrc", "ack", True)
        ]
