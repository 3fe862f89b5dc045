"""The update for readers outside the organisation. It is written from `PublicNews` and from nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from communications.models.stakeholders import Group, Involvement
from governance.letters.update_text import Update, percent, section, text_of
from governance.models import Outcome
from governance.queries.status import ProgramStatus
from orprogram.web.templatetags.ui import day
from orprogram.work.models import Task

# The kinds of deliverable that mean something to a neighbour. No other is mentioned.
IN_PLAIN_WORDS = {
    "emergency_response_plan": gettext_lazy("The plan for responding to emergencies"),
    "drills": gettext_lazy("The record of emergency drills"),
    "hse_plan": gettext_lazy("The plan for health, safety and the environment"),
    "environmental_plan": gettext_lazy("The plan for protecting the environment"),
    "safe_work_system": gettext_lazy("The rules for doing hazardous work safely"),
    **dict.fromkeys(
        ("risks", "risk_assessment", "risk_heat_map"), gettext_lazy("An assessment of what could go wrong")
    ),
    **dict.fromkeys(("permits", "permit_register"), gettext_lazy("The list of permits that the plant needs")),
    **dict.fromkeys(
        ("permitting_plan", "licensing_plan"), gettext_lazy("The plan for obtaining permits and licences")
    ),
    "staffing_plan": gettext_lazy("The plan for hiring"),
    "training_plan": gettext_lazy("The plan for training workers"),
    **dict.fromkeys(
        ("procurement_plan", "contracting_strategy"), gettext_lazy("The plan for buying goods and services")
    ),
    "commissioning_plan": gettext_lazy("The plan for testing the plant"),
    "ramp_up_plan": gettext_lazy("The plan for building up to full production"),
    "communication_plan": gettext_lazy("The plan for keeping you informed"),
}


@dataclass(frozen=True)
class PublicNews:
    """The allow-list. The names of the program and of its gates are the only words that a person typed."""

    program: str
    today: date
    progress: int
    # Each gate's name, with its day and whether it was passed.
    decided: list[tuple[str, date, bool]]
    next_gate: tuple[str, date] | None
    commissioning: date | None
    operation: date | None
    # The kinds of deliverable, in the product's plain words, on which the readers' groups have these roles.
    consulted: list[str]
    finished: list[str]


def public_news(status: ProgramStatus, groups: Sequence[Group], since: date) -> PublicNews:
    program, records = status.program, status.records
    names = {gate.pk: gate.name for gate in records.gates}
    upcoming = status.next_gate.gate if status.next_gate else None
    roles = Involvement.objects.filter(group__in=groups, task__type__in=IN_PLAIN_WORDS).select_related("task")

    def planned(key: str) -> date | None:
        value = fact.value if (fact := records.snapshot.facts.get(key)) else None
        return value if isinstance(value, date) else None

    def titles(tasks: Iterator[Task]) -> list[str]:
        return list(dict.fromkeys(str(IN_PLAIN_WORDS[task.type]) for task in tasks))

    consulted = (each.task for each in roles if each.role == Involvement.Role.CONSULTED)
    told = (
        each.task for each in roles if each.role in (Involvement.Role.CONSULTED, Involvement.Role.INFORMED)
    )
    return PublicNews(
        program=program.name,
        today=status.today,
        progress=int(status.progress or 0),
        decided=[
            (names[each.gate_id], each.decided_on, Outcome(each.outcome).opens_the_gate)
            for each in records.decisions
            if each.decided_on >= since
        ],
        next_gate=(upcoming.name, upcoming.target_date) if upcoming else None,
        commissioning=planned("schedule.commissioning_start"),
        operation=planned("schedule.commercial_operation"),
        consulted=titles(task for task in consulted if task.released_at and not task.is_closed),
        finished=titles(
            task
            for task in told
            if task.is_done
            and not task.done_before
            and task.completed_at
            and program.day_of(task.completed_at) >= since
        ),
    )


def _month(when: date) -> str:
    return dateformat.format(when, "F Y")


def _reviews(news: PublicNews) -> Iterator[str]:
    for name, when, passed in news.decided:
        said = (
            _("“%(name)s” was passed on %(day)s.")
            if passed
            else _("“%(name)s” was reviewed on %(day)s, and not passed.")
        )
        yield said % {"name": name, "day": day(when)}


def _ahead(news: PublicNews) -> Iterator[str]:
    """A month that has begun is no longer a plan."""

    def is_to_come(when: date) -> bool:
        return when.replace(day=1) > news.today

    if news.next_gate:
        name, when = news.next_gate
        planned = _("The next review, “%(name)s”, is planned for %(month)s.")
        said = planned if is_to_come(when) else _("The next review is “%(name)s”.")
        yield said % {"name": name, "month": _month(when)}
    for start, said in (
        (news.commissioning, _("Testing of the plant is planned to begin in %(month)s.")),
        (news.operation, _("Regular operation is planned from %(month)s.")),
    ):
        if start and is_to_come(start):
            yield said % {"month": _month(start)}


def external_update(news: PublicNews) -> Update:
    opening = _(
        "%(program)s is putting in place the people, procedures and permits that it needs to operate."
    )
    progress = (
        _("%(progress)s of that preparation is complete.")
        if news.progress
        else _("That preparation is at an early stage.")
    )
    parts = [
        f"{opening} {progress}" % {"program": news.program, "progress": percent(news.progress)},
        section(_("Readiness reviews"), _reviews(news)),
        section(_("What comes next"), _ahead(news)),
        section(_("Where we will ask for your view"), news.consulted),
        section(_("Plans and records that we have prepared"), news.finished),
        _("Dates may change. We welcome your questions and concerns."),
    ]
    return Update.about(news.program, _("Progress update"), news.today, text_of(parts))
