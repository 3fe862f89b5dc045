from collections.abc import Mapping

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from orprogram import clock
from orprogram.errors import Outdated, Problem, Refused, Unreadable
from orprogram.facts import queries
from orprogram.facts.models import Fact, FactChange, FactChangeLine, FactValue
from orprogram.facts.table import read_fact_table
from orprogram.facts.values import Value, parse_value, spec_for, to_text
from orprogram.formats.tables import ReadOptions
from orprogram.ledger.chain import canonical
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import lock, next_number, record, refuse_if_changed, required, validate
from orprogram.work.actions.approvals import request_approval, withdraw_approval
from orprogram.work.approval_kinds import MANAGEMENT
from orprogram.work.models import Approval

APPROVAL_KIND = "fact_change"


def _fact(program: Program, key: str, value: object) -> Fact:
    """The program's fact, or an unsaved one if it has none of that name."""
    if existing := queries.facts(program).filter(key=key).first():
        return existing
    spec = spec_for(key, value)
    return Fact(
        program=program,
        key=key,
        label=str(spec.label),
        type=spec.type,
        owner=spec.owner,
        progress=spec.progress,
        confidential=spec.confidential,
    )


def _write(fact: Fact, text: str, actor: Actor, source: str, change: FactChange | None = None) -> None:
    old = fact.current.text if fact.current else ""
    fact.save()
    fact.confirmed_at = clock.now()
    fact.current = FactValue.objects.create(
        fact=fact,
        version=fact.version + 1,
        text=text,
        source=source[:300],
        change=change,
        recorded_by=actor,
        recorded_at=fact.confirmed_at,
    )
    fact.save()
    record(
        actor, "fact.set", fact, confidential=fact.confidential, changes={"value": [old, text]}, source=source
    )


def take_stated_facts(program: Program, values: Mapping[str, Value], *, actor: Actor, source: str) -> None:
    """Within set-up or an acceptance: set what has no value, move progress, and confirm what agrees."""
    for key, value in values.items():
        fact, text = _fact(program, key, value), to_text(value)
        if fact.current and fact.current.text == text:
            fact.confirmed_at = clock.now()
            fact.save(update_fields=["confirmed_at"])
        elif fact.current is None or fact.progress:
            _write(fact, text, actor, source)


def differences(program: Program, values: Mapping[str, object]) -> list[tuple[Fact, str]]:
    """Each fact that these values would change, with its new text. Writes nothing."""
    lines, problems = [], []
    for key, raw in values.items():
        try:
            fact = _fact(program, key, raw)
            text = to_text(parse_value(fact.type, raw, key=key))
        except Unreadable as error:
            problems.append(Problem(key, error.message))
            continue
        if fact.current is None or fact.current.text != text:
            lines.append((fact, text))
    if problems:
        raise Unreadable(_("The change cannot be read."), problems=problems)
    if not lines:
        raise Refused(_("That is already the value, so there is nothing to change."))
    return lines


def require_sums(program: Program, lines: list[tuple[Fact, str]]) -> None:
    if broken := queries.sums_broken_by(program, lines):
        raise Refused(
            _("These facts must add up. Change the total and its parts together."),
            problems=[Problem(each.rule.total, str(each)) for each in broken],
        )


def open_change(
    approval: Approval,
    lines: list[tuple[Fact, str]],
    *,
    actor: Actor,
    reason: str,
    source: str,
    number: str = "",
) -> FactChange:
    """Within the action that asked for `approval`."""
    change = FactChange(
        program=approval.program,
        number=number or next_number(approval.program, "FC"),
        reason=reason,
        source=source,
        proposed_by=actor,
        proposed_at=clock.now(),
        approval=approval,
    )
    validate(change).save()
    for fact, text in lines:
        fact.save()
        FactChangeLine.objects.create(change=change, fact=fact, old=fact.current, text=text)
    record(
        actor,
        "fact.change_proposed",
        change,
        confidential=any(fact.confidential for fact, _text in lines),
        values={fact.key: text for fact, text in lines},
        reason=reason,
    )
    return change


@transaction.atomic
def propose_change(
    program: Program,
    *,
    actor: Actor,
    values: Mapping[str, object],
    reason: str,
    source: str = "",
    seen: int | None = None,
) -> FactChange:
    require(actor, Permission.PROPOSE, lock(program))
    for fact in program.facts.filter(key__in=list(values)):
        refuse_if_changed(fact, seen)
    lines = differences(program, values)
    require_sums(program, lines)
    reason = required(reason, "reason", _("Say why the value changes."))
    number = next_number(program, "FC")
    signed = canonical([[fact.key, fact.version, text] for fact, text in lines])
    approval = request_approval(
        program,
        actor=actor,
        kind=APPROVAL_KIND,
        subject=number,
        # Keyed, because every member sees this hash, and could otherwise find a salary by trying values.
        subject_hash=salted_hmac(APPROVAL_KIND, signed, algorithm="sha256").hexdigest(),
        title=_("Change to %(facts)s") % {"facts": ", ".join(fact.label for fact, _text in lines)},
        summary=_("Every workstream builds on the shared facts, so a second person confirms a change."),
        seats=[MANAGEMENT],
        authors=[actor.person],
    )
    return open_change(approval, lines, actor=actor, reason=reason, source=source or number, number=number)


def differing_in_table(
    program: Program, *, actor: Actor, data: bytes, filename: str, options: ReadOptions | None = None
) -> dict[str, object]:
    """Writes nothing."""
    require(actor, Permission.PROPOSE, program)
    known = {fact.key: fact for fact in queries.facts(program)}
    types = {key: fact.type for key, fact in known.items()}
    values = read_fact_table(data, filename, types, program.policy.read_options(options))
    return {key: value for key, value in values.items() if key not in known or known[key].value != value}


def propose_from_table(
    program: Program,
    *,
    actor: Actor,
    data: bytes,
    filename: str,
    reason: str,
    options: ReadOptions | None = None,
) -> FactChange | None:
    """One change, for the values that differ. None where none does."""
    values = differing_in_table(program, actor=actor, data=data, filename=filename, options=options)
    return (
        propose_change(program, actor=actor, values=values, reason=reason, source=filename)
        if values
        else None
    )


@transaction.atomic
def withdraw_change(change: FactChange, *, actor: Actor) -> None:
    approval = lock(change).approval
    if actor != change.proposed_by:
        require(actor, Permission.MANAGE, change.program)
    if approval.kind != APPROVAL_KIND:
        raise Refused(_("This change came with %(number)s. Withdraw that.") % {"number": approval.subject})
    if approval.state != Approval.State.PENDING:
        raise Refused(_("%(number)s is no longer waiting.") % {"number": change.number})
    withdraw_approval(approval, actor=actor, reason=_("Withdrawn by %(who)s.") % {"who": actor})


def require_still_current(change: FactChange) -> None:
    problems = [
        Problem(line.fact.key, _("It has been given another value since."))
        for line in change.lines.select_related("fact")
        if line.fact.current_id != line.old_id
    ]
    if problems:
        raise Outdated(
            _("This change starts from old values. Reject it, and propose it again."), problems=problems
        )


def write_change(change: FactChange, *, actor: Actor) -> None:
    """Within the approving transaction, which then calls `follow` with the change."""
    for line in change.lines.select_related("fact__current"):
        _write(line.fact, line.text, actor, change.source, change)


@transaction.atomic
def confirm_fact(fact: Fact, *, actor: Actor) -> Fact:
    """Its owner says that the value still holds, so that it is no longer old."""
    require(actor, Permission.SUBMIT, lock(fact).program, fact.owner)
    if fact.current is None:
        raise Refused(_("%(key)s has no value to confirm.") % {"key": fact.key})
    fact.confirmed_at = clock.now()
    fact.save(update_fields=["confirmed_at"])
    record(actor, "fact.confirmed", fact, version=fact.version)
    return fact
