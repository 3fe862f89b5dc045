import logging

import pytest


@pytest.fixture(autouse=True)
def _no_look_fails(caplog):
    """The watchdog logs its own errors, and goes on."""
    yield
    errors = [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not [each for each in errors if not each.startswith("Job ")]
