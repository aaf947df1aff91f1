"""One Chromium and one `ocr-sudoku serve` for all the tests of this folder.

Set SCREENSHOTS to a folder to keep a picture of each test's last screen.
"""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarking.server import running_server
from browsing import DESKTOP, PHONE

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def url():
    with running_server() as server:
        yield server.url


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, request):
    """Opens an address in a new profile. A script error or a request to elsewhere fails a test."""
    contexts, faults = [], []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))

    def open_page(address, **device):
        context = browser.new_context(**device)
        contexts.append(context)
        context.route(
            re.compile(f"^(?!{re.escape(address.partition('?')[0])})"),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        context.on("page", watch)
        page = context.new_page()
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        if folder := os.environ.get("SCREENSHOTS"):
            context.pages[-1].screenshot(path=Path(folder, f"{request.node.name}.png"))
        context.close()
    assert faults == []


@pytest.fixture
def page(visit, url):
    return visit(url, **DESKTOP)


@pytest.fixture
def phone(visit, url):
    return visit(url, **PHONE)


@pytest.fixture(params=["phone", "desktop"])
def screen(visit, url, request):
    """The page on each of the two."""
    return visit(url, **(PHONE if request.param == "phone" else DESKTOP))
