"""The orchestrator's part in negotiations: the clock, the specialists' turns, and replies in the inbox."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Concat
from django.utils.translation import gettext as _

from agents.actions.consulting import consult, keep_if_sent
from agents.actions.negotiation_turns import (
    ask_the_lead,
    escalate_negotiation,
    how_to_reply,
    lapse,
    record_turn,
)
from agents.actions.negotiations import open_negotiation, take_turn
from agents.conflicts.case import named
from agents.models import Attempt
from agents.models.talks import Negotiation
from agents.orchestrator.tries import as_finding, use_a_try, wait_out
from agents.queries.contracts import contract_block
from agents.queries.library import ProgramLibrary
from agents.queries.negotiation_briefs import brief_to_negotiate
from agents.queries.negotiations import TAG, is_for_its_specialist, why_moot
from agents.queries.talks import why_no_model
from agents.queries.tools import tools_for
from agents.routing.replies import Unusable, outcome_of
from agents.talks import bargain_prompt
from agents.talks.replies import read_turn
from agents.talks.rules import About, Said
from orprogram import clock
from orprogram.errors import Refused, UserError
from orprogram.programs.models import Actor, Program, Role
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock
from orprogram.work.actions.inbox import notify
from orprogram.work.models import Message

_READ = "negotiation-read:"


def _is_over(negotiation: Negotiation) -> bool:
    return bool(why_moot(negotiation)) or clock.now() >= negotiation.ends_by


def _why_for_the_lead(negotiation: Negotiation) -> str:
    side = negotiation.table.speaker
    if not is_for_its_specialist(negotiation, side):
        return _("Your specialist does not speak for you.")
    return why_no_model(negotiation.program, side, negotiation.task)


def awaits_its_specialist(negotiation: Negotiation) -> bool:
    """First ends it, or puts the turn to the lead, if that is due."""
    if _is_over(negotiation) or (_why_for_the_lead(negotiation) and not negotiation.lead_asked):
        with transaction.atomic():
            if not lock(negotiation).is_open:
                return False
            if why := why_moot(negotiation):
                lapse(negotiation, why)
            elif clock.now() >= negotiation.ends_by:
                words = {"who": named(negotiation.table.speaker)}
                escalate_negotiation(negotiation, _("Its time ran out while it waited for %(who)s.") % words)
            elif why := _why_for_the_lead(negotiation):
                ask_the_lead(negotiation, why)
    return negotiation.is_open and not _why_for_the_lead(negotiation)


def bargain(negotiation: Negotiation, step: int) -> bool:
    """One try at one turn. Says whether the model was asked."""
    if not (negotiation.is_open and awaits_its_specialist(negotiation)) or negotiation.step != step:
        return False
    program, table, task = negotiation.program, negotiation.table, negotiation.task
    side = Workstream(table.speaker)
    brief, checked = brief_to_negotiate(negotiation, side), bargain_prompt.Checked(Said(""))
    tools = tools_for(brief, ProgramLibrary(program))
    request = bargain_prompt.request_for(
        brief, table, contract_block(program, side), negotiation.findings, tools
    )
    exchange = consult(program, request, workstream=side, task=task)
    if not exchange.fault:
        try:
            checked = bargain_prompt.check(exchange.reply, brief, table)
        except Unusable as error:
            checked = bargain_prompt.Checked(Said(""), findings=[as_finding(error)])
    with transaction.atomic():
        counts = lock(negotiation).step == step and not _is_over(negotiation)
        outcome = outcome_of(exchange.reply, usable=not checked.findings)
        attempt = keep_if_sent(
            program,
            exchange,
            workstream=side,
            purpose=Attempt.Purpose.BARGAIN,
            outcome=outcome if counts else Attempt.Outcome.DISCARDED,
            prompt_version=bargain_prompt.VERSION,
            findings=checked.findings,
            task=task,
        )
        if attempt:
            negotiation.attempts.add(attempt)
        if counts and exchange.fault:
            wait_out(negotiation, exchange.fault)
            if negotiation.faults >= negotiation.MOST_TRIES:
                ask_the_lead(negotiation, str(exchange.fault))
        elif counts and not checked.findings:
            actor = Actor.specialist(side)
            record_turn(negotiation, checked.said, actor=actor, sources=checked.sources, attempt=attempt)
        elif counts and not use_a_try(negotiation, checked.findings):
            ask_the_lead(negotiation, _("Your specialist's turn failed its checks twice, and was not sent."))
    return True


def _take_reply(negotiation: Negotiation, reply: Message) -> str:
    """Why it is no turn; empty if it has become one."""
    table, last = negotiation.table, negotiation.turns.last()
    if last and last.message_id > reply.pk:
        return _("Another turn was taken after you wrote it.")
    if (said := read_turn(table, reply.body)) is None:
        return how_to_reply(first=not table.turns)
    try:
        take_turn(
            negotiation,
            actor=reply.sender,
            move=said.move,
            terms=said.terms.text,
            duration_days=said.terms.duration_days,
            owner=said.terms.owner,
            reason=said.reason,
            terms_hash=said.terms_hash,
        )
    except UserError as refusal:
        return str(refusal)
    return ""


def read_replies(program: Program) -> None:
    """A reply in an open negotiation's thread becomes a turn, or its sender is told why not."""
    read = program.messages.filter(key__startswith=_READ).values("key")
    replies = program.messages.filter(key="", thread__negotiation__state=Negotiation.State.OPEN)
    for reply in replies.alias(read=Concat(Value(_READ), "number")).exclude(read__in=read).order_by("pk"):
        with transaction.atomic():
            if lock(program).messages.filter(key=_READ + reply.number).exists():
                continue
            negotiation = program.negotiations.get(thread=reply.thread_id)
            why_not = _take_reply(negotiation, reply)
            refused = _("Your reply was not taken as a turn. %(why)s") % {"why": why_not}
            is_operator = reply.sender.handle == Actor.OPERATOR
            notify(
                program,
                _READ + reply.number,
                to=[Role.MANAGER.value if is_operator else reply.sender.own_handle],
                thread=reply.thread,
                subject=reply.subject,
                body=refused if why_not else _("Your reply is recorded as your side's turn."),
                link=negotiation.get_absolute_url(),
                tags=[TAG],
            )


def open_where_specialists_differ(program: Program) -> None:
    """Two specialists that have answered a conflict in opposite ways try, once, to find common terms."""
    found = program.conflicts.filter(closed_at=None, negotiations=None, positions__by_model=True).distinct()
    for conflict in found:
        positions = list(conflict.positions.all())
        answers = {(each.can, each.value) for each in positions if each.by_model}
        if len(positions) == len(answers) == 2:
            with suppress(Refused):
                open_negotiation(
                    program,
                    actor=Actor.specialist(Workstream(positions[0].workstream)),
                    about=About.CONFLICT,
                    conflict=conflict,
                    question=_("Our positions differ. Is there a way that both can put to whoever decides?"),
                )
