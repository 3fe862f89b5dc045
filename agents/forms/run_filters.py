"""The filters of the lists of runs and attempts."""

import django_filters as filters
from django.utils.translation import gettext_lazy as _

from agents.models import Attempt, Run
from orprogram.programs.workstreams import Workstream
from orprogram.work.filters import ListFilter, Rows, Search

_ALL = _("All")
_SPECIALISTS = [
    (each.value, _("Orchestrator") if each is Workstream.GOVERNANCE else each.label) for each in Workstream
]


class RunFilter(ListFilter):
    q = Search("number", "task__number", "task__title")
    state = filters.ChoiceFilter(
        label=_("State"),
        choices=[("open", _("Open")), *Run.State.choices],
        empty_label=_ALL,
        method="in_state",
    )
    workstream = filters.ChoiceFilter(label=_("Specialist"), choices=_SPECIALISTS, empty_label=_ALL)

    def in_state(self, rows: Rows, name: str, state: str) -> Rows:
        return rows.filter(state__in=Run.OPEN if state == "open" else [state])


class AttemptFilter(ListFilter):
    q = Search("number", "run__number", "model")
    workstream = filters.ChoiceFilter(label=_("Specialist"), choices=_SPECIALISTS, empty_label=_ALL)
    purpose = filters.ChoiceFilter(label=_("Purpose"), choices=Attempt.Purpose.choices, empty_label=_ALL)
    outcome = filters.ChoiceFilter(label=_("Outcome"), choices=Attempt.Outcome.choices, empty_label=_ALL)
