"""Recording a turn, and the three ends of a negotiation. These run within actions that have locked."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from agents.conflicts.case import named
from agents.models import Attempt
from agents.models.talks import Agreement, Negotiation, Turn
from agents.queries.negotiations import TAG, can_be_applied, is_for_its_specialist, what_follows
from agents.queries.talks import why_no_model
from agents.talks.rules import OFFERS, Move, Said, Table, check_turn
from orprogram import clock
from orprogram.programs.command import paragraphs
from orprogram.programs.models import Actor, Role
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import record
from orprogram.work.actions.escalations import escalate
from orprogram.work.actions.inbox import notify, post_as, settle
from orprogram.work.models import Escalation, Message


def how_to_reply(*, first: bool = False) -> str:
    if first:
        return _("Answer on its page, or reply “Propose: your terms” or “Give up: your reason”.")
    return _("Answer on its page, or reply “Accept”, “Counter: your terms” or “Give up: your reason”.")


def _withheld() -> str:
    return _("It is confidential, so its terms are only on its page.")


def clear_the_inboxes(negotiation: Negotiation, actor: Actor) -> None:
    """What was asked has been answered, or no longer matters."""
    settle(negotiation.program.messages.filter(key__startswith=f"{TAG}:{negotiation.number}:"), actor)


def _outside_agents_in(negotiation: Negotiation) -> list[str]:
    speakers = [negotiation.opened_by, *(turn.author for turn in negotiation.turns.select_related("author"))]
    return [each.handle for each in speakers if each.kind == Actor.Kind.OUTSIDE_AGENT]


def post_in_thread(
    negotiation: Negotiation, actor: Actor, key: str, body: str, *, to: str, requires_action: bool = False
) -> Message:
    """Both sides get every message, and the first begins the thread."""
    message = post_as(
        negotiation.program,
        actor,
        [Workstream(to).agent],
        [*negotiation.addresses, *_outside_agents_in(negotiation)],
        key=f"{TAG}:{negotiation.number}:{key}",
        thread=negotiation.thread,
        subject=Truncator(str(negotiation)).chars(300),
        body=body,
        link=negotiation.get_absolute_url(),
        task=negotiation.task,
        tags=[TAG],
        requires_action=requires_action,
    )
    negotiation.thread = negotiation.thread or message
    return message


def begin_turn(negotiation: Negotiation, side: str) -> None:
    """Finds whether the turn that now comes is put to its lead. The caller saves."""
    negotiation.step, negotiation.tries, negotiation.findings = negotiation.step + 1, 0, []
    negotiation.faults, negotiation.not_before = 0, None
    negotiation.lead_asked = not is_for_its_specialist(negotiation, side) or bool(
        why_no_model(negotiation.program, side, negotiation.task)
    )


def ask_the_lead(negotiation: Negotiation, why: str) -> None:
    """Once in a turn, when the specialist that was to take it cannot."""
    if negotiation.lead_asked:
        return
    table, negotiation.lead_asked = negotiation.table, True
    body = paragraphs(_("It is your turn. %(why)s") % {"why": why}, how_to_reply(first=not table.turns))
    key = f"lead:{table.turns}"
    post_in_thread(negotiation, Actor.orchestrator(), key, body, to=table.speaker, requires_action=True)
    negotiation.save()
    record(Actor.orchestrator(), "negotiation.put_to_lead", negotiation, side=table.speaker, reason=why)


def _end(negotiation: Negotiation, state: str, outcome: str, actor: Actor, **details: object) -> None:
    negotiation.state, negotiation.outcome, negotiation.ended_at = state, outcome, clock.now()
    negotiation.step += 1
    negotiation.save()
    record(actor, f"negotiation.{state}", negotiation, outcome=outcome, **details)  # type: ignore[arg-type]


def _last_position(negotiation: Negotiation, side: str) -> str:
    turns = Turn.objects.filter(negotiation=negotiation, workstream=side)
    offer, last = turns.filter(move__in=OFFERS).last(), turns.last()
    heading = _("Last position of %(who)s:") % {"who": named(side)}
    return "\n".join(
        filter(
            None,
            [heading, str(offer.terms) if offer else _("It made no offer."), last.reason if last else ""],
        )
    )


def escalate_negotiation(negotiation: Negotiation, why: str) -> None:
    clear_the_inboxes(negotiation, Actor.orchestrator())
    _end(negotiation, Negotiation.State.ESCALATED, why, Actor.orchestrator())
    positions = [_last_position(negotiation, each) for each in negotiation.sides]
    escalate(
        negotiation.program,
        f"{TAG}:{negotiation.number}",
        kind=Escalation.Kind.CONFLICT,
        to=[Role.MANAGER],
        cc=negotiation.addresses,
        thread=negotiation.thread,
        subject=_("No agreement: %(negotiation)s") % {"negotiation": negotiation},
        body=paragraphs(
            why,
            *([_withheld()] if negotiation.confidential else positions),
            _("Nothing was changed. Settle it with the two leads, and resolve this escalation."),
        ),
        link=negotiation.get_absolute_url(),
        task=negotiation.task,
    )


def lapse(negotiation: Negotiation, why: str) -> None:
    clear_the_inboxes(negotiation, Actor.orchestrator())
    body = _("This negotiation has ended, with nothing agreed. %(why)s") % {"why": why}
    post_in_thread(negotiation, Actor.orchestrator(), "lapsed", body, to=negotiation.first)
    _end(negotiation, Negotiation.State.LAPSED, why, Actor.orchestrator())


def _agree(negotiation: Negotiation, acceptance: Turn) -> None:
    proposal = Turn.objects.get(negotiation=negotiation, sequence=acceptance.sequence - 1)
    terms_hash = proposal.terms.hash
    Agreement.objects.create(
        negotiation=negotiation, proposal=proposal, acceptance=acceptance, terms_hash=terms_hash
    )
    words = {"one": named(acceptance.workstream), "other": named(proposal.workstream), "n": acceptance.round}
    outcome = _("%(one)s accepted the terms of %(other)s in round %(n)d.") % words
    _end(negotiation, Negotiation.State.AGREED, outcome, acceptance.author, terms_hash=terms_hash)
    conflict, task = negotiation.conflict, negotiation.task
    if task and can_be_applied(negotiation):
        body, orchestrator = paragraphs(outcome, what_follows(negotiation)), Actor.orchestrator()
        post_in_thread(negotiation, orchestrator, "apply", body, to=task.workstream, requires_action=True)
    if conflict and conflict.approval:
        notify(
            negotiation.program,
            f"{TAG}:{negotiation.number}:decider",
            to=[address for seat in conflict.approval.signers.all() for address in seat.addresses],
            thread=negotiation.thread,
            subject=_("Agreed, for your decision: %(negotiation)s") % {"negotiation": negotiation},
            body=paragraphs(outcome, _withheld() if negotiation.confidential else str(proposal.terms)),
            link=negotiation.get_absolute_url(),
            tags=[TAG],
        )


def _in_words(
    negotiation: Negotiation, table: Table, said: Said, sources: Sequence[Mapping[str, str]]
) -> str:
    words = {"n": table.round, "of": table.rounds, "who": named(table.speaker)}
    heading = _("Round %(n)d of %(of)d. %(who)s: %(move)s.") % (words | {"move": Move(said.move).label})
    if negotiation.confidential:
        return paragraphs(heading, _withheld())
    terms = table.offer if said.move == Move.ACCEPT else said.terms
    return paragraphs(
        "" if negotiation.thread else negotiation.question,
        heading,
        str(terms),
        said.reason,
        [_("Sources:"), *(f"- {each['label']}" for each in sources)] if sources else "",
        _("Hash of these terms: %(hash)s") % {"hash": terms.hash} if terms else "",
    )


def record_turn(
    negotiation: Negotiation,
    said: Said,
    *,
    actor: Actor,
    sources: Sequence[Mapping[str, str]] = (),
    attempt: Attempt | None = None,
) -> Turn:
    """For the side whose turn it is. Raises `Refused`."""
    table = negotiation.table
    check_turn(table, said)
    clear_the_inboxes(negotiation, actor)
    begin_turn(negotiation, table.listener)
    asks = said.move in OFFERS and not table.is_last_turn and negotiation.lead_asked
    mark = _(
        "Written by the model %(model)s (%(number)s). Code put in the figures and checked the quotations."
    )
    body = paragraphs(
        _in_words(negotiation, table, said, sources),
        mark % vars(attempt) if attempt else "",
        what_follows(negotiation) if said.move == Move.ACCEPT else "",
        how_to_reply() if asks else "",
    )
    sequence, terms = table.turns + 1, asdict(said.terms) if said.move in OFFERS else {}
    turn = Turn.objects.create(
        negotiation=negotiation,
        sequence=sequence,
        round=table.round,
        workstream=table.speaker,
        move=said.move,
        reason=said.reason,
        sources=list(sources),
        author=actor,
        attempt=attempt,
        message=post_in_thread(
            negotiation, actor, str(sequence), body, to=table.listener, requires_action=asks
        ),
        at=clock.now(),
        **terms,
    )
    negotiation.save()
    details = {"side": table.speaker, "move": said.move, "round": table.round, "reason": said.reason, **terms}
    record(actor, "negotiation.turn_taken", negotiation, confidential=negotiation.confidential, **details)
    if said.move == Move.ACCEPT:
        _agree(negotiation, turn)
    elif said.move == Move.GIVE_UP:
        escalate_negotiation(negotiation, _("%(who)s gave up.") % {"who": named(table.speaker)})
    elif table.is_last_turn:
        escalate_negotiation(negotiation, _("The last round ended with no agreement."))
    return turn
