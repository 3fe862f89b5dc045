"""Planning, moving and cancelling the waves of the adoption roadmap."""

from collections.abc import Collection
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from communications.actions.milestones import (
    amend_task,
    follow_go_live,
    make_check,
    make_milestone,
    require_going_on,
    require_workable,
    workable,
)
from communications.actions.surveys import require_groups
from communications.models.adoption import LONGEST_FOLLOW_UP, Milestone, Wave
from communications.models.stakeholders import Group
from orprogram.errors import Refused
from orprogram.ledger import jobs
from orprogram.ledger.models import AuditEvent
from orprogram.programs.access import Permission, require, workers
from orprogram.programs.models import Actor, Program, User
from orprogram.programs.writing import (
    assign,
    lock,
    next_number,
    record,
    refuse_if_changed,
    required,
    validate,
)
from orprogram.work.actions.follow_ups import drop_follow_up
from orprogram.work.actions.inbox import notify
from orprogram.work.actions.planning import replan, require_plausible

USUAL_CHECKS = (30, 60, 90)
MOST_CHECKS = 12


def _require_able(program: Program, owner: User) -> None:
    if not workers(program).filter(user=owner).exists():
        raise Refused(_("The owner must be a member who is not a viewer."), field="owner")


def _require_in_order(starts_on: date, go_live_on: date) -> None:
    require_plausible(starts_on, "starts_on")
    if starts_on > go_live_on:
        raise Refused(_("Preparation cannot start after go-live."), field="starts_on")


def _tell_owner(wave: Wave, event: AuditEvent, subject: str) -> None:
    """One message for all of the wave's tasks."""
    if event.actor != wave.owner.address:
        lines = [f"{each.task.due_date}: {each}" for each in wave.open_milestones]
        notify(
            wave.program,
            f"wave:{wave.number}:{event.sequence}",
            to=[wave.owner.address],
            subject=subject % {"wave": wave},
            body=wave.cancelled_because or "\n".join(lines) or _("It has no open task."),
            link=wave.get_absolute_url(),
            tags=["adoption"],
        )


@transaction.atomic
def plan_wave(
    program: Program,
    *,
    actor: Actor,
    title: str,
    groups: Collection[Group],
    owner: User,
    go_live_on: date,
    starts_on: date | None = None,
    description: str = "",
    checks: Collection[int] = USUAL_CHECKS,
) -> Wave:
    """`checks` are calendar days after go-live. The go-live and each check become the owner's tasks."""
    require(actor, Permission.MANAGE, lock(program))
    require_groups(program, groups)
    _require_able(program, owner)
    require_workable(program, go_live_on, "go_live_on")
    _require_in_order(starts_on := starts_on or program.today(), go_live_on)
    if not 0 < len(checks) <= MOST_CHECKS or not all(0 < each <= LONGEST_FOLLOW_UP for each in checks):
        message = _("Give 1 to %(most)d checks, each 1 to %(days)d days after go-live.")
        raise Refused(message % {"most": MOST_CHECKS, "days": LONGEST_FOLLOW_UP}, field="checks")
    wave = Wave(
        program=program,
        number=next_number(program, "WAV"),
        title=required(title, "title", _("Say what is adopted.")),
        description=description.strip(),
        owner=owner,
        starts_on=starts_on,
        checks_from=go_live_on,
    )
    validate(wave).save()
    wave.groups.set(groups)
    about = _("Complete this when the groups of %(wave)s have started to work the new way.") % {"wave": wave}
    title = _("Go live: %(wave)s") % {"wave": wave.title}
    make_milestone(program, actor, title, about, go_live_on, owner, kind=Milestone.Kind.GO_LIVE, wave=wave)
    for days in sorted(set(checks)):
        make_check(wave, actor, days)
    replan(program)
    event = record(actor, "wave.planned", wave, title=wave.title, owner=owner.address, go_live_on=go_live_on)
    _tell_owner(wave, event, _("You own %(wave)s"))
    return wave


def _move(wave: Wave, actor: Actor, go_live_on: date) -> None:
    """Its open milestones move by as many working days as its go-live does."""
    program, calendar = wave.program, wave.program.calendar
    if wave.live_on:
        raise Refused(_("It went live on %(day)s.") % {"day": wave.live_on}, field="go_live_on")
    require_workable(program, go_live_on, "go_live_on")
    shift = calendar.days_between(wave.go_live_on, go_live_on)
    for each in wave.open_milestones:
        if each.kind != Milestone.Kind.CHECK:
            due = workable(program, calendar.add_days(each.task.due_date, shift))
            amend_task(each.task, actor, deadline=due)
    follow_go_live(wave, actor)


def _pass_on(wave: Wave, actor: Actor, old_title: str, old_owner: User) -> None:
    """Its open tasks take its name and owner, except where someone has given them others."""
    for each in wave.open_milestones:
        task = each.task
        if each.kind in (each.Kind.GO_LIVE, each.Kind.CHECK) and task.title.endswith(old_title):
            amend_task(task, actor, title=task.title.removesuffix(old_title) + wave.title)
        if wave.owner != old_owner and task.assignee in (old_owner, None):
            amend_task(task, actor, "task.reassigned", assignee=wave.owner)


@transaction.atomic
def edit_wave(
    wave: Wave,
    *,
    actor: Actor,
    title: str | None = None,
    description: str | None = None,
    groups: Collection[Group] | None = None,
    owner: User | None = None,
    starts_on: date | None = None,
    go_live_on: date | None = None,
    seen: int | None = None,
) -> Wave:
    program = lock(wave).program
    require(actor, Permission.MANAGE, program)
    require_going_on(wave)
    for subject in (wave, wave.go_live.task):
        refuse_if_changed(subject, seen)
    old_title, old_owner, old_day = wave.title, wave.owner, wave.go_live_on
    values = {
        "title": title and title.strip(),
        "description": description,
        "owner": owner,
        "starts_on": starts_on,
    }
    changes = assign(wave, {name: value for name, value in values.items() if value is not None})
    if "owner" in changes:
        _require_able(program, wave.owner)
    _require_in_order(wave.starts_on, go_live_on or old_day)
    validate(wave).save()
    if groups is not None and set(groups) != set(had := list(wave.groups.all())):
        require_groups(program, groups)
        wave.groups.set(groups)
        changes["groups"] = [", ".join(map(str, each)) for each in (had, groups)]
    _pass_on(wave, actor, old_title, old_owner)
    if go_live_on and go_live_on != old_day:
        _move(wave, actor, go_live_on)
        changes["go_live_on"] = [old_day, go_live_on]
    if changes:
        event = record(actor, "wave.edited", wave, changes=changes)
        if "owner" in changes or "go_live_on" in changes:
            _tell_owner(wave, event, _("You own %(wave)s") if "owner" in changes else _("Moved: %(wave)s"))
    return wave


@transaction.atomic
def cancel_wave(wave: Wave, *, actor: Actor, reason: str) -> Wave:
    require(actor, Permission.MANAGE, lock(wave).program)
    require_going_on(wave)
    wave.cancelled_because = required(reason, "reason", _("Say why the wave is cancelled."))
    wave.save()
    for each in wave.open_milestones:
        drop_follow_up(each.task, actor=actor, note=wave.cancelled_because)
    replan(wave.program)
    event = record(actor, "wave.cancelled", wave, reason=wave.cancelled_because)
    _tell_owner(wave, event, _("Cancelled: %(wave)s"))
    return wave


@jobs.job("communications.keep_checks_in_step")
def keep_checks_in_step(chain: str) -> None:
    """A go-live can also be moved in the task list, or by the project schedule."""
    ahead = Wave.objects.filter(program__chain__name=chain, live_on=None, cancelled_because="")
    for wave in ahead.prefetch_related("milestones"):
        if wave.go_live_on != wave.checks_from:
            with transaction.atomic():
                follow_go_live(lock(wave), Actor.orchestrator())
