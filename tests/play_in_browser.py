"""Plays a game and copies a position, in a browser that Playwright cannot drive. `.ci/browsers` runs it.

Usage: python tests/play_in_browser.py firefox|webkit LINK
"""

import contextlib
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

BROWSERS = {
    "firefox": ("geckodriver", {"moz:firefoxOptions": {"binary": "/usr/lib/firefox-esr/firefox-esr"}}),
    "webkit": ("WebKitWebDriver", {}),
}
FAULTS = Path(__file__).with_name("page_faults.js").read_text(encoding="utf-8")
OPEN_CARD = ".hand:not(.settling) .card-button:not([aria-disabled=true])"
CONTROL = "\ue009"


def patiently(attempt):
    for _ in range(300):
        with contextlib.suppress(httpx.HTTPError):
            return attempt()
        time.sleep(0.1)
    return attempt()


class Browser:
    """It speaks plain WebDriver."""

    def __init__(self, port, options):
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{port}/session", timeout=60, trust_env=False)
        patiently(lambda: self.http.get(f"http://127.0.0.1:{port}/status"))
        session = self.send(str(self.http.base_url).rstrip("/"), capabilities={"alwaysMatch": options})
        self.http.base_url = self.http.base_url.join(session["sessionId"])

    def send(self, path, **fields):
        return self.http.post(path, json=fields).raise_for_status().json()["value"]

    def run(self, expression):
        return self.send("execute/sync", script=f"return (\n{expression.rstrip().rstrip(';')}\n)", args=[])

    def find(self, selector):
        (element,) = self.send("element", using="css selector", value=selector).values()
        return element

    def click(self, selector):
        patiently(lambda: self.send(f"element/{self.find(f'main:not(.settling) {selector}')}/click"))

    def has(self, selector):
        return self.run(f"Boolean(document.querySelector('{selector}'))")


def copy_and_paste(browser):
    for selector in ("[popovertarget=menu]", "[data-key='Copy the position']", "[data-key=Copy]"):
        patiently(lambda selector=selector: browser.send(f"element/{browser.find(selector)}/click"))
    code = browser.run("document.querySelector('.copyable input').value")
    browser.run("document.querySelector('dialog').append(document.createElement('textarea'))")
    browser.send(f"element/{browser.find('textarea')}/value", text=f"{CONTROL}v")
    assert code.startswith("bb1") and browser.run("document.querySelector('textarea').value") == code
    browser.click("dialog [data-key=Close]")


def play(browser, link):
    browser.send("url", url=f"{link}#/play")
    browser.run("localStorage.speed = 'instant'")
    browser.click(".send .primary")
    patiently(lambda: browser.find(OPEN_CARD))
    copy_and_paste(browser)
    while patiently(lambda: browser.find(f"{OPEN_CARD}, .result")) and not browser.has(".result"):
        browser.click(OPEN_CARD)
        assert not (faults := browser.run(f"({FAULTS.rstrip().rstrip(';')})()")), faults
        browser.click(".actions:not(.settling) button")
        if browser.has(".choice[aria-pressed=true]"):
            browser.click(".choice[aria-pressed=true]")
    print(browser.run("[navigator.userAgent, isSecureContext, document.querySelector('.caption').innerText]"))


if __name__ == "__main__":
    program, options = BROWSERS[sys.argv[1]]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([program, f"--port={port}"], stdout=subprocess.DEVNULL) as driver:
        try:
            browser = Browser(port, options)
            try:
                play(browser, sys.argv[2])
            finally:
                browser.http.delete(str(browser.http.base_url).rstrip("/"))
        finally:
            driver.terminate()
