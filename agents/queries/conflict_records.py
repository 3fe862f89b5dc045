"""A conflict as plain data, for REST and the command line."""

from typing import Any

from agents.conflicts.case import Cause, Line
from agents.conflicts.options import Option
from agents.conflicts.report import funding
from agents.models import Conflict, Position
from agents.queries.conflicts import case_of


def summary_of(conflict: Conflict) -> dict[str, Any]:
    """What every member may know of it."""
    names = ("number", "title", "kind", "state", "confidential", "workstreams")
    return {name: getattr(conflict, name) for name in (*names, "opened_at", "reply_by", "closed_at")}


def cause_summary(cause: Cause) -> dict[str, Any]:
    return {"cause": cause.key, "title": cause.title, "workstreams": list(cause.workstreams)}


def _line(line: Line) -> dict[str, Any]:
    names = ("label", "workstream", "source", "text", "value", "days_late")
    return {name: getattr(line, name) for name in names}


def _position(position: Position) -> dict[str, Any]:
    return {
        "workstream": position.workstream,
        "question": position.question,
        "message": position.message.number if position.message else None,
        **vars(position.answer),
        "source": position.source,
        "by_model": position.by_model,
    }


def _option(number: int, option: Option) -> dict[str, Any]:
    return {"number": number, **option.model_dump(exclude={"kind"})}


def _escalation(conflict: Conflict) -> dict[str, Any] | None:
    if not (conflict.report and conflict.approval and (advised := conflict.advised)):
        return None
    return {
        "report": conflict.report.number,
        "document": conflict.report.document.number,
        "report_hash": conflict.approval.subject_hash,
        "approval": conflict.approval.number,
        "decided_by": [address for seat in conflict.approval.signers.all() for address in seat.addresses],
        "options": [_option(*each) for each in enumerate(conflict.options, 1)],
        "recommended": conflict.recommended,
        # Once it is decided, its own spending counts as committed.
        "funding": funding(case_of(conflict), advised) if conflict.is_open else "",
    }


def record_of(conflict: Conflict) -> dict[str, Any]:
    return summary_of(conflict) | {
        "issue": conflict.issue,
        "subject": conflict.subject,
        "owner": conflict.owner,
        "opened_by": conflict.opened_by.own_handle,
        "tasks": [each.number for each in conflict.tasks.all()],
        "evidence": [_line(each) for each in conflict.lines],
        "positions": [_position(each) for each in conflict.positions.select_related("message")],
        "escalation": _escalation(conflict),
        "chosen": conflict.chosen,
        "outcome": conflict.outcome,
        "follow_ups": [each.number for each in conflict.follow_ups.order_by("pk")],
        "fact_change": conflict.fact_change.number if conflict.fact_change else None,
    }
