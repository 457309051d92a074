import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from servers import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """BEASTBAR_BROWSER names one that must be there, as in CI."""
    path = os.environ.get("BEASTBAR_BROWSER") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        pytest.skip("the tests of the page need Chromium, on the PATH or named by BEASTBAR_BROWSER")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, server):
    """Opens a link on a device of its own. A script's error, or a request to elsewhere, fails the test."""
    faults, devices = [], []

    def open_page(link=None, size=(360, 560), speed="instant", **options):
        device = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        device.add_init_script(f"localStorage.speed ??= {speed!r}")
        devices.append(device)
        page = device.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda request: (
                request.url.startswith((server.origin, "data:", "blob:")) or faults.append(request.url)
            ),
        )
        page.goto(link or server.link)
        # The page draws its first screen only once the server has answered, which is after it has loaded.
        page.locator("#screen > *").first.wait_for()
        return page

    yield open_page
    for device in devices:
        device.close()
    assert not faults
