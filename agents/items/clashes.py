"""Where an uploaded file disagrees with what people have done to its items here."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from agents.items.kinds import ITEM_KINDS, State
from agents.items.steps import Act, Histories, Step
from agents.registers.findings import Finding, defect, warning
from agents.registers.table import Table


def _told(step: Step, number: str) -> str:
    return {
        Act.CLOSED: _("%(name)s closed %(number)s here on %(day)s."),
        Act.VERIFIED: _("%(name)s verified %(number)s here on %(day)s."),
        Act.RETURNED: _("%(name)s returned %(number)s here on %(day)s."),
        Act.REOPENED: _("%(name)s reopened %(number)s here on %(day)s."),
    }[Act(step.act)] % {"name": step.name, "number": number, "day": step.day}


def step_clashes(
    file: Table[Any], result: Table[Any], current: Table[Any], steps: Histories
) -> Iterator[Finding]:
    """A defect where a step would be lost, and a warning where one stands against the file's cells.

    `file` is as it was read. `result` is what would be accepted, and has the steps laid over it.
    """
    for key, history in steps.items():
        kind, now, row = ITEM_KINDS[file.type], current.by_key.get(key), result.by_key.get(key)
        standing = history.in_force(kind.digest(now)) if now else []
        if now and standing and row is None:
            message = _("The file leaves it out.")
            yield defect(None, None, f"{_told(standing[-1], now.label)} {message}", found=now.label)
        elif now and standing and row and kind.digest(row) != kind.digest(now):
            column = next(name for name in kind.saying if kind.cell(row, name) != kind.cell(now, name))
            message = _("That does not count for another wording, so the item would be open again.")
            yield defect(
                row, column, f"{_told(standing[-1], now.label)} {message}", expected=now.written(column)
            )
        elif row and (said := file.by_key.get(key)):
            claimed, state = kind.closure(said), State(kind.closure(row).state)
            cause = standing[-1] if standing else history.without_the_void(claimed, kind.digest(said))[1]
            if cause and claimed.state != state:
                message = _("The file says otherwise, and the item stays as it is. Change that on its page.")
                column = next(name for name in kind.filled if getattr(said, name) != getattr(row, name))
                yield warning(
                    said, column, f"{_told(cause, row.label)} {message}", expected=row.written(column)
                )
