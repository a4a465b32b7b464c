"""The pages that `compare` writes."""

from playwright.sync_api import expect

from tests.reporting.builders import FIRST, MARKUP, SECOND, builds_of_one_device


def test_the_switch_leaves_the_rows_that_differ_and_a_cell_leads_to_its_report(visit, command, tmp_path):
    folders = builds_of_one_device(tmp_path, MARKUP)[:2]
    command("report", folders[1])
    assert command("compare", *folders, "--out", "pages")[0] == 0
    visit(folders[1])
    page = visit(tmp_path / "pages/comparison.html")
    assert MARKUP in page.locator("th[scope=col]").first.text_content()
    page.get_by_label("Only rows that differ").check()
    page.get_by_role("navigation").get_by_text("Requirements").click()
    page.reload()
    expect(page.locator("#requirements th[scope=row]:visible")).to_contain_text([FIRST.full_id])
    expect(page.locator("#requirements th[scope=row]:visible")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_text("CSV").click()
    assert download.value.path().read_bytes() == (tmp_path / "pages/comparison.csv").read_bytes()
    page.locator("#requirements").get_by_role("link", name="Failed").click()
    expect(page.locator("tr.linked")).to_contain_text(FIRST.statement)


def test_a_history_draws_a_trend_and_a_strip_for_each_cause(visit, command, tmp_path):
    assert command("compare", "--history", *builds_of_one_device(tmp_path, MARKUP))[0] == 0
    page = visit(tmp_path / "history.html")
    assert (page.locator("h1").text_content(), page.locator("img").count()) == (MARKUP, 0)
    failed = page.locator("#trend svg").first.locator("circle title").all_text_contents()
    assert [text[-1] for text in failed] == list("12001")
    expect(page.locator(".strip").first.locator("> *")).to_have_class(["clear", "shown", "unchecked", "clear", "shown"])
    expect(page.locator(".causes code:visible")).to_have_text([FIRST.full_id, SECOND.full_id])
    page.get_by_label("Hide fixed causes").check()
    expect(page.locator(".causes code:visible")).to_have_text([FIRST.full_id])
