"""One reply to each question: an answer, or the question passed on. A message is never an order."""

from collections.abc import Iterator

from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from agents.actions.consulting import consult, keep_if_sent
from agents.models import Attempt
from agents.queries.answers import from_the_records
from agents.queries.drafting import model_is_ready, pause_of
from agents.queries.library import ProgramLibrary
from agents.queries.questions import (
    ORCHESTRATOR,
    brief_for_a_question,
    is_answered,
    question_in,
    reply_key,
    who_knows,
)
from agents.queries.snapshot import Snapshot
from agents.queries.tools import tools_for
from agents.routing import answer_prompt
from agents.routing.answer_prompt import Checked
from agents.routing.questions import Answer
from agents.routing.replies import Unusable, outcome_of
from orprogram.programs.addresses import holders, label
from orprogram.programs.command import paragraphs
from orprogram.programs.models import Actor, Role
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock
from orprogram.work.actions.inbox import acknowledge, notify
from orprogram.work.models import Message


def _asker(message: Message) -> str:
    """The operator has no inbox."""
    return message.sender.own_handle if message.sender.user else Role.MANAGER.value


@transaction.atomic
def _reply(message: Message, to: str, body: str, tag: str, *, requires_action: bool = False) -> None:
    first = message.thread or message
    received = [each.address for each in message.recipients.all()]
    sent = notify(
        message.program,
        reply_key(message),
        to=[to],
        cc=[_asker(message), *(each for each in received if each != ORCHESTRATOR)],
        thread=first,
        subject=_("Re: %(subject)s") % {"subject": first.subject},
        body=body,
        priority=message.priority,
        task=message.task,
        tags=[tag],
        requires_action=requires_action,
    )
    # The manager reads the orchestrator's mail, and has nothing left to do about this.
    if sent and ORCHESTRATOR in received:
        acknowledge(message, actor=Actor.orchestrator())


def _source_lines(answer: Answer) -> Iterator[str]:
    yield _("Sources:")
    yield from (f"- {each.label}: {each.link}" for each in answer.sources)


def _give(message: Message, answer: Answer, note: str) -> None:
    _reply(message, _asker(message), paragraphs(answer.text, _source_lines(answer), note), "answered")


def _pass_on(message: Message, trouble: str, suggested: Workstream | None) -> None:
    """One message asks the lead and tells the asker, so that the lead's reply reaches them both."""
    workstream = who_knows(message, suggested)
    to = workstream.agent if workstream else Role.MANAGER.value
    cannot = _("I cannot answer this from the program's records, and I change nothing on a message.")
    if holders(message.program, [to]) == [message.sender.user]:
        advice = _("I cannot tell who else would know. Write to the lead concerned.")
        _reply(message, _asker(message), paragraphs(f"{cannot} {advice}", trouble), "unanswered")
        return
    words = {"who": label(to), "asker": message.sender}
    asking = _("I have passed it to the %(who)s: please reply here to %(asker)s, who wrote:") % words
    quoted = (
        f"> {line}" for line in Truncator(f"{message.subject}\n{message.body}").chars(4000).splitlines()
    )
    _reply(message, to, paragraphs(f"{cannot} {asking}", quoted, trouble), "routed", requires_action=True)


def _without_a_model(
    message: Message, answer: Answer | None, trouble: str, suggested: Workstream | None = None
) -> None:
    if answer:
        _give(message, answer, f"{trouble} {_('Looked up by code in the records.')}".strip())
    else:
        _pass_on(message, trouble, suggested)


def answer_by_code(message: Message) -> None:
    program = message.program
    if is_answered(message):
        return
    trouble = _("The model is paused.") if pause_of(program) else _("The model could not be asked.")
    answer = from_the_records(question_in(message), Snapshot(program))
    _without_a_model(message, answer, trouble if program.policy.model_provider else "")


def answer_by_model(message: Message) -> None:
    program = message.program
    if is_answered(message) or not model_is_ready(program):
        answer_by_code(message)
        return
    snapshot = Snapshot(program)
    brief = brief_for_a_question(message, snapshot)
    tools = tools_for(brief, ProgramLibrary(program))
    request = answer_prompt.request_for(brief, message.subject, message.body, program.workstreams, tools)
    exchange, checked, usable = consult(program, request, workstream=Workstream.GOVERNANCE), Checked(), False
    if exchange.fault:
        trouble = _("The model failed: %(fault)s") % {"fault": exchange.fault}
    else:
        try:
            checked = answer_prompt.check(exchange.reply, brief)
            usable = not checked.findings
            failed = _("The model's answer failed the check of its sources, and was not sent.")
            trouble = _("The model found no answer.") if usable else failed
        except Unusable as error:
            trouble = str(error)
    by_code = None if checked.answer else from_the_records(question_in(message), Snapshot(program))
    with transaction.atomic():
        is_late = is_answered(lock(message))
        attempt = keep_if_sent(
            program,
            exchange,
            workstream=Workstream.GOVERNANCE,
            purpose=Attempt.Purpose.ANSWER,
            outcome=Attempt.Outcome.DISCARDED if is_late else outcome_of(exchange.reply, usable=usable),
            prompt_version=answer_prompt.VERSION,
            findings=checked.findings,
            confidential=True,
        )
        if checked.answer and exchange.fault:
            _pass_on(message, str(exchange.fault), None)
        elif checked.answer and attempt:
            mark = _(
                "Written by the model %(model)s (%(attempt)s). Code put in the figures and checked the "
                "quotations. No person has read it, and nothing was changed."
            )
            _give(message, checked.answer, mark % {"model": attempt.model, "attempt": attempt.number})
        else:
            _without_a_model(message, by_code, trouble, checked.who_knows)
