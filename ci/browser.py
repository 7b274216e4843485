"""Debian's Chromium under Playwright, for the dashboard's tests, picture and benchmark."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

from latticebench.toolbox.tools import Tool, ensure

CHROMIUM = Tool("chromium", "chromium")


@contextmanager
def chromium() -> Iterator[Browser]:
    """A headless browser, installed first if it is missing."""
    ensure([CHROMIUM])
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which(CHROMIUM.program))
