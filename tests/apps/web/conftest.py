import pytest
from browser import Page, chromium


@pytest.fixture(scope="session")
def driver():
    with chromium() as opened:
        yield opened


@pytest.fixture
def open_page(driver, tmp_path):
    """The browser's console must stay empty. That is where an error of a script shows, and any request."""
    yield lambda **settings: Page(driver, tmp_path / "downloads", **settings)
    assert driver.get_log("browser") == []


@pytest.fixture
def page(open_page):
    return open_page()
