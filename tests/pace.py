"""Marks as `long` the tests that `long.txt` lists, and rewrites that list from a run with `--record-long`."""

import os
from collections import defaultdict
from pathlib import Path
from statistics import mean

import pytest

LIST = Path(__file__).with_name("long.txt")
SECONDS = 1
_CPU = pytest.StashKey[float]()


def _function(nodeid):
    return nodeid.partition("[")[0]


def long_among(seconds):
    """A test with parameters is judged by the mean of its cases."""
    cases = defaultdict(list)
    for nodeid, taken in seconds.items():
        cases[_function(nodeid)].append(taken)
    return sorted(name for name, each in cases.items() if mean(each) > SECONDS)


def pytest_addoption(parser):
    parser.addoption("--record-long", action="store_true", help="rewrite tests/long.txt from this run")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    listed = set(LIST.read_text().split())
    for item in items:
        if _function(item.nodeid) in listed:
            item.add_marker("long")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CPU time, so that a busy machine gives the same list."""
    report = yield
    now = sum(os.times()[:4])
    report.cpu_seconds, item.config.stash[_CPU] = now - item.config.stash.get(_CPU, now), now
    return report


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("--record-long"):
        seconds = defaultdict(float)
        for report in (*terminalreporter.getreports(""), *terminalreporter.getreports("passed")):
            seconds[report.nodeid] += report.cpu_seconds
        LIST.write_text("".join(f"{name}\n" for name in long_among(seconds)))
