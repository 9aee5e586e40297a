import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PATIENCE_MS, WebPage
from tests.support.needs import require

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


# Playwright keeps an event loop running, which later tests should not inherit.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    require(path, "The web page's tests need Chromium on the PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def unopened(browser):
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        web = WebPage(context.new_page())
        yield web
        assert web.errors == []
        assert web.foreign_requests() == []


@pytest.fixture
def web(unopened, service):
    return unopened.open(service.url)
