"""KPIs that the plan, the gateway and the document register give for each workstream."""

from collections import defaultdict
from collections.abc import Callable

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.models import Standing, Submission
from agents.queries.rejections import rejection_rate
from agents.registers.catalogue import register_type
from documents.queries.access import documents
from documents.queries.currency import currency_by_workstream
from governance.kpis.metrics import PROGRAM, Measurement, share
from governance.queries.progress import Progress
from governance.queries.records import Records
from orprogram.work.health import work_due

Measured = dict[str, Measurement]

# One slip among the first few says nothing about a workstream.
FEWEST_SUBMISSIONS, LATEST_SUBMISSIONS = 5, 20


def page(records: Records, name: str, *arguments: str, workstream: str = PROGRAM) -> str:
    query = {"workstream": workstream} if workstream else None
    return reverse(name, args=[records.program.code, *arguments], query=query)


def for_each_place(records: Records, measure: Callable[[str], Measurement]) -> Measured:
    return {str(place): measure(str(place)) for place in (PROGRAM, *records.program.workstreams)}


def work_done(records: Records) -> Measured:
    due = work_due(records.tasks, records.today)

    def measure(place: str) -> Measurement:
        own = [task for task in due if place in (PROGRAM, task.workstream)]
        link = page(records, "tasks", workstream=place)
        if not own:
            return Measurement(basis=_("No task is due yet."), link=link)
        basis = _("%(part)s of %(whole)s tasks due are accepted and current.")
        return share(sum(task.is_done for task in own), len(own), basis, link)

    return for_each_place(records, measure)


def progress_to_plan(records: Records) -> Measured:
    progress = Progress(records)

    def measure(place: str) -> Measurement:
        planned, earned = progress.today(place) or (0, 0)
        link = page(records, "tasks", workstream=place)
        if not planned:
            return Measurement(basis=_("The baseline plans nothing before today."), link=link)
        return share(earned, planned, _("%(part)s%% is earned, and %(whole)s%% was planned."), link)

    return for_each_place(records, measure)


def submissions_accepted(records: Records) -> Measured:
    """A standing forgets a rejection once it is mended, so the audit log says which were turned down."""
    refusals = records.events.filter(action__in=[f"submission.{each}" for each in Standing.TURNED_DOWN])
    made_here = records.program.submissions.exclude(producer=Submission.Producer.ADOPTED)
    judged = made_here.filter(Q(acceptance__isnull=False) | Q(number__in=refusals.values("subject")))
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for workstream, register, acceptance in judged.values_list(
        "task__workstream", "register__type", "acceptance"
    ):
        keepers = register_type(register).keepers if register else ()
        place = workstream or next((each for each in keepers if each in records.program.scope), PROGRAM)
        if len(outcomes[place]) < LATEST_SUBMISSIONS:
            outcomes[place].append(acceptance is not None)
    outcomes[PROGRAM] = [each for own in outcomes.values() for each in own]

    def measure(place: str) -> Measurement:
        own, link = outcomes[place], page(records, "tasks", workstream=place)
        if len(own) < FEWEST_SUBMISSIONS:
            basis = _("Submissions judged so far: %(count)d. It takes %(least)d.")
            return Measurement(basis=basis % {"count": len(own), "least": FEWEST_SUBMISSIONS}, link=link)
        return share(sum(own), len(own), _("%(part)s of %(whole)s submissions were accepted."), link)

    return for_each_place(records, measure)


def documents_current(records: Records) -> Measured:
    program = records.program
    states = {PROGRAM: records.currency, **currency_by_workstream(program, documents(program))}

    def measure(place: str) -> Measurement:
        state, link = states.get(place), page(records, "currency", workstream=place)
        if not (state and state.total):
            return Measurement(basis=_("No document is approved yet."), link=link)
        basis = _("%(part)s of %(whole)s documents are within their review dates.")
        return share(state.current, state.total, basis, link)

    return for_each_place(records, measure)


def fm_rejections(records: Records) -> Measured:
    rate, link = rejection_rate(records.program), page(records, "fm-rejections")
    if not rate.rows:
        return {PROGRAM: Measurement(basis=_("No FMECA or PM plan has been handed in."), link=link)}
    basis = _("%(part)s of %(whole)s rows had a failure mode that is not approved.")
    counted = share(rate.rows_rejected, rate.rows, basis)
    return {PROGRAM: Measurement(rate.row_percent, counted.basis, link, counted.exact)}
