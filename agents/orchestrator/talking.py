"""A specialist's reply to a person: checked, tried twice at most, and withheld if it fails."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions.consulting import consult, keep_if_sent
from agents.actions.talks import close_remark
from agents.models import Attempt
from agents.models.talks import Remark
from agents.orchestrator.tries import as_finding, use_a_try, wait_out
from agents.queries.briefs import library_for
from agents.queries.contracts import contract_block
from agents.queries.talk_briefs import occasion_of
from agents.queries.talks import why_no_model
from agents.queries.tools import tools_for
from agents.routing.replies import Unusable, outcome_of
from agents.talks import talk_prompt
from orprogram import clock
from orprogram.llm.types import PassingFault
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock


def _is_at(remark: Remark, step: int) -> bool:
    return remark.state == Remark.State.WAITING and remark.step == step


def _leave_unanswered(remark: Remark, why: str) -> None:
    step = remark.step
    with transaction.atomic():
        if _is_at(lock(remark), step):
            close_remark(remark, Remark.State.UNANSWERED, why, actor=Actor.orchestrator())


def still_awaited(remark: Remark) -> bool:
    """Ends the wait where no reply can come, or none has come in time."""
    program, minutes = remark.program, remark.program.policy.talk_minutes
    why = why_no_model(program, remark.task.workstream, remark.task)
    if not why and clock.now() >= remark.at + timedelta(minutes=minutes):
        why = _("No reply came in %(minutes)d minutes.") % {"minutes": minutes}
    if why:
        _leave_unanswered(remark, why)
    return not why


def _take(remark: Remark, checked: talk_prompt.Checked, attempt: Attempt) -> None:
    specialist, remark.model = Actor.specialist(Workstream(attempt.workstream)), attempt.model
    if checked.findings:
        if not use_a_try(remark, checked.findings):
            # Only the rules are named, since a finding repeats the words that failed.
            rules = ", ".join(sorted({each.rule for each in checked.findings}))
            why = _("The reply failed its checks twice (%(rules)s), so it is not shown.") % {"rules": rules}
            close_remark(remark, Remark.State.WITHHELD, why, actor=Actor.orchestrator())
    elif not checked.text:
        why = _("The specialist found no answer in the program's records.")
        close_remark(remark, Remark.State.UNANSWERED, why, actor=specialist)
    else:
        remark.reply, remark.written, remark.sources = checked.text, checked.written, checked.sources
        close_remark(remark, Remark.State.ANSWERED, actor=specialist)


def reply_to(remark: Remark, step: int) -> None:
    if not (_is_at(remark, step) and still_awaited(remark)):
        return
    program, task, occasion = remark.program, remark.task, occasion_of(remark)
    if remark.mode == Remark.Mode.QUESTION and occasion.draft is None:
        _leave_unanswered(remark, _("There is no draft whose text the specialist may read."))
        return
    contract, tools = contract_block(program, task.workstream), tools_for(occasion.brief, library_for(task))
    request = talk_prompt.request_for(occasion, contract, remark.findings, tools)
    exchange, checked = (
        consult(program, request, workstream=task.workstream, task=task),
        talk_prompt.Checked(),
    )
    if not exchange.fault:
        try:
            checked = talk_prompt.check(exchange.reply, occasion)
        except Unusable as error:
            checked = talk_prompt.Checked(findings=[as_finding(error)])
    with transaction.atomic():
        counts, outcome = _is_at(lock(remark), step), outcome_of(exchange.reply, usable=not checked.findings)
        attempt = keep_if_sent(
            program,
            exchange,
            workstream=task.workstream,
            purpose=Attempt.Purpose.TALK,
            outcome=outcome if counts else Attempt.Outcome.DISCARDED,
            prompt_version=talk_prompt.VERSION,
            findings=checked.findings,
            task=task,
            confidential=True,
        )
        if attempt:
            remark.attempts.add(attempt)
        if not counts:
            return
        if isinstance(exchange.fault, PassingFault):
            remark.note = str(exchange.fault)
            wait_out(remark, exchange.fault)
        elif exchange.fault:
            close_remark(remark, Remark.State.UNANSWERED, str(exchange.fault), actor=Actor.orchestrator())
        elif attempt:
            _take(remark, checked, attempt)
