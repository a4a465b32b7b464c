"""The page that `spec test-plan` writes."""

import re

from playwright.sync_api import expect

from rdma_conformance.spec import catalogue
from tests.reporting.builders import MRC


def test_every_requirement_has_a_purpose_a_procedure_and_a_result(command, tmp_path):
    assert command("spec", "test-plan")[0] == 0
    entries = dict(
        re.findall(
            r'<article class="entry" id="(.*?)">(.*?)</article>', (tmp_path / "test-plan.html").read_text(), re.S
        )
    )
    specs = map(catalogue.load, catalogue.protocol_names())
    assert list(entries) == [item.full_id for spec in specs for item in spec.requirements.values()]
    for entry in entries.values():
        assert len(re.findall(r"<dt>(?:Purpose|Procedure|Observable result)</dt>\s*<dd>\s*(?:<p>)?\w", entry)) == 3, (
            entry
        )
    attested = next(item for item in MRC.requirements.values() if item.attested)
    assert "the vendor to vouch" in entries[attested.full_id]


def test_a_printed_entry_names_the_step_that_decides(visit, command, tmp_path):
    requirement = MRC.requirements["6.3.1/duplicate-not-executed"]
    assert command("spec", "test-plan", requirement.full_id, "--out", "one.html")[0] == 0
    page = visit(tmp_path / "one.html")
    page.emulate_media(media="print")
    expect(page.locator(".entry")).to_contain_text(requirement.statement, use_inner_text=True)
    number, name = re.match(
        r"At step (\d+), (\w+)", page.locator("dt:text('Observable result') + dd").inner_text()
    ).groups()
    step = page.locator(".entry li").nth(int(number) - 1)
    expect(step).to_contain_text(re.compile(f"{name}.*Observe", re.S))
    vector = page.locator("dt:text('Procedure') + dd p code").last.inner_text()
    assert re.search(
        rf" {number}\. {name}.*\n(.*judges .*\n)*? +judges {requirement.full_id}", command("spec", "show", vector)[1]
    )


def test_a_file_of_the_users_is_not_replaced(command, tmp_path):
    (tmp_path / "test-plan.html").write_text("my own")
    assert (command("spec", "test-plan")[0], (tmp_path / "test-plan.html").read_text()) == (2, "my own")
