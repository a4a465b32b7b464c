"""Addresses inside the HTML report, followed in a browser."""

import re

import pytest
from playwright.sync_api import expect

from rdma_conformance.reporting.outputs import write_reports
from tests.reporting.builders import FIRST, MARKUP, SECOND, THIRD, case, finding, results_of

ODD_ID = f"odd/a=1+2,b=50% & {MARKUP} é."
LISTED_TESTS = "#test-list summary code"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """SECOND is broken under two causes, twice in one test, and in a user's own test, which does not count for it."""
    folder = tmp_path_factory.mktemp("links")
    results = results_of(
        case("write/size=1", finding(FIRST), credits=[SECOND.full_id]),
        case("write/size=2", finding(FIRST), finding(SECOND), finding(SECOND, endpoint="host 2")),
        case("write/size=3", finding(FIRST)),
        case("read/alone", finding(SECOND)),
        case("house/own", finding(FIRST), finding(SECOND), credits=[THIRD.full_id]),
        case(ODD_ID, credits=[THIRD.full_id]),
    )
    write_reports(folder, results)
    return folder


def as_mailed(page):
    """The address of the page, as far as a mail program takes it for a link, opened anew."""
    address = re.match(r"[\w:/#&=%~.-]*[\w=]", page.url, re.ASCII)[0]
    page.goto("about:blank")
    page.goto(address)


def test_a_requirement_a_test_and_a_cause_each_have_a_link(visit, report):
    page = visit(report, "#requirements&level=must")
    page.locator("#requirements").get_by_role("link", name=THIRD.full_id).click()
    as_mailed(page)
    expect(page.locator("tr.linked")).to_contain_text(THIRD.statement)
    expect(page.locator("tr.linked")).to_be_in_viewport()

    page.locator("#test-list summary", has_text="odd/").click()
    as_mailed(page)
    assert page.locator(".linked summary code").first.text_content() == f"mrc/{ODD_ID}"
    expect(page.locator(".linked .test")).to_be_in_viewport()

    page.locator("#cause-1 > summary").click()
    page.locator("#cause-1 select").select_option("mrc/write/size=3")
    as_mailed(page)
    expect(page.locator("#cause-1 select")).to_have_value("mrc/write/size=3")
    expect(page.locator("#cause-1 .finding")).to_be_in_viewport()

    expect(visit(report, "#test=gone").get_by_role("alert")).to_have_text("This report has no test gone.")


def test_filters_are_applied_after_back_and_after_a_reload(visit, report):
    page = visit(report)
    shown = page.locator("tr[data-outcome]:visible code")
    page.locator("select[name=outcome]").select_option("fail")
    page.locator("#test-search").press_sequentially("read/")
    page.locator("select[name=outcome]").select_option("pass")
    expect(shown).to_have_text([THIRD.full_id])
    page.go_back()
    page.get_by_role("navigation").get_by_text("Summary").click()
    page.goto("about:blank")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(shown).to_have_text([FIRST.full_id, SECOND.full_id])
        expect(page.locator(LISTED_TESTS)).to_have_text(["mrc/read/alone"])
    page.go_back()
    page.go_back()
    expect(page.locator("#test-count")).to_have_text("6 of 6")
    expect(page.locator("select[name=outcome]")).to_have_value("fail")


def test_the_counts_of_a_requirement_open_the_tests_that_they_count(visit, report):
    page = visit(report, f"#requirement={SECOND.id}")
    page.locator(".linked").get_by_text("broken in 2 tests").click()
    expect(page.locator(LISTED_TESTS)).to_have_text(["mrc/write/size=2", "mrc/read/alone"])
    page.go_back()
    page.locator(".linked").get_by_text("held in 1 test").click()
    expect(page.locator(LISTED_TESTS)).to_have_text(["mrc/write/size=1"])
    page.get_by_text("Show all tests").click()
    expect(page.locator("#test-count")).to_have_text("6 of 6")


def test_tests_are_found_by_what_select_takes(visit, report):
    page = visit(report)
    searches = {"write/*": 3, "'write/size=[12]'": 2, "mrc/*/size=?": 3, "read": 1, THIRD.id: 2, "[9-0](": 0, "*x*": 1}
    for words, found in searches.items():
        page.locator("#test-search").fill(words)
        expect(page.locator("#test-count"), words).to_have_text(f"{found} of 6")
