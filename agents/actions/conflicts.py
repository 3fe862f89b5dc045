"""Opening a conflict, and closing one."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace

from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from agents.conflicts.case import Cause, Kind, Line, named, shown
from agents.conflicts.crossings import CROSSINGS, crossing_in
from agents.models import Conflict, Position
from agents.queries.conflict_causes import causes, fact_cause
from agents.queries.conflicts import TAG, may_dismiss, not_taken_up, raised_cause, tasks_of
from agents.queries.snapshot import Snapshot
from orprogram import clock
from orprogram.errors import Forbidden, Refused, Unreadable
from orprogram.facts.values import parse_value, spec_for, to_text
from orprogram.programs.access import Permission, may, membership_of, require
from orprogram.programs.command import paragraphs
from orprogram.programs.models import Actor, Program, Role
from orprogram.programs.workstreams import Priority, Workstream
from orprogram.programs.writing import lock, next_number, record, required, validate
from orprogram.work.actions.approvals import withdraw_approval
from orprogram.work.actions.escalations import end_escalations
from orprogram.work.actions.inbox import notify, settle
from orprogram.work.models import Task

LINES_IN_A_MESSAGE = 10


def _question(conflict: Conflict, workstream: str) -> str:
    if workstream == conflict.owner:
        return _("You own %(key)s. Which value is right?") % {"key": conflict.subject}
    if conflict.is_over_a_value:
        return _("Which value do you hold to be right, and why?")
    remedy = CROSSINGS[conflict.crossing].remedy_of(workstream) if conflict.crossing else None
    return str(remedy.question) if remedy else _("Can your workstream resolve this? How, and at what cost?")


def evidence_in_words(conflict: Conflict) -> list[str]:
    """An alarm's own words name its row."""
    lines = [
        f"- {each.text or f'{each.label}: {shown(each.value, conflict.value_type)}'} [{each.source}]"
        for each in conflict.lines
    ]
    if (rest := len(lines) - LINES_IN_A_MESSAGE) > 0:
        lines[LINES_IN_A_MESSAGE:] = [_("The conflict's page lists %(rest)d more.") % {"rest": rest}]
    return lines


def _ask(conflict: Conflict, workstream: str) -> None:
    question, lines = _question(conflict, workstream), evidence_in_words(conflict)
    how = (
        _("Answer on the conflict's page, or reply here with the value.")
        if conflict.is_over_a_value
        else _("Answer on the conflict's page, or reply here: begin with yes or no, and give any cost.")
    )
    readers = (
        _("Your answer is shown to the members who see salaries and contract values.")
        if conflict.confidential
        else _("Your answer is shown to every member.")
    )
    message = notify(
        conflict.program,
        f"conflict:{conflict.number}:ask:{workstream}",
        to=[Workstream(workstream).agent],
        subject=_("Your position is needed: %(conflict)s") % {"conflict": conflict},
        body=paragraphs(question, conflict.issue, lines, f"{how} {readers}"),
        link=conflict.get_absolute_url(),
        priority=Priority.HIGH,
        tags=[TAG],
        requires_action=True,
    )
    conflict.positions.create(workstream=workstream, question=question, message=message)


def open_conflict(
    program: Program, cause: Cause, *, actor: Actor, raisers: str = "", source: str = ""
) -> Conflict:
    """Within an action. `raisers` is the workstream that has already had its say, in `source`."""
    now, policy, number = clock.now(), program.policy, next_number(program, "CF")
    conflict = Conflict(
        program=program,
        number=number,
        cause=cause.key or raised_cause(number),
        kind=cause.kind,
        title=cause.title,
        issue=cause.issue,
        confidential=cause.confidential,
        evidence=[asdict(each) for each in cause.lines],
        crossing=cause.crossing,
        subject=cause.subject,
        value_type=cause.value_type,
        owner=cause.owner,
        opened_by=actor,
        raised_by_hand=bool(source),
        opened_at=now,
        reply_by=program.calendar.add_working_hours(
            now.astimezone(program.zone), policy.reply_hours, policy.day_starts, policy.day_ends
        ),
    )
    validate(conflict).save()
    conflict.tasks.set(tasks_of(program, cause))
    involved = list(dict.fromkeys(filter(None, (raisers, *cause.workstreams))))
    record(actor, "conflict.opened", conflict, title=conflict.title, kind=conflict.kind, workstreams=involved)
    for workstream in involved:
        if workstream == raisers:
            held = next((each.value for each in cause.lines if each.workstream == raisers), "")
            said = {"value": held, "source": source, "answered_by": actor, "answered_at": now}
            Position.objects.create(conflict=conflict, workstream=workstream, **said)
        else:
            _ask(conflict, workstream)
    return conflict


def _own_workstream(actor: Actor, program: Program, task: Task | None) -> str:
    membership = membership_of(actor, program)
    led = membership.led if membership else [Workstream.named(actor.own_handle)] if not actor.user else []
    own = [each.value for each in led if each and each is not Workstream.GOVERNANCE]
    return task.workstream if task and task.workstream in own else next(iter(own), "")


def _over_a_fact(
    snapshot: Snapshot, actor: Actor, key: str, raw: str, holder: str, task: Task | None
) -> Cause:
    program, fact = snapshot.program, snapshot.facts.get(key)
    if fact is None:
        raise Refused(_("No fact called %(key)s has a value.") % {"key": key}, field="fact")
    if spec_for(key).confidential and not may(actor, Permission.SEE_CONFIDENTIAL, program):
        raise Forbidden(_("Your role does not see %(keys)s.") % {"keys": key})
    if (value := to_text(parse_value(fact.type, raw, key=key))) == (fact.current and fact.current.text):
        raise Unreadable(_("That is the fact's value. Give the one that disagrees with it."), field="value")
    if not holder:
        raise Refused(_("Name the task or the workstream that uses this value."), field="workstreams")
    line = Line(
        label=str(task) if task else _("%(who)s documents") % {"who": named(holder)},
        workstream=holder,
        source=_("Reported by %(who)s") % {"who": actor},
        link=task.get_absolute_url() if task else "",
        mark=f"{holder}={value}",
        task=task.number if task else "",
        value=value,
    )
    return replace(fact_cause(program, key, fact.type, [line]), key="")


def _over_a_remedy(snapshot: Snapshot, words: str, *, confidential: bool) -> Cause:
    """Words about a known crossing take its questions, and any rows that are late."""
    cause = Cause(key="", kind=Kind.RAISED, title="", issue="", workstreams=[])
    if crossing := crossing_in(words):
        in_scope = [
            each for each in crossing.involves(Workstream.values) if each in snapshot.program.workstreams
        ]
        cause = replace(cause, key=crossing.cause, crossing=crossing.register, workstreams=in_scope)
        cause = causes(snapshot).get(crossing.cause, cause)
    # What is confidential must not be added to a conflict that every member reads.
    return replace(cause, key="") if confidential else cause


def _add_to(conflict: Conflict, actor: Actor, text: str, task: Task | None) -> Conflict:
    conflict.issue = paragraphs(conflict.issue, _("%(who)s adds: %(text)s") % {"who": actor, "text": text})
    conflict.save(update_fields=["issue"])
    conflict.tasks.add(*filter(None, [task]))
    record(actor, "conflict.added_to", conflict, text=text)
    return conflict


@transaction.atomic
def raise_conflict(
    program: Program,
    *,
    actor: Actor,
    title: str,
    description: str,
    workstreams: Sequence[str] = (),
    task: Task | None = None,
    fact: str = "",
    value: str = "",
    confidential: bool = False,
    source: str = "",
) -> Conflict:
    """`value` is the one that disagrees with `fact`. Late spares or permits join their open conflict."""
    require(actor, Permission.DISCUSS, lock(program))
    if confidential:
        require(actor, Permission.SEE_CONFIDENTIAL, program)
    title = required(title, "title", _("Say in a line what the conflict is."))
    description = required(description, "description", _("Say what is at odds, and why it matters."))
    if task and task.program_id != program.pk:
        raise Refused(_("There is no such task."), field="task")
    if unknown := [each for each in workstreams if each not in program.workstreams]:
        message = _("These are not workstreams of this program: %(names)s.") % {"names": ", ".join(unknown)}
        raise Refused(message, field="workstreams")
    if bool(fact) != bool(value.strip()):
        raise Refused(
            _("Give both the fact and the value that disagrees with it."), field="value" if fact else "fact"
        )

    snapshot, own = Snapshot(program), _own_workstream(actor, program, task)
    tasks_own = [task.workstream] if task and task.workstream in program.workstreams else []
    if fact:
        holder = next(filter(None, (*tasks_own, *workstreams, own)), "")
        cause = _over_a_fact(snapshot, actor, fact, value, holder, task)
        # Whoever merely noticed it is no party, and the owner is always asked.
        own = own if own == holder != cause.owner else ""
    else:
        words = f"{title} {description} {task.type if task else ''}"
        cause = _over_a_remedy(snapshot, words, confidential=confidential)
    if existing := program.conflicts.filter(cause=cause.key, closed_at=None).first():
        return _add_to(existing, actor, description, task)
    involved = [each for each in dict.fromkeys((own, *cause.workstreams, *tasks_own, *workstreams)) if each]
    if len(involved) < 2:
        raise Refused(
            _("A conflict is between workstreams. Name another that it involves."), field="workstreams"
        )
    cause = replace(
        cause,
        title=title,
        issue=description,
        workstreams=involved,
        tasks=[task.number] if task else [],
        confidential=cause.confidential or confidential,
    )
    words_for_source = {"who": actor, "where": source or _("as raised"), "day": program.today()}
    said_in = _("%(who)s, %(where)s, %(day)s") % words_for_source
    return open_conflict(program, cause, actor=actor, raisers=own, source=said_in)


@transaction.atomic
def take_up_conflict(program: Program, *, actor: Actor, cause: str) -> Conflict:
    """For what came with the opening position, and so convened nobody. `cause` is its key."""
    require(actor, Permission.DISCUSS, lock(program))
    found = next((each for each in not_taken_up(program) if each.key == cause), None)
    if found is None:
        raise Refused(_("That has been taken up already, or its cause has gone."))
    if found.confidential:
        require(actor, Permission.SEE_CONFIDENTIAL, program)
    return open_conflict(program, found, actor=actor)


def close(
    conflict: Conflict, state: Conflict.State, outcome: str, *, actor: Actor, details: Iterable[str] = ()
) -> None:
    """Within an action. Nobody is left with a question, and everyone involved hears of it once."""
    program, was_escalated = conflict.program, conflict.state == Conflict.State.ESCALATED
    conflict.state, conflict.outcome, conflict.closed_by, conflict.closed_at = (
        state,
        outcome,
        actor,
        clock.now(),
    )
    conflict.save()
    record(actor, f"conflict.{state}", conflict, confidential=conflict.confidential, outcome=outcome)
    # Every member reads escalations and approvals.
    public = _("See %(number)s.") % {"number": conflict.number} if conflict.confidential else outcome
    if conflict.approval:
        withdraw_approval(conflict.approval, actor=actor, reason=public)
    end_escalations(program, conflict.escalation_cause, actor=actor, resolution=public)
    settle(program.messages.filter(key__startswith=f"conflict:{conflict.number}:"), actor)
    raiser = conflict.opened_by.user
    notify(
        program,
        f"conflict-closed:{conflict.number}",
        to=[Workstream(each).agent for each in conflict.workstreams],
        cc=[*([Role.MANAGER.value] if was_escalated else []), *([raiser.address] if raiser else [])],
        subject=Truncator(f"{conflict.get_state_display()}: {conflict}").chars(300),
        body=paragraphs(outcome, details),
        link=conflict.get_absolute_url(),
        tags=[TAG],
    )


def require_may_dismiss(actor: Actor, conflict: Conflict) -> None:
    if not may_dismiss(actor, conflict):
        raise Forbidden(
            _("Whoever raised a conflict may dismiss it, and so may the manager until it is escalated.")
        )


@transaction.atomic
def dismiss_conflict(conflict: Conflict, *, actor: Actor, reason: str) -> Conflict:
    """Any alarm behind it stays open."""
    if not lock(conflict).is_open:
        raise Refused(_("%(number)s is already closed.") % {"number": conflict.number})
    require_may_dismiss(actor, conflict)
    reason = required(reason, "reason", _("Say why it needs no decision."))
    close(conflict, Conflict.State.DISMISSED, f"{actor}: {reason}", actor=actor)
    return conflict
