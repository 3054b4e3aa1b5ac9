"""One Chromium for all the browser tests. Without one, they skip."""

import pytest

from tests.web.pages import QUIET, Pages, chromium_path


@pytest.fixture(scope="module")
def chromium():
    if (path := chromium_path()) is None:
        pytest.skip("there is no Chromium on the PATH: install it, or name it in CHROMIUM")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def pages(chromium):
    """Opens pages, and fails the test if a script of one has thrown or broken the security policy."""
    opened = Pages(chromium)
    yield opened
    opened.close()
    assert opened.errors == []
