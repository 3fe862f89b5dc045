"""Negotiations and talks as plain data, for REST, the command line and the hub."""

from typing import Any

from agents.models.talks import Negotiation, Remark, Turn
from agents.queries.talks import conversation, why_no_talk
from agents.talks.rules import Terms
from orprogram.work.models import Task


def _terms(terms: Terms | None) -> dict[str, Any] | None:
    if not terms:
        return None
    return {
        "terms": terms.text,
        "duration_days": terms.duration_days,
        "owner": terms.owner,
        "terms_hash": terms.hash,
    }


def _sources(row: Turn | Remark) -> list[dict[str, str]]:
    return [{"label": each["label"], "link": each["link"]} for each in row.sources]


def _turn(turn: Turn) -> dict[str, Any]:
    return {name: getattr(turn, name) for name in ("round", "workstream", "move", "reason", "at")} | {
        "offer": _terms(turn.terms),
        "sources": _sources(turn),
        "author": turn.author.own_handle,
        "model": turn.attempt.model if turn.attempt else "",
        "message": turn.message.number,
    }


def summary_of(negotiation: Negotiation) -> dict[str, Any]:
    """What every member may know of it."""
    names = ("number", "title", "about", "state", "confidential", "round", "rounds", "outcome")
    subjects = {name: getattr(negotiation, name) for name in ("task", "upstream", "conflict")}
    return (
        {name: getattr(negotiation, name) for name in (*names, "opened_at", "ends_by", "ended_at")}
        | {name: row.number if row else None for name, row in subjects.items()}
        | {
            "sides": list(negotiation.sides),
            "turn_of": negotiation.table.speaker if negotiation.is_open else None,
        }
    )


def record_of(negotiation: Negotiation) -> dict[str, Any]:
    is_agreed = negotiation.state == Negotiation.State.AGREED
    return summary_of(negotiation) | {
        "question": negotiation.question,
        "thread": negotiation.thread.number if negotiation.thread else "",
        "stepped_in": negotiation.stepped_in,
        "on_the_table": _terms(negotiation.table.offer) if negotiation.is_open else None,
        "turns": [_turn(each) for each in negotiation.turns.select_related("author", "attempt", "message")],
        "agreement": _terms(negotiation.agreement.proposal.terms) if is_agreed else None,
        "applied_at": negotiation.applied_at,
    }


def remark_record(remark: Remark) -> dict[str, Any]:
    names = ("number", "mode", "text", "at", "state", "reply", "model", "note")
    return {name: getattr(remark, name) for name in names} | {
        "author": remark.author.own_handle,
        "sources": _sources(remark),
        "passed_on": sorted(remark.passed_on),
    }


def talk_record(task: Task) -> dict[str, Any]:
    messages = [remark_record(each) for each in conversation(task)]
    return {"task": task.number, "why_not": why_no_talk(task), "messages": messages}
