"""Assigning in plain words."""

from tests.access.lines import LEAD, MANAGEMENT, PLANNERS, get, post

REQUEST = "Write a procedure for unloading acid trucks"


def furnish(world):
    """A request needs no record."""


PAGES = [
    get("task-assign", PLANNERS),
    # The first step only shows the choice.
    post("task-assign", PLANNERS, request=REQUEST).giving(200).unrecorded(),
]

REST = [post("api:assignment-list", MANAGEMENT | LEAD, request=REQUEST)]
