"""Saying that a rule is in the way."""

from pydantic import Field

from agents.actions import amendments
from agents.hub.callers import Caller
from agents.hub.tool import Arguments, Result, TaskNumber


class InTheWay(Arguments):
    task: TaskNumber
    rule: str = Field(max_length=40)
    """As a finding names it, such as G-HSE-3."""
    why: str = Field(max_length=2000)


class Reported(Result):
    amendment: str | None
    """The amendment that bears your report. Null where there is nothing new to propose."""


def report_rule(caller: Caller, given: InTheWay) -> Reported:
    """Tell people that a rule of the workstream's contract keeps you from doing good work on a task. They
    decide whether to amend it, and it holds as before.
    """
    task = caller.task(given.task)
    amendment = amendments.report_rule(task, actor=caller.actor, rule=given.rule, why=given.why)
    return Reported(amendment=amendment.number if amendment else None)
