"""What the report shows of a failure, and the pcapng files that go with it."""

import gzip
import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from rdma_conformance.reporting.outputs import write_reports
from rdma_conformance.reporting.traces import MAX_PLACEHOLDERS
from tests.reporting.builders import FIRST, MRC, SECOND, THIRD, case, finding, results_of, store, trace_of

needs_tshark = pytest.mark.skipif(not shutil.which("tshark"), reason="needs tshark")


def report_of(folder, *findings, change=lambda frames: None):
    """Of one test with three frames, of which the device sent the second."""
    results = results_of(case("a", *findings, trace="traces/a.json"))
    trace = trace_of("mrc/a")
    change(trace["entries"][1:])
    (store(folder, results) / "traces/a.json").write_text(json.dumps(trace))
    write_reports(folder, results)
    return folder


def numbered(*numbers):
    return lambda frames: [frame.update(number=number) for frame, number in zip(frames, numbers, strict=True)]


def row(view, name):
    return view.locator(f"dt:text-is('{name}') + dd")


def test_every_finding_shows_what_was_allowed_what_came_and_a_frame(visit, tmp_path):
    good = MRC.codec().decode(bytes.fromhex(trace_of("mrc/a")["entries"][2]["frame"]))
    spoilt = good.raw[:-1] + bytes([good.raw[-1] ^ 1])
    findings = [
        finding(FIRST, message="a endpoint_response came", frame=2),
        finding(SECOND, message="the iCRC is wrong", frame=2),
        finding(THIRD, message="memory holds other bytes", time=150),
    ]
    report_of(tmp_path, *findings, change=lambda frames: frames[1].update(frame=spoilt.hex()))
    test = visit(tmp_path, "#test=a").locator(".linked")
    crc_field = MRC.codec().wire.crc_field
    right_crc, wrong_crc = (f"{MRC.codec().decode(frame)[crc_field]:#x}" for frame in (good.raw, spoilt))
    expect(row(test, "Allowed")).to_contain_text([FIRST.statement, right_crc, THIRD.statement])
    expect(row(test, "Actual")).to_contain_text([good.opcode, wrong_crc, "memory holds other bytes"])
    expect(row(test, "Found").first).to_have_text("an endpoint_response came")
    expect(test.locator(".frame h4")).to_have_text(["Frame 2", "Frame 1"])
    expect(test.locator("mark")).to_contain_text(crc_field.partition(".")[2])
    expect(test.locator(".frame").last).to_contain_text("This is the stimulus")
    expect(row(test, "Frame")).to_contain_text("No frame is at fault")


def test_a_wrong_payload_is_marked(visit, tmp_path):
    page = visit(report_of(tmp_path, finding(FIRST, frame=2, field="payload")), "#test=a")
    expect(page.locator("dt:text-is('payload') + dd mark")).to_contain_text("length")


def test_a_frame_of_another_host_is_not_looked_up_in_this_trace(visit, tmp_path):
    report_of(tmp_path, finding(FIRST, frame=2, endpoint="host 1"), finding(SECOND, frame=3, endpoint="host 2"))
    expect(visit(tmp_path, "#test=a").locator(".frame h4")).to_have_text(["Frame 2"])


def test_a_test_without_room_for_its_ladder_still_shows_its_frame(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("rdma_conformance.reporting.html.evidence.MAX_DRAWN", 0)
    page = visit(report_of(tmp_path, finding(FIRST, frame=2, field="bth.psn")), "#test=a")
    expect(page.locator("mark")).to_contain_text("psn")
    expect(page.locator(".ladder")).to_have_count(0)


@needs_tshark
def test_wireshark_gives_a_frame_the_number_that_the_report_does(visit, tmp_path):
    report_of(tmp_path, finding(FIRST, frame=4097), change=numbered(90, 4097, 4100))
    page = visit(tmp_path, "#test=a")
    with page.expect_download() as download:
        page.get_by_text("Download pcapng").click()
    saved = download.value.path()
    assert gzip.decompress(saved.read_bytes()) == (tmp_path / "traces/a.pcapng").read_bytes()
    hiding = page.locator("p:has-text('In Wireshark') code").text_content() + " || _ws.malformed"
    fields = ["-T", "fields", "-e", "frame.number", "-e", "frame.comment"]
    lines = subprocess.check_output(["tshark", "-r", saved, "-Y", hiding, *fields], text=True).splitlines()
    assert [line.split("\t")[0] for line in lines] == ["90", "4097", "4100"]
    assert FIRST.full_id in lines[1]


def test_where_a_number_cannot_be_kept_the_report_gives_both(visit, tmp_path):
    far = 10 * MAX_PLACEHOLDERS
    report_of(tmp_path, finding(FIRST, frame=far), change=numbered(1, far, far + 1))
    expect(visit(tmp_path, "#test=a").locator(".frame h4")).to_have_text(f"Frame {far} (number 2 in the pcapng file)")
    assert (tmp_path / "traces/a.pcapng").stat().st_size < 10_000


def test_the_trace_of_a_passing_test_has_a_pcapng_file(visit, tmp_path):
    link = visit(report_of(tmp_path), "#test=a").get_by_text("Download pcapng")
    assert (tmp_path / link.get_attribute("href")).read_bytes()[:4] == b"\n\r\r\n"
