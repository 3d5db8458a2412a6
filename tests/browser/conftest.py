import pytest
from playwright.sync_api import expect

from benchmarks.server import CHROMIUM, PROJECTOR, chromium, serve

PATIENCE = 120_000  # milliseconds: a slow machine is not a fault
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH, and CHROMIUM does not name it")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serve() as server:
        yield server


@pytest.fixture
def page(browser):
    """A fresh browser window. It must show no crash, and ask nothing of any other host."""
    with browser.new_context(viewport=PROJECTOR) as context:
        context.set_default_timeout(PATIENCE)
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        yield page
        assert page.is_closed() or page.get_by_test_id("stException").count() == 0
        local = ("http://127.0.0.1:", "blob:", "data:")
        assert [url for url in requests if not url.startswith(local)] == []
