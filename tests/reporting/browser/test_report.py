import re

import pytest
from playwright.sync_api import expect

from rdma_conformance.reporting.outputs import write_reports
from tests.reporting.builders import FIRST, MARKUP, MRC, MUSTS, SECOND, THIRD, case, finding, results_of

VISIBLE_REQUIREMENTS = "tr[data-outcome]:visible"


def test_the_first_screen_states_the_claim_and_markup_stays_text(visit, mixed):
    page = visit(mixed)
    assert page.locator("h1").text_content() == MARKUP
    for text in ("Not conformant", "2 MUSTs broken", "build-7", "unmodified", "not an official certification"):
        expect(page.locator("header").get_by_text(text)).to_be_in_viewport()
    for summary in page.locator(".cause > summary, #test-list summary").all():
        summary.press("Enter")
    expect(page.locator("pre", has_text="onerror").first).to_be_visible()
    assert page.locator("img").count() == 0


def test_a_failure_opens_by_keyboard_with_its_evidence(visit, mixed):
    page = visit(mixed)
    cause = page.locator("#cause-1")
    cause.locator("summary").first.press("Enter")
    expect(cause.locator("blockquote")).to_contain_text(FIRST.statement)
    expect(cause.locator("dd.pass")).to_have_text("4 or 5")
    expect(cause.locator(".ladder .sent.blamed")).to_contain_text("#2")
    expect(cause.locator(".ladder .received")).to_have_count(2)
    expect(cause.locator("mark")).to_contain_text("psn")
    expect(cause.locator(".rerun pre")).to_have_text("rdma-conform run")
    with page.expect_download() as download:
        cause.get_by_text("Download pcapng").press("Enter")
    assert download.value.path().read_bytes() == (mixed / "traces/fails.pcapng").read_bytes()
    cause.get_by_label("Test").select_option("mrc/write/fails-too")
    expect(cause.locator(".finding")).to_have_count(2)


def test_the_matrix_filters_and_leads_to_tests_and_causes(visit, mixed):
    page = visit(mixed)
    page.locator("select[name=outcome]").select_option("fail")
    expect(page.locator(f"{VISIBLE_REQUIREMENTS} code")).to_have_text([FIRST.full_id, SECOND.full_id])
    page.get_by_text("see the cause").first.click()
    expect(page.locator("#cause-1 .ladder")).to_be_visible()
    page.locator("#requirement-search").fill(THIRD.full_id.upper())
    page.get_by_text("held in 1 test").click()
    expect(page.locator("#test-list summary code")).to_have_text(["mrc/write/passes"])


def test_print_shows_the_whole_matrix_whatever_the_filter(visit, mixed):
    page = visit(mixed)
    page.locator("#requirement-search").fill("matches nothing at all zzz")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator(VISIBLE_REQUIREMENTS)).to_have_count(len(MRC.requirements))
    expect(page.get_by_text("Statement of conformance", exact=False).first).to_be_visible()
    for evidence in ("dd.pass", ".ladder", "mark"):
        expect(page.locator(f"#cause-1 {evidence}")).to_be_visible()
    expect(page.locator("#cause-1").get_by_text("Evidence from mrc/write/fails")).to_be_visible()


def test_a_narrow_dark_screen_needs_no_sideways_scrolling(visit, mixed):
    page = visit(mixed)
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    expect(page.locator(".ladder").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 22, 29)")


def test_ten_thousand_tests_are_drawn_a_page_at_a_time(visit, tmp_path):
    write_reports(tmp_path, results_of(*(case(f"a/n={n}", *[finding(FIRST)] * (n % 2)) for n in range(10_000))))
    page = visit(tmp_path)
    expect(page.locator(".cause")).to_have_count(1)
    page.get_by_text("Show more").click()
    expect(page.locator("#test-list > details")).to_have_count(100)
    page.locator("#test-search").fill("n=9998")
    expect(page.locator("#test-count")).to_have_text("1 of 10,000")
    expect(visit(tmp_path, "#test=a/n=700").locator(".linked .test")).to_be_in_viewport()


def test_measurements_become_tables_and_plots(visit, tmp_path):
    def measurement(kind, points):
        plot = {"kind": kind, "x_label": "x", "y_label": MARKUP, "series": [{"name": MARKUP, "points": points}]}
        return {"title": kind, "columns": ["x", "y"], "rows": points, "plot": plot}

    measurements = [measurement("bar", [[MARKUP, 100], ["b", 300]]), measurement("line", [[5, 0.0], [5, None]])]
    write_reports(
        tmp_path, results_of(case("a"), kind="fabric") | {"measurements": [*measurements, measurement("bar", [])]}
    )
    page = visit(tmp_path)
    low, high = (bar.bounding_box()["height"] for bar in page.locator("svg rect").all())
    assert high == pytest.approx(3 * low, rel=0.01)
    expect(page.locator("svg circle")).to_have_count(1)
    assert page.locator("#measurements td").first.text_content() == MARKUP


def test_a_finding_gives_the_simulators_time(visit, tmp_path):
    write_reports(tmp_path, results_of(case("a", finding(FIRST, time=3603), epoch=1_000_000)))
    cause = visit(tmp_path).locator("#cause-1")
    cause.locator("summary").first.press("Enter")
    expect(cause.locator(".finding")).to_contain_text("Simulator time1,003,603 ns")


def test_the_banner_counts_the_musts_that_no_test_showed(visit, tmp_path):
    attested = next(item for item in MUSTS if item.attested)
    results = results_of(case("a", credits=[THIRD.full_id]), profile={"attested": [attested.id], "version": "build 7"})
    write_reports(tmp_path, results)
    total = sum(item.level == "must" for item in MRC.requirements.values())
    page = visit(tmp_path)
    counts = f"Of {total} MUSTs: 1 passed a test, 1 only attested by the vendor, {total - 2} untested."
    expect(page.locator(".verdict")).to_contain_text(counts)
    assert not re.search(r"build\s*build", page.locator("header").inner_text(), re.IGNORECASE)


def test_a_long_table_of_measurements_shows_every_row(visit, tmp_path):
    table = {"title": "Connections", "columns": ["QP", "Packets"], "rows": [[number, 1] for number in range(60)]}
    write_reports(tmp_path, results_of(case("a"), kind="check") | {"measurements": [table]})
    box = visit(tmp_path).locator("#measurements .scrolls")
    expect(box.locator("tr")).to_have_count(61)
    assert box.evaluate("box => box.scrollHeight - box.clientHeight") == 0
