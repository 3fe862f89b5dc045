"""What a forecast takes for granted, in words."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext as _

from agents.registers.table import as_text
from governance.queries.awaited import Awaited
from governance.queries.records import Records
from orprogram.work.models import Task

_NAMED = 5


def _some(names: Sequence[str], joint: str = ", ") -> str:
    more = [_("and %(count)d more") % {"count": len(names) - _NAMED}] if names[_NAMED:] else []
    return joint.join([*names[:_NAMED], *more])


def _of_tasks(records: Records, estimates: Mapping[int, tuple[int, int]]) -> Iterator[str]:
    policy, tasks = records.policy, [task for task in records.tasks if not task.is_closed]
    own = [task for task in tasks if task.pk in estimates]
    yield _(
        "Each of the %(open)d open tasks starts as soon as it can, and takes its days left or ends on its "
        "expected finish. %(own)d have their own estimate; the others may be %(early)s%% shorter or "
        "%(late)s%% longer. Work in review is taken as accepted."
    ) % {
        "open": len(tasks),
        "own": len(own),
        "early": as_text(policy.task_early),
        "late": as_text(policy.task_late),
    }
    cases = [
        (
            _("Blocked tasks are taken to go on today: %(tasks)s."),
            [task for task in tasks if task.status == Task.Status.BLOCKED],
        ),
        (
            _("No time is allowed for reworking stale results: %(tasks)s."),
            [task for task in records.tasks if task.stale and task.status == Task.Status.COMPLETED],
        ),
        (
            _("An expected finish that has passed is left out, and progress is used: %(tasks)s."),
            [task for task in tasks if task.expected_finish and task.expected_finish < records.today],
        ),
        (
            _("The duration now lies outside the estimate, which is stretched to reach it: %(tasks)s."),
            [
                task
                for task in own
                if not estimates[task.pk][0] <= task.duration_days <= estimates[task.pk][1]
            ],
        ),
    ]
    for wording, found in cases:
        if found:
            yield wording % {"tasks": _some([task.number for task in found])}


def _of_permits_and_spares(awaited: Awaited) -> Iterator[str]:
    policy, kinds = awaited.records.policy, [each.kind for each in awaited.items.values()]

    def titles(refs: set[str]) -> str:
        return _some(sorted(awaited.items[ref].title for ref in refs), "; ")

    if kinds:
        yield _(
            "The permits (%(permits)d) and critical spares (%(spares)d) still awaited come on their expected "
            "dates, or up to %(early)d working days before or %(late)d after."
        ) % {
            "permits": kinds.count("permit"),
            "spares": kinds.count("spare"),
            "early": policy.arrival_early_days,
            "late": policy.arrival_late_days,
        }
    if awaited.assumed:
        yield _(
            "Where the expected date is missing or has passed, it is put %(days)d working days from today: "
            "%(items)s."
        ) % {"days": policy.arrival_unknown_days, "items": titles(awaited.assumed)}
    if awaited.unordered:
        wording = _("Spares with no order date are taken to be ordered today: %(items)s.")
        yield wording % {"items": titles(awaited.unordered)}
    for gate, count in awaited.waived.items():
        wording = _("Waived permits and spares (%(count)d) do not hold %(gate)s, as if no waiver ran out.")
        yield wording % {"gate": gate, "count": count}


def assumptions(records: Records, estimates: Mapping[int, tuple[int, int]], awaited: Awaited) -> list[str]:
    return [
        _(
            "Only tasks, permits and critical spares have dates. A criterion with none, such as a PSSR gap, "
            "a vacancy or an attestation, is not modelled: a chance of 100% does not mean that a gate will "
            "pass."
        ),
        *_of_tasks(records, estimates),
        *_of_permits_and_spares(awaited),
        _("A gate is ready when all of these are in, and no sooner than the gate before it."),
        _(
            "Each item varies on its own. Causes that delay several at once, limits on people, the board's "
            "own time, permits that run out later and other programs are not modelled, so the real range is "
            "likely to be wider."
        ),
    ]
