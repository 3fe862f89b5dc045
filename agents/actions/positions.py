"""A workstream's answer in a conflict: given on its page, read from a reply, or written by its specialist."""

from dataclasses import asdict, replace
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext as _

from agents.conflicts.case import Answer, Case, named
from agents.conflicts.options import recorded_value, values_in_dispute
from agents.conflicts.replies import MOST_COST, MOST_DAYS, read_offer, read_value
from agents.conflicts.report import in_brief
from agents.models import Conflict, Position
from agents.queries.conflicts import ORCHESTRATOR, TAG, case_of, may_answer, read_key, stance_of
from orprogram import clock
from orprogram.errors import Refused
from orprogram.facts.values import parse_value, to_text
from orprogram.programs.access import Permission, membership_of, require
from orprogram.programs.models import Actor, Role
from orprogram.programs.writing import lock, record, required, validate
from orprogram.work.actions.inbox import acknowledge, notify, settle
from orprogram.work.models import Message


def take_answer(
    position: Position,
    answer: Answer,
    *,
    actor: Actor,
    where: str,
    by_model: bool = False,
    cost_source: str = "",
) -> None:
    """Within an action. `where` says where it was given."""
    conflict = position.conflict
    for name, value in asdict(answer).items():
        setattr(position, name, value)
    words = {"who": actor, "where": where, "day": conflict.program.today()}
    position.source, position.cost_source = _("%(who)s, %(where)s, %(day)s") % words, cost_source
    position.answered_by, position.answered_at, position.by_model = actor, clock.now(), by_model
    validate(position).save()
    if answer.is_clear:
        settle(conflict.program.messages.filter(position=position), actor)
    details = {"workstream": position.workstream, "where": where, **asdict(answer)}
    record(actor, "conflict.answered", conflict, confidential=conflict.confidential, **details)


def position_for(conflict: Conflict, actor: Actor, workstream: str = "") -> Position:
    """With no workstream named, the only one that this actor answers for."""
    positions = list(Position.objects.filter(conflict=conflict))
    names = {"names": ", ".join(each.workstream for each in positions)}
    if workstream:
        positions = [each for each in positions if each.workstream == workstream]
        if not positions:
            raise Refused(_("This conflict involves only: %(names)s.") % names, field="workstream")
    own = [each for each in positions if may_answer(actor, each)]
    if not own:
        require(actor, Permission.SUBMIT, conflict.program, *(each.workstream for each in positions))
    if len(own) != 1:
        raise Refused(_("Say which workstream you answer for: %(names)s.") % names, field="workstream")
    return own[0]


def _checked(conflict: Conflict, answer: Answer) -> Answer:
    answer = replace(answer, text=required(answer.text, "text", _("Give your reasons.")))
    if conflict.is_over_a_value:
        if (answer.can, answer.cost, answer.days) != (None, None, None):
            raise Refused(_("This conflict asks only which value is right."), field="value")
        key = conflict.subject if conflict.owner else ""
        value = to_text(parse_value(conflict.value_type, answer.value, key=key))
        known = {each.casefold(): each for each in values_in_dispute(case_of(conflict))}
        return replace(answer, value=known.get(value.casefold(), value))
    if answer.value:
        raise Refused(_("This conflict asks what can be done, and not for a value."), field="value")
    if answer.can is None:
        raise Refused(_("Say whether it can be done."), field="can")
    if answer.cost is not None and not (answer.cost.is_finite() and 0 <= answer.cost <= MOST_COST):
        raise Refused(_("Give a cost from 0 to %(most)s.") % {"most": f"{MOST_COST:,}"}, field="cost")
    if answer.days is not None and not 0 <= answer.days <= MOST_DAYS:
        raise Refused(_("Give a delay from 0 to %(most)d days.") % {"most": MOST_DAYS}, field="days")
    return answer


@transaction.atomic
def answer_conflict(
    conflict: Conflict,
    *,
    actor: Actor,
    text: str,
    workstream: str = "",
    can: bool | None = None,
    cost: Decimal | None = None,
    days: int | None = None,
    value: str = "",
) -> Position:
    """It replaces any earlier answer. After the escalation, the report is issued again."""
    position = position_for(lock(conflict), actor, workstream)
    if not conflict.is_open:
        raise Refused(_("%(number)s is already closed.") % {"number": conflict.number})
    answer = _checked(conflict, Answer(text, can, cost, days, value))
    take_answer(position, answer, actor=actor, where=_("in %(number)s") % {"number": conflict.number})
    return position


def _read(case: Case, position: Position, text: str) -> Answer | None:
    """None where it adds nothing to a person's clear answer, as thanks do not."""
    earlier = Answer() if position.by_model else position.answer
    if case.is_over_a_value:
        own = recorded_value(case, position.workstream)
        read = read_value(text, case.value_type, values_in_dispute(case), own)
    else:
        read = read_offer(text)
    if read == Answer(text):
        return None if position.answer.is_clear else read
    if case.is_over_a_value or (earlier.can is not None and read.can not in (None, earlier.can)):
        return read
    # A correction names only what was wrong.
    corrected = {name: value for name, value in asdict(read).items() if value is not None}
    return replace(replace(earlier, **corrected), text=f"{earlier.text}\n{text}".strip())


def _take_reply(position: Position, reply: Message) -> tuple[str, bool]:
    """What to tell its sender, and whether they have more to do."""
    conflict = position.conflict
    if not conflict.is_open:
        return _("%(number)s is closed, so this was not recorded as an answer.") % {
            "number": conflict.number
        }, False
    if not may_answer(reply.sender, position):
        text = _("This was not recorded: only the %(who)s lead or the manager answers this question.")
        return text % {"who": named(position.workstream)}, False
    case = case_of(conflict)
    if answer := _read(case, position, reply.body):
        take_answer(
            position, answer, actor=reply.sender, where=_("read from %(number)s") % {"number": reply.number}
        )
    words = {"reading": in_brief(case, stance_of(position)).text}
    if position.answer.is_clear:
        text = (
            _("I read your answer as: %(reading)s.")
            if answer
            else _("I read nothing new. It stands as: %(reading)s.")
        )
        return (
            f"{text % words} {_('If that is wrong, reply again or correct it on the page of the conflict.')}",
            False,
        )
    if case.is_over_a_value:
        return _(
            "I have kept your words, but cannot tell which value you hold. Reply with the value alone."
        ), True
    text = _("I have kept your words, but cannot tell your answer. Begin with yes or no, and give one cost.")
    return text, True


@transaction.atomic
def read_reply(reply: Message) -> None:
    """Its sender is told what was read, so that a misreading can be corrected."""
    program = lock(reply).program
    if program.messages.filter(key=read_key(reply)).exists():
        return
    position = Position.objects.get(message=reply.thread_id)
    body, is_unclear = _take_reply(position, reply)
    is_member = membership_of(reply.sender, program) is not None
    notify(
        program,
        read_key(reply),
        to=[reply.sender.own_handle if is_member else Role.MANAGER.value],
        thread=reply.thread,
        subject=reply.subject,
        body=body,
        link=position.conflict.get_absolute_url(),
        tags=[TAG],
        requires_action=is_unclear,
    )
    take_as_read(reply)


def take_as_read(message: Message) -> None:
    """The manager reads the orchestrator's mail, and has nothing left to do about this."""
    if message.recipients.filter(address=ORCHESTRATOR).exists():
        acknowledge(message, actor=Actor.orchestrator())
