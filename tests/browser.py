"""A real Chromium for tests of pages."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, sync_playwright

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH; without one the test is skipped.

    Playwright runs an event loop in this thread meanwhile, so hold it for one module at most.
    """
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=found) as browser:
        yield browser


@dataclass
class Visit:
    """An open page, with all that it requested besides itself and all that went wrong in it."""

    page: Page
    requests: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


@contextmanager
def visit(browser: Browser, target: Path | str, **options) -> Iterator[Visit]:
    """Open a file or a loopback URL. `options` are Playwright's, such as `color_scheme` or `**PHONE`."""
    url = target.resolve().as_uri() if isinstance(target, Path) else target
    with browser.new_context(**options) as context:
        seen = Visit(context.new_page())
        seen.page.on("request", lambda request: request.url != url and seen.requests.append(request.url))
        seen.page.on("pageerror", lambda error: seen.errors.append(str(error)))
        seen.page.on("console", lambda message: message.type == "error" and seen.errors.append(message.text))
        seen.page.on("dialog", lambda dialog: (seen.errors.append(dialog.message), dialog.dismiss()))
        seen.page.goto(url)
        yield seen
