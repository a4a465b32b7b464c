import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a page, or a folder's report. A console message, a dialog or a request for another file fails the test."""
    page, noise, requested, opened = browser.new_page(), [], set(), set()
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda happening: noise.append(happening))
    page.on("request", lambda request: requested.add(request.url))

    def open_page(path, address=""):
        opened.add(url := (path / "index.html" if path.is_dir() else path).as_uri())
        page.goto(url + address)
        return page

    yield open_page
    page.close()
    assert (noise, requested) == ([], opened)
