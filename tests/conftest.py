import gc
import os
import shutil

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import TransactionTestCase

from orprogram.ledger import triggers

pytest_plugins = [
    "tests.cast",
    "tests.installation",
    "tests.mailbox",
    "tests.pace",
    "tests.standin.fixtures",
    "tests.start_up",
]

_flush = TransactionTestCase._fixture_teardown


def _flush_past_the_triggers(self):
    """Emptying the tables is what the triggers forbid. The flush ends by installing them again."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DROP TRIGGER IF EXISTS audit_no_delete")
        else:
            cursor.execute(f"DROP TRIGGER IF EXISTS audit_no_change ON {triggers.TABLE}")
    _flush(self)


TransactionTestCase._fixture_teardown = _flush_past_the_triggers


def pytest_collection_finish():
    """Django, the libraries and the tests themselves stay for good, so the collector need not walk them."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture(scope="session")
def chromium_path():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Chromium is not on PATH, so no browser test ran"
        )
    return path


@pytest.fixture(scope="module")
def chromium(chromium_path):
    from playwright.sync_api import sync_playwright

    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=chromium_path, args=quiet)
        yield browser
        browser.close()
