"""What the gate criteria ask of the registers, one requirement at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from agents.deliverables.presenting import rounded_down
from agents.readiness.judging import Blocker, Outcome, Requirement, Scope, Share
from agents.registers.catalogue import register_type
from agents.registers.findings import Finding
from agents.registers.table import R, Row, as_text, identity
from agents.specialists.execution.rows import performance_index
from agents.specialists.hse.rows import Permit
from agents.specialists.operations.rows import Position, Sop, Training

ZERO, ONE = Decimal(0), Decimal(1)


def every_row(register: str, rows: Sequence[R], fault: Callable[[R], str | None], summary: str) -> Outcome:
    """Every row must be without fault. `summary` may use the counts `good`, `bad` and `all`."""
    blockers = [Blocker.of(register, row, reason) for row in rows if (reason := fault(row))]
    counts = {"good": len(rows) - len(blockers), "bad": len(blockers), "all": len(rows)}
    return Outcome(summary % counts, blockers, counted=rows)


def _findings(scope: Scope, register: str, rule: str, kind: str) -> Callable[[Row], str | None]:
    """What one of the gateway's rules says of a row today."""
    table, known = scope.context.registers[register], scope.context.worked_out
    if (asked := (table, rule, kind, get_language())) not in known:
        parts = (part for part in register_type(register).checks if part.id == rule)
        outcomes = (outcome for part in parts for outcome in part.run(table, scope.context))
        known[asked] = {
            each.row: each.message for each in outcomes if isinstance(each, Finding) and each.kind == kind
        }
    said = known[asked]
    return lambda row: said.get(row.row)


def _figures(share: Share) -> dict[str, str]:
    percent = rounded_down(share.have / share.need * 100, 1) if share.need else 100
    return {
        "have": as_text(share.have),
        "need": as_text(share.need),
        "percent": as_text(percent),
        "limit": as_text(share.limit * 100),
    }


def _short_rows(share: Share, rows: Iterable[R], reason: Callable[[R], str]) -> list[Blocker]:
    if share.met:
        return []
    return [Blocker.of(share.register, row, reason(row)) for row in rows if share.short(row.key)]


def sop_fault(sop: Sop) -> str:
    if sop.status == "approved":
        return ""
    return _("Still in review.") if sop.status == "in_review" else _("Not yet approved.")


def _sops_approved(scope: Scope) -> Outcome:
    return every_row("sops", scope.rows("sops"), sop_fault, _("%(good)s of %(all)s SOPs are approved."))


def _critical_positions(scope: Scope) -> list[Position]:
    return [position for position in scope.rows("staffing") if position.critical and position.fte]


def _hired(positions: Sequence[Position], percent: Decimal, summary: str) -> Outcome:
    # A surplus in one position fills no vacancy in another.
    parts = {each.key: (min(each.hired, each.fte), each.fte) for each in positions if each.fte}
    share = Share("staffing", percent / 100, parts)
    reason = _("%(hired)s of %(fte)s FTE hired.")
    blockers = _short_rows(
        share, positions, lambda each: reason % {"hired": as_text(each.hired), "fte": as_text(each.fte)}
    )
    return Outcome(summary % _figures(share), blockers, (share,), positions)


def _critical_fte_hired(scope: Scope) -> Outcome:
    return _hired(
        _critical_positions(scope),
        scope.context.policy.critical_people,
        _("%(have)s of %(need)s critical FTE are hired (%(percent)s%%; %(limit)s%% needed)."),
    )


def _all_fte_hired(scope: Scope) -> Outcome:
    return _hired(
        scope.rows("staffing"),
        scope.context.policy.all_people,
        _("%(have)s of %(need)s FTE are hired (%(percent)s%%; %(limit)s%% needed)."),
    )


def _crews_complete(scope: Scope) -> Outcome:
    return every_row(
        "staffing",
        _critical_positions(scope),
        lambda position: "" if position.hired > 0 else _("This crew has nobody in this critical position."),
        _("%(good)s of %(all)s critical positions on crews have someone."),
    )


def _training_planned(scope: Scope) -> Outcome:
    covered = {identity(course.position) for course in scope.context.registers["training"]}
    blockers = [
        Blocker.of("staffing", position, _("The training register has no row for this position."))
        for position in _critical_positions(scope)
        if identity(position.position) not in covered
    ]
    return Outcome(_("Some critical positions have no training.") if blockers else "", blockers)


def _competency_share(courses: Sequence[Training], fte: Mapping[str, Decimal], percent: Decimal) -> Share:
    needs = ((course, fte[identity(course.position)]) for course in courses)
    parts = {course.key: (min(course.trained, need), need) for course, need in needs}
    return Share("training", percent / 100, parts, identity(courses[0].competency))


def _critical_fte_trained(scope: Scope) -> Outcome:
    fte: dict[str, Decimal] = defaultdict(Decimal)
    for position in _critical_positions(scope):
        fte[identity(position.position)] += position.fte or 0
    competencies: dict[str, list[Training]] = defaultdict(list)
    for course in scope.rows("training"):
        if course.critical and identity(course.position) in fte:
            competencies[identity(course.competency)].append(course)

    def reason(course: Training) -> str:
        figures = {"trained": as_text(course.trained), "fte": as_text(fte[identity(course.position)])}
        return _("%(trained)s of %(fte)s critical FTE trained.") % figures

    percent = scope.context.policy.critical_people
    shares = tuple(_competency_share(courses, fte, percent) for courses in competencies.values())
    blockers = [each for share in shares for each in _short_rows(share, competencies[share.name], reason)]
    summary = _("%(good)s of %(all)s critical competencies have %(limit)s%% of their FTE trained.") % {
        "good": sum(share.met for share in shares),
        "all": len(shares),
        "limit": as_text(percent),
    }
    return Outcome(summary, blockers, shares, [each for courses in competencies.values() for each in courses])


def _a_critical_items_have(
    register: str, covers: Callable[[Any], str | None], wording: Callable[[], tuple[str, str]]
) -> Requirement:
    def judge(scope: Scope) -> Outcome:
        reason, summary = wording()
        covered = {covers(row) for row in scope.context.registers[register]}
        items = [item for item in scope.rows("equipment") if item.criticality == "A"]
        return every_row("equipment", items, lambda item: "" if item.key in covered else reason, summary)

    return Requirement(("equipment", register), judge, {"equipment": lambda item: item.key, register: covers})


def _locations_sound(scope: Scope) -> Outcome:
    return every_row(
        "locations",
        scope.rows("locations"),
        _findings(scope, "locations", "G-AM-3", "defect"),
        _("%(good)s of %(all)s functional locations are sound."),
    )


def _equipment_placed(scope: Scope) -> Outcome:
    return every_row(
        "equipment",
        scope.rows("equipment"),
        _findings(scope, "equipment", "G-AM-3", "defect"),
        _("%(good)s of %(all)s items have their place in the hierarchy."),
    )


def _critical_spares_on_site(scope: Scope) -> Outcome:
    reason = _("%(on_site)s of %(quantity)s on site.")
    return every_row(
        "spares",
        [spare for spare in scope.rows("spares") if spare.critical],
        lambda spare: (
            reason % {"on_site": spare.on_site, "quantity": spare.on_site + spare.shortfall}
            if spare.shortfall
            else ""
        ),
        _("%(good)s of %(all)s critical spares are on site."),
    )


def _permits_in_force(scope: Scope) -> Outcome:
    def fault(permit: Permit) -> str:
        if permit.status == "approved":
            expired = permit.expired(scope.context.today)
            return _("Expired on %(day)s.") % {"day": permit.expiry} if expired else ""
        states = {"at_risk": _("At risk."), "not_applied": _("Not applied for.")}
        state = states.get(permit.status, _("Pending."))
        if permit.expected_approval is None:
            return state
        return _("%(state)s Approval is expected on %(day)s.") % {
            "state": state,
            "day": permit.expected_approval,
        }

    summary = _("%(good)s of %(all)s permits are approved and in date.")
    return every_row("permits", scope.rows("permits"), fault, summary)


def _safety_actions_closed(scope: Scope) -> Outcome:
    reason = _("Safety-critical and open: %(action)s")
    return every_row(
        "hazop_actions",
        [action for action in scope.rows("hazop_actions") if action.safety_critical],
        lambda action: (
            "" if action.status == "closed" else reason % {"action": action.action or action.label}
        ),
        _("%(good)s of %(all)s safety-critical HAZOP actions are closed."),
    )


def _no_alarm(register: str, rule: str, summary: Callable[[], str]) -> Requirement:
    def judge(scope: Scope) -> Outcome:
        return every_row(register, scope.rows(register), _findings(scope, register, rule, "alarm"), summary())

    return Requirement((register,), judge)


def _contracts_executed(scope: Scope) -> Outcome:
    contracts = scope.rows("contracts")
    parts = {each.key: (ONE if each.status == "executed" else ZERO, ONE) for each in contracts}
    share = Share("contracts", scope.context.policy.contracts_executed / 100, parts)
    summary = _("%(have)s of %(need)s contracts are executed (%(percent)s%%; %(limit)s%% needed).")
    blockers = _short_rows(share, contracts, lambda each: _("Not yet executed."))
    return Outcome(summary % _figures(share), blockers, (share,), contracts)


def _on_schedule(scope: Scope) -> Outcome:
    floor = scope.context.policy.index_floor
    parts = {each.key: (each.bcwp or ZERO, each.bcws or ZERO) for each in scope.rows("evm")}
    if not parts:
        return Outcome(_("No WBS element is needed yet."), ())
    share = Share("evm", floor, parts)
    spi = performance_index(share.have, share.need)
    if spi is None:
        summary = _("There is no SPI, because no value is planned yet.")
    else:
        figures = {"spi": rounded_down(spi, 3), "floor": floor}
        summary = _("SPI is %(spi)s (%(floor)s needed).") % figures
    whole = Blocker("evm", "", None, str(register_type("evm").title), summary)
    return Outcome(summary, () if spi is not None and share.met else (whole,), (share,), scope.rows("evm"))


def _no_open_a_item(scope: Scope) -> Outcome:
    """Whatever its `needed_by`, since A means before start-up."""
    items = [item for item in replace(scope, horizon=None).rows("punch") if item.category == "A"]
    reasons = {False: _("An open A item: %(what)s"), True: _("Cleared, and not yet verified: %(what)s")}
    return every_row(
        "punch",
        items,
        lambda item: reasons[bool(item.cleared_by)] % {"what": item.description} if item.is_open else "",
        _("%(good)s of %(all)s A punch items are verified."),
    )


def _critical_items_verified(scope: Scope) -> Outcome:
    reasons = {False: _("Critical and open: %(what)s"), True: _("Done, and not yet verified: %(what)s")}
    return every_row(
        "checklist",
        [item for item in scope.rows("checklist") if item.priority == "critical"],
        lambda item: reasons[item.status == "done"] % {"what": item.item} if item.is_open else "",
        _("%(good)s of %(all)s critical checklist items are verified."),
    )


SOPS_APPROVED = Requirement(("sops",), _sops_approved)
CRITICAL_FTE_HIRED = Requirement(("staffing",), _critical_fte_hired)
ALL_FTE_HIRED = Requirement(("staffing",), _all_fte_hired)
CREWS_COMPLETE = Requirement(("staffing",), _crews_complete)
TRAINING_PLANNED = Requirement(
    ("staffing", "training"),
    _training_planned,
    dict.fromkeys(("staffing", "training"), lambda row: identity(row.position)),
)
CRITICAL_FTE_TRAINED = Requirement(
    ("training", "staffing"),
    _critical_fte_trained,
    dict.fromkeys(("training", "staffing"), lambda row: identity(row.position) if row.critical else None),
)
A_ITEMS_ANALYSED = _a_critical_items_have(
    "fmeca",
    lambda mode: identity(mode.equipment_tag),
    lambda: (_("A-critical, with no FMECA row."), _("%(good)s of %(all)s A-critical items have FMECA rows.")),
)
A_ITEMS_PLANNED = _a_critical_items_have(
    "pm_plans",
    lambda plan: identity(plan.equipment_tag) if plan.loaded else None,
    lambda: (
        _("A-critical, with no loaded PM plan."),
        _("%(good)s of %(all)s A-critical items have a loaded PM plan."),
    ),
)
LOCATIONS_SOUND = Requirement(("locations",), _locations_sound)
EQUIPMENT_PLACED = Requirement(
    ("equipment", "locations"),
    _equipment_placed,
    {"equipment": lambda item: identity(item.location), "locations": lambda location: location.key},
)
CRITICAL_SPARES_ON_SITE = Requirement(("spares",), _critical_spares_on_site)
PERMITS_IN_FORCE = Requirement(("permits",), _permits_in_force)
SAFETY_ACTIONS_CLOSED = Requirement(("hazop_actions",), _safety_actions_closed)
NO_PSSR_GAP = _no_alarm("pssr", "G-EXE-3", lambda: _("%(good)s of %(all)s PSSR sections have no gap."))
NO_EXTREME_RISK = _no_alarm("risks", "G-HSE-3", lambda: _("%(bad)s of %(all)s risks are extreme."))
DRILLS_IN_DATE = _no_alarm("drills", "G-HSE-4", lambda: _("%(good)s of %(all)s drills are in date."))
CONTRACTS_EXECUTED = Requirement(("contracts",), _contracts_executed)
NO_CLAUSE_MISSING = _no_alarm("contracts", "G-CC-1", lambda: _("%(good)s of %(all)s have every clause."))
FILINGS_IN_TIME = _no_alarm("filings", "G-CC-2", lambda: _("%(good)s of %(all)s filings have no alarm."))
ON_SCHEDULE = Requirement(("evm",), _on_schedule)
NO_OPEN_A_ITEM = Requirement(("punch",), _no_open_a_item, optional=True)
CRITICAL_ITEMS_VERIFIED = Requirement(("checklist",), _critical_items_verified, optional=True)
