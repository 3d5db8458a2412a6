import pytest

from benchmarks.server import CHROMIUM, PROJECTOR, chromium, serve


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
        context.set_default_timeout(60_000)
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        yield page
        assert page.is_closed() or page.get_by_test_id("stException").count() == 0
        local = ("http://127.0.0.1:", "blob:", "data:")
        assert [url for url in requests if not url.startswith(local)] == []
