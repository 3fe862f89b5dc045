"""Tying the program's dates to milestones. A difference is proposed, and only a person applies it."""

from datetime import date

from django.db import transaction
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from governance.actions.gate_dates import set_gate_dates
from governance.models import MilestoneLink, ScheduleImport, ScheduleProposal
from governance.planning.changes import LinkedDates
from governance.planning.impact import Consequence, Made, Topic
from governance.queries.milestone_links import Kind, LinkedDate, State, find_link, linked_dates, targets
from governance.queries.schedules import require_schedule
from orprogram.errors import Outdated, Problem, Refused
from orprogram.facts.actions import propose_change
from orprogram.facts.models import FactChange, FactChangeLine
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program, Role
from orprogram.programs.writing import lock, record, validate
from orprogram.work.actions.approvals import withdraw_approval
from orprogram.work.actions.inbox import notify
from orprogram.work.actions.planning import edit_task
from orprogram.work.models import Approval


def _source(schedule: ScheduleImport, dates: list[LinkedDate]) -> str:
    names = dict.fromkeys(f"{each.link.milestone} {each.milestone_name}" for each in dates)
    words = {"number": schedule.number, "milestones": "; ".join(names)}
    return Truncator(_("Schedule %(number)s: %(milestones)s") % words).chars(300)


def _news(each: LinkedDate) -> str:
    if each.state == State.MISSING:
        text = _("%(target)s follows %(milestone)s, which is no longer in the schedule.")
    elif each.state == State.UNCLEAR:
        text = _("%(target)s follows %(milestone)s, which has no usable date.")
    elif each.target.day is None:
        text = _("%(target)s has no date of its own, and %(milestone)s implies %(implied)s.")
    else:
        text = _("%(target)s is on %(present)s, and %(milestone)s implies %(implied)s.")
    return text % {
        "target": each.target.title,
        "milestone": f"{each.link.milestone} {each.milestone_name}",
        "present": each.target.day,
        "implied": each.implied,
    }


def _rejected(schedule: ScheduleImport) -> set[tuple[str, str]]:
    lines = FactChangeLine.objects.filter(
        change__schedule_proposal__schedule=schedule, change__approval__state=Approval.State.REJECTED
    )
    return set(lines.values_list("fact__key", "text"))


def _propose(schedule: ScheduleImport, actor: Actor, *, again: bool = False) -> FactChange | None:
    """Keep one fact change waiting with every linked fact that differs. Gives it, if it is new."""
    program = schedule.program
    earlier = program.fact_changes.filter(
        schedule_proposal__isnull=False, approval__state=Approval.State.PENDING
    ).first()
    rejected = set() if again else _rejected(schedule)
    wanted = [
        each
        for each in linked_dates(schedule)
        if (each.can_be_proposed and (each.link.target, str(each.implied)) not in rejected)
        or (each.state == State.PROPOSED and each.proposal == earlier)
    ]
    if earlier:
        is_whole = earlier.lines.count() == len(wanted) and all(each.proposal for each in wanted)
        if is_whole and earlier.schedule_proposal.schedule_id == schedule.pk:
            return None
        reason = _("Overtaken by %(number)s and its links.") % {"number": schedule.number}
        withdraw_approval(earlier.approval, actor=actor, reason=reason)
    if not wanted:
        return None
    change = propose_change(
        program,
        actor=actor,
        values={each.link.target: each.implied for each in wanted},
        reason="\n".join([*map(_news, wanted), *schedule.warnings]),
        source=_source(schedule, wanted),
    )
    ScheduleProposal.objects.create(schedule=schedule, change=change)
    return change


def _tell_owners(schedule: ScheduleImport, sequence: int) -> None:
    untold = []
    for each in linked_dates(schedule):
        is_news = not each.is_settled
        told = f"{each.target.day} {each.implied or each.state}" if is_news else ""
        if told != each.link.told:
            each.link.told = told
            each.link.save(update_fields=["told"])
            untold += [each] if is_news else []
    if not untold:
        return
    closing = _("Nothing has changed yet. A fact changes by approval; a manager applies the other dates.")
    notify(
        schedule.program,
        f"schedule:{sequence}",
        to=[Role.MANAGER, *(owner for each in untold for owner in each.target.owners)],
        subject=_("Schedule %(number)s affects: %(targets)s")
        % {"number": schedule.number, "targets": ", ".join(each.target.title for each in untold)},
        body="\n".join([*map(_news, untold), *schedule.warnings, closing]),
        link=reverse("schedule", args=[schedule.program.code]),
        tags=["schedule"],
    )


def follow_schedule(schedule: ScheduleImport, *, actor: Actor, sequence: int) -> None:
    """Within an import. `sequence` is that of its audit event."""
    _propose(schedule, actor)
    _tell_owners(schedule, sequence)


@transaction.atomic
def link_milestone(
    program: Program, *, actor: Actor, milestone: str, target: str, lag_days: int = 0
) -> LinkedDate:
    """`target` is a date fact's key, a gate's code or a task's number."""
    require(actor, Permission.MANAGE, lock(program))
    schedule = require_schedule(program)
    words = {"number": schedule.number, "id": milestone, "target": target}
    named = [each for each in schedule.milestones if each.id == milestone]
    if len(named) != 1:
        several = _("More than one milestone of %(number)s has the ID %(id)s.")
        raise Refused(
            (several if named else _("%(number)s has no milestone “%(id)s”.")) % words, field="milestone"
        )
    found = {name.casefold(): each for name, each in targets(program).items()}.get(target.casefold())
    if found is None:
        message = _("“%(target)s” is not a date fact's key, a gate's code or a task's number.")
        raise Refused(message % words, field="target")
    if found.is_history:
        raise Refused(_("%(target)s is passed or closed, so its date stands.") % words, field="target")
    if other := program.milestone_links.filter(target=found.reference).first():
        message = _("%(target)s already follows %(id)s. Remove that link first.")
        raise Refused(message % (words | {"id": other.milestone}), field="target")
    link = MilestoneLink(
        program=program,
        kind=found.kind,
        target=found.reference,
        milestone=milestone,
        milestone_name=named[0].name,
        lag_days=lag_days,
    )
    validate(link).save()
    event = record(actor, "schedule.linked", link, milestone=milestone, lag_days=lag_days)
    if link.kind == Kind.FACT:
        _propose(schedule, actor)
    _tell_owners(schedule, event.sequence)
    return next(each for each in linked_dates(schedule) if each.link == link)


@transaction.atomic
def unlink_milestone(program: Program, *, actor: Actor, target: str) -> None:
    """The date stays as it is, and leaves the waiting fact change."""
    require(actor, Permission.MANAGE, lock(program))
    link = find_link(program, target)
    record(actor, "schedule.unlinked", link, milestone=link.milestone)
    link.delete()
    if link.kind == Kind.FACT:
        _propose(require_schedule(program), actor)


@transaction.atomic
def propose_linked_facts(program: Program, *, actor: Actor) -> FactChange:
    """For when the proposal was rejected or withdrawn, or a fact has been given another value since."""
    require(actor, Permission.MANAGE, lock(program))
    schedule = require_schedule(program)
    differs = any(each.can_be_proposed for each in linked_dates(schedule))
    if differs and (change := _propose(schedule, actor, again=True)):
        return change
    raise Refused(_("Every linked fact agrees with the schedule, or is already proposed."))


def _in_sequence(dates: list[LinkedDate]) -> list[LinkedDate]:
    """Gates that slip go last one first, and the others first one first, so that none overtakes another."""
    slipping = [
        each
        for each in dates
        if each.target.kind == Kind.GATE and (each.implied or date.min) > (each.target.day or date.min)
    ]
    return [*reversed(slipping), *(each for each in dates if each not in slipping)]


def _apply(each: LinkedDate, day: date, schedule: ScheduleImport, actor: Actor) -> str:
    """Says in words what moved."""
    program, reference = schedule.program, each.link.target
    if each.target.kind == Kind.GATE:
        return set_gate_dates(program, {reference: day}, actor=actor, reason=_source(schedule, [each]))[0]
    edit_task(program.tasks.get(number=reference), actor=actor, deadline=day, replanning=False)
    return _("%(task)s: finish by %(day)s") % {"task": reference, "day": day}


def take_linked_dates(program: Program, terms: LinkedDates, *, actor: Actor) -> Made:
    """Within `change_plan`. One refusal does not stop the rest."""
    require(actor, Permission.MANAGE, program)
    schedule = require_schedule(program)
    if terms.schedule and terms.schedule.upper() != schedule.number:
        message = _("The current schedule is %(number)s. Look at its dates, and then apply them.")
        raise Outdated(message % {"number": schedule.number})
    chosen = {find_link(program, target).target for target in terms.only}
    dates = [each for each in linked_dates(schedule) if each.link.target in chosen or not chosen]
    applied, moves, refusals = {}, [], []
    for each in _in_sequence(dates):
        target, why = each.link.target, ""
        if each.can_be_applied and each.implied:
            try:
                moves.append(_apply(each, each.implied, schedule, actor))
                applied[target] = each.implied
            except Refused as refusal:
                why = str(refusal)
        elif chosen and each.state != State.AGREES:
            is_a_fact = each.target.kind == Kind.FACT
            why = _("A fact changes by approval.") if is_a_fact else f"{each.state.label}."
        refusals += [Consequence(topic=Topic.REFUSED, subject=target, text=why)] if why else []
    if not applied:
        problems = [Problem(each.subject, each.text) for each in refusals]
        nothing = _("No linked gate or task differs from the schedule.")
        raise Refused(_("No date can be applied.") if problems else nothing, problems=problems)
    record(actor, "schedule.applied", schedule, dates=applied)
    source = _source(schedule, [each for each in dates if each.link.target in applied])
    return Made("; ".join(sorted(moves)), source, refusals, dates=applied)
