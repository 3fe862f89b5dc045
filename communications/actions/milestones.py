"""The tasks of adoption. Each is a follow-up with no gate, so no model drafts it and no gate counts it."""

from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from communications.models.adoption import Milestone, Wave
from communications.queries.adoption import require_finisher
from orprogram.errors import Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program, Role, User
from orprogram.programs.workstreams import Priority, Workstream
from orprogram.programs.writing import assign, lock, record, required
from orprogram.work.actions import states
from orprogram.work.actions.follow_ups import drop_follow_up, finish_follow_up, open_follow_up
from orprogram.work.actions.inbox import notify
from orprogram.work.actions.planning import replan, require_not_past
from orprogram.work.models import Task

Kind, Outcome = Milestone.Kind, Milestone.Outcome

CHECK_AGAIN_AFTER = 30


def require_workable(program: Program, day: date, field: str) -> None:
    """A task is due on a working day, so any other would be shown as a day that nobody chose."""
    require_not_past(program, day, field, _("%(day)s is in the past.") % {"day": day})
    if not program.calendar.is_working_day(day):
        words = {"day": day, "next": program.calendar.on_or_after(day)}
        raise Refused(_("%(day)s is not a working day. The next one is %(next)s.") % words, field=field)


def require_going_on(wave: Wave) -> None:
    if wave.cancelled_because:
        raise Refused(_("%(wave)s is cancelled.") % {"wave": wave.number})


def workable(program: Program, day: date) -> date:
    return program.calendar.on_or_after(max(day, program.today()))


def time_to_act(program: Program) -> date:
    return program.calendar.add_days(program.today(), program.policy.follow_up_days)


def make_milestone(
    program: Program, actor: Actor, title: str, description: str, due: date, assignee: User | None, **own: Any
) -> Milestone:
    """Within an action, which calls `replan` after the last of them."""
    task = open_follow_up(
        program,
        actor=actor,
        title=title,
        description=description,
        link="",
        workstream=Workstream.GOVERNANCE,
        deadline=due,
        assignee=assignee,
    )
    milestone = Milestone.objects.create(task=task, **own)
    task.link = milestone.get_absolute_url()
    task.save(update_fields=["link"])
    return milestone


def hand_out(milestone: Milestone, actor: Actor) -> Milestone:
    """Within an action: date a task that was made on its own, and tell its assignee."""
    replan(milestone.program)
    task = lock(milestone.task)
    if task.assignee_id is None or task.assignee_id != actor.user_id:
        notify(
            task.program,
            f"assignment:{task.number}",
            to=task.addresses,
            subject=task.title,
            body=_("%(what)s It is due on %(due)s.") % {"what": task.description, "due": task.due_date},
            task=task,
            link=task.link,
            requires_action=True,
            tags=["assignment", "adoption"],
        )
    return milestone


def make_check(wave: Wave, actor: Actor, days: int) -> Milestone:
    return make_milestone(
        wave.program,
        actor,
        _("%(days)d-day check: %(wave)s") % {"days": days, "wave": wave.title},
        _("See at the workplace whether the new way is still followed, and record what you find."),
        workable(wave.program, wave.checks_from + timedelta(days=days)),
        wave.owner,
        kind=Kind.CHECK,
        wave=wave,
        days=days,
    )


def amend_task(task: Task, actor: Actor, action: str = "task.edited", **values: object) -> None:
    """Within an action, which then calls `replan`."""
    if changes := assign(task, values):
        states.save(task)
        record(actor, action, task, changes=changes)


def follow_go_live(wave: Wave, actor: Actor) -> None:
    """Within an action: replan, and if go-live has moved, date the open checks from it again."""
    replan(wave.program)
    if lock(wave).go_live_on == wave.checks_from:
        return
    wave.checks_from = wave.go_live_on
    wave.save()
    for each in wave.open_milestones:
        if each.days:
            due = workable(wave.program, wave.checks_from + timedelta(days=each.days))
            amend_task(each.task, actor, deadline=due)
    replan(wave.program)


@transaction.atomic
def add_milestone(wave: Wave, *, actor: Actor, title: str, due_on: date) -> Milestone:
    program = lock(wave).program
    require(actor, Permission.MANAGE, program)
    require_going_on(wave)
    title = required(title, "title", _("Say what the milestone is."))
    require_workable(program, due_on, "due_on")
    about = _("A milestone of %(wave)s.") % {"wave": wave}
    made = make_milestone(program, actor, title, about, due_on, wave.owner, kind=Kind.MILESTONE, wave=wave)
    record(actor, "wave.milestone_added", wave, task=made.task.number, title=title, due_on=due_on)
    return hand_out(made, actor)


def _require_still_open(milestone: Milestone) -> None:
    if (task := milestone.task).is_closed:
        words = {"task": task.number, "status": task.get_status_display().lower()}
        raise Refused(_("%(task)s is %(status)s already.") % words)


def _go_live(wave: Wave, actor: Actor, day: date) -> None:
    if not wave.program.or_start <= day <= wave.program.today():
        raise Refused(_("Give a day between the program's start and today."), field="live_on")
    wave.live_on, wave.starts_on = day, min(wave.starts_on, day)
    wave.save()
    record(actor, "wave.went_live", wave, on=day)
    follow_go_live(wave, actor)


def _act_on_slip(wave: Wave, check: Milestone, actor: Actor, action: str) -> None:
    """There is always a later check, so that no wave counts as adopted on a failed one."""
    program = wave.program
    about = _("%(check)s found: %(note)s") % {"check": check, "note": check.note}
    made = make_milestone(
        program, actor, action, about, time_to_act(program), wave.owner, kind=Kind.ACTION, wave=wave
    )
    if not any(each.kind == Kind.CHECK for each in wave.open_milestones):
        make_check(wave, actor, (program.today() - wave.go_live_on).days + CHECK_AGAIN_AFTER)
    hand_out(made, actor)
    notify(
        program,
        f"slipped:{check.task.number}",
        to=[Role.MANAGER],
        subject=_("Adoption has slipped: %(wave)s") % {"wave": wave},
        body="\n\n".join([about, _("Corrective action: %(task)s") % {"task": made}]),
        priority=Priority.HIGH,
        link=wave.get_absolute_url(),
        tags=["adoption"],
    )


def _check(wave: Wave, check: Milestone, actor: Actor, outcome: str, action: str) -> None:
    if wave.live_on is None:
        raise Refused(_("%(wave)s has not gone live, so there is nothing to check.") % {"wave": wave.number})
    if outcome not in Outcome.values:
        raise Refused(_("Say whether the new way has held or slipped."), field="outcome")
    if outcome == Outcome.HELD and action:
        raise Refused(_("A corrective action follows only a check that has slipped."), field="action")
    required(check.note, "note", _("Say what you found."))
    check.outcome = outcome
    record(actor, "wave.checked", wave, task=check.task.number, outcome=outcome, note=check.note)
    if outcome == Outcome.SLIPPED:
        _act_on_slip(wave, check, actor, required(action, "action", _("Say what will be done about it.")))


@transaction.atomic
def complete_milestone(
    milestone: Milestone,
    *,
    actor: Actor,
    note: str = "",
    live_on: date | None = None,
    outcome: str = "",
    action: str = "",
) -> Milestone:
    """Go-live takes the day on which it happened. A check takes an outcome, and an action if it slipped."""
    require_finisher(actor, lock(milestone))
    _require_still_open(milestone)
    if live_on and milestone.kind != Kind.GO_LIVE:
        raise Refused(_("Only a go-live has such a day."), field="live_on")
    if (outcome or action) and milestone.kind != Kind.CHECK:
        raise Refused(_("Only a reinforcement check has an outcome."), field="outcome")
    milestone.note = note.strip()
    finish_follow_up(milestone.task, actor=actor, note=milestone.note)
    if (wave := milestone.wave) and milestone.kind == Kind.GO_LIVE:
        _go_live(wave, actor, live_on or wave.program.today())
    elif wave and milestone.kind == Kind.CHECK:
        _check(wave, milestone, actor, outcome, action.strip())
    milestone.save()
    return milestone


@transaction.atomic
def drop_milestone(milestone: Milestone, *, actor: Actor, reason: str) -> Milestone:
    require(actor, Permission.MANAGE, lock(milestone).program)
    _require_still_open(milestone)
    if not milestone.can_be_dropped:
        raise Refused(_("A go-live or a check ends only with its wave. Move it, or cancel the wave."))
    milestone.note = required(reason, "reason", _("Say why it is dropped."))
    milestone.save()
    drop_follow_up(milestone.task, actor=actor, note=milestone.note)
    replan(milestone.program)
    return milestone
