"""The rules of asset management's registers."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from django.utils.translation import gettext as _

from agents.registers.context import COMMISSIONING_START, Context
from agents.registers.failure_modes import pair_key, pair_text
from agents.registers.findings import Finding, alarm, defect, warning
from agents.registers.rules import CROSS, needs, rule
from agents.registers.table import Table, identity
from agents.specialists.asset_management.rows import RATINGS, Equipment, FmecaRow, Location, PmPlan, Spare
from orprogram.programs.policy import Policy

# The length of SAP PM's functional location label.
LONGEST_CODE = 40

_SERIAL = re.compile(r"(\D*)([0-9]{1,18})")


@rule("G-AM-3")
def location_codes_are_unique_and_short(locations: Table[Location], context: Context) -> Iterator[Finding]:
    for location, first in locations.repeats:
        message = _("%(code)s is already on row %(row)s. Give each location its own code.")
        yield defect(location, "code", message % {"code": location.code, "row": first.row})
    for location in locations:
        if len(location.code) > LONGEST_CODE:
            sizes = {"length": len(location.code), "limit": LONGEST_CODE}
            message = _("The code has %(length)s characters. Shorten it to %(limit)s or fewer.")
            yield defect(
                location, "code", message % sizes, expected=_("at most %(limit)s characters") % sizes
            )


@rule("G-AM-3")
def locations_form_a_shallow_tree(locations: Table[Location], context: Context) -> Iterator[Finding]:
    if "code" in locations.missing:
        return
    levels, looped = _levels(locations)
    limit = context.policy.location_levels
    for location in locations:
        parent = identity(location.parent)
        if not parent:
            continue
        details = {"parent": location.parent, "level": levels.get(parent, 0) + 1, "limit": limit}
        if parent not in locations.by_key:
            message = _("No row has the code %(parent)s. Correct the parent, or add that location.")
        elif location.row in looped:
            message = _("The parents of %(parent)s lead back to this location. Change one to end the loop.")
        elif levels.get(parent, 0) >= limit:
            message = _("This location is at level %(level)s, and the limit is %(limit)s. Move it higher.")
        else:
            continue
        yield defect(location, "parent", message % details)


def _levels(locations: Table[Location]) -> tuple[dict[str, int], set[int]]:
    """The level of each code that leads to a root, and the rows that are part of a loop."""
    levels = {"": 0}
    looped: set[int] = set()
    seen: set[str] = set()
    for code in locations.by_key:
        path = []
        while code in locations.by_key and code not in seen:
            seen.add(code)
            path.append(code)
            code = identity(locations.by_key[code].parent)
        if code in levels:
            levels.update((step, level) for level, step in enumerate(reversed(path), levels[code] + 1))
        elif code in path:
            looped.update(locations.by_key[step].row for step in path[path.index(code) :])
    return levels, looped


@rule("G-AM-3")
def equipment_is_listed_once(equipment: Table[Equipment], context: Context) -> Iterator[Finding]:
    for item, first in equipment.repeats:
        message = _("%(tag)s is already on row %(row)s. Give each item its own tag.")
        yield defect(item, "tag", message % {"tag": item.tag, "row": first.row})
    numbered: dict[str, Equipment] = {}
    for item in equipment:
        if item.number and (first := numbered.setdefault(identity(item.number), item)) is not item:
            message = _("%(number)s is already on row %(row)s. Give each item its own number.")
            yield defect(item, "number", message % {"number": item.number, "row": first.row})


@rule("G-AM-3")
def equipment_numbers_have_no_gaps(equipment: Table[Equipment], context: Context) -> Iterator[Finding]:
    serials: dict[tuple[str, int], Equipment] = {}
    for item in equipment:
        if parts := _SERIAL.fullmatch(identity(item.number)):
            serials.setdefault((parts[1], int(parts[2])), item)
    for before, after in pairwise(sorted(serials)):
        if before[0] == after[0] and after[1] > before[1] + 1:
            message = _("The numbers jump from %(before)s to %(after)s. Check that no item is left out.")
            numbers = {"before": serials[before].number, "after": serials[after].number}
            yield warning(serials[after], "number", message % numbers)


@rule("G-AM-3")
def equipment_has_a_location(equipment: Table[Equipment], context: Context) -> Iterator[Finding]:
    message = _("Enter the functional location where this item is installed.")
    for item in equipment:
        yield from needs(item, ["location"], message)


@rule("G-AM-3", registers={"locations": ("code",)})
def equipment_locations_exist(equipment: Table[Equipment], context: Context) -> Iterator[Finding]:
    known = context.registers["locations"].by_key
    message = _("%(location)s is not in the locations register. Correct it, or add it there first.")
    for item in equipment:
        if item.location and identity(item.location) not in known:
            yield defect(item, "location", message % {"location": item.location})


@rule("G-AM-1")
def failure_modes_are_approved(rows: Table[FmecaRow | PmPlan], context: Context) -> Iterator[Finding]:
    approved = context.failure_modes
    expected = _("an approved mechanism and cause")
    unknown = _("“%(pair)s” is not in the FM table. Choose an approved mechanism and cause.")
    blank = _("Enter both a mechanism and a cause, as a pair from the FM table.")

    @cache
    def fault_of(mechanism: str, cause: str) -> tuple[str, str, str, tuple[str, ...]] | None:
        if approved.find(mechanism, cause):
            return None
        pair = pair_text(mechanism, cause)
        column = "cause" if approved.has_mechanism(mechanism) else "mechanism"
        message = unknown % {"pair": pair} if mechanism and cause else blank
        return column, message, pair, tuple(map(str, approved.nearest(mechanism, cause)))

    for row in rows:
        if row.readable("mechanism", "cause") and (fault := fault_of(row.mechanism, row.cause)):
            column, message, pair, suggestions = fault
            yield defect(row, column, message, found=pair, expected=expected, suggestions=suggestions)


@rule(CROSS, registers={"equipment": ("tag",)})
def tags_are_in_the_equipment_list(rows: Table[FmecaRow | PmPlan], context: Context) -> Iterator[Finding]:
    known = context.registers["equipment"].by_key
    message = _("%(tag)s is not in the equipment register. Correct the tag, or add it there first.")
    for row in rows:
        if row.equipment_tag and identity(row.equipment_tag) not in known:
            yield defect(row, "equipment_tag", message % {"tag": row.equipment_tag})


@rule(CROSS)
def fmeca_rows_name_what_fails(rows: Table[FmecaRow], context: Context) -> Iterator[Finding]:
    for row in rows:
        if row.blank("equipment_tag") and row.blank("component"):
            yield defect(row, "equipment_tag", _("Enter the tag or the component that fails."))


@rule(CROSS)
def plans_name_their_equipment(plans: Table[PmPlan], context: Context) -> Iterator[Finding]:
    message = _("Enter the tag of the equipment that this plan maintains.")
    for plan in plans:
        yield from needs(plan, ["equipment_tag"], message)


@rule("G-AM-4")
def rpn_is_the_product_of_the_ratings(rows: Table[FmecaRow], context: Context) -> Iterator[Finding]:
    scale = _("a whole number from 1 to 10")
    off_scale = _("Rate the %(column)s with a whole number from 1 to 10.")
    wrong = _("RPN should be %(severity)s × %(occurrence)s × %(detection)s = %(rpn)s.")
    for row in rows:
        rpn = row.computed_rpn
        if rpn is not None and rpn == row.rpn:
            continue
        ratings = {"severity": row.severity, "occurrence": row.occurrence, "detection": row.detection}
        for column, rating in ratings.items():
            if rating not in RATINGS:
                yield defect(row, column, off_scale % {"column": column}, expected=scale)
        if rpn is not None:
            yield defect(row, "rpn", wrong % {**ratings, "rpn": rpn}, expected=str(rpn))
        elif "rpn" in row.bad:
            yield defect(row, "rpn", _("Enter the product of the three ratings, or leave the RPN blank."))


def is_serious(row: FmecaRow, policy: Policy) -> bool:
    """Enough to call for a critical spare."""
    severity = row.severity or 0
    return (row.computed_rpn or 0) > policy.spare_rpn or (
        severity in RATINGS and severity >= policy.spare_severity
    )


@rule(
    "G-AM-2",
    registers={"fmeca": ("equipment_tag", "mechanism", "cause", "severity", "occurrence", "detection")},
)
def critical_spares_trace_to_a_serious_failure(spares: Table[Spare], context: Context) -> Iterator[Finding]:
    policy = context.policy
    serious = {
        (identity(row.equipment_tag), pair_key(row.mechanism, row.cause))
        for row in context.registers["fmeca"]
        if row.equipment_tag and is_serious(row, policy)
    }
    expected = _("an FMECA row with an RPN over %(rpn)s or a severity of %(severity)s or more") % {
        "rpn": policy.spare_rpn,
        "severity": policy.spare_severity,
    }
    for spare in spares:
        if not spare.critical or not spare.readable("equipment_tag", "mechanism", "cause"):
            continue
        if (identity(spare.equipment_tag), pair_key(spare.mechanism, spare.cause)) in serious:
            continue
        if spare.justification:
            report, message = warning, _("This critical spare rests on its justification, not on %(row)s.")
        else:
            report = defect
            message = _(
                "Give this critical spare the tag, mechanism and cause of %(row)s, or a justification."
            )
        found = " / ".join(filter(None, (spare.equipment_tag, spare.mechanism, spare.cause)))
        field = "mechanism" if spare.equipment_tag else "equipment_tag"
        yield report(spare, field, message % {"row": expected}, found=found, expected=expected)


def _awaited(spares: Table[Spare]) -> Iterator[Spare]:
    return (
        each for each in spares if each.critical and each.shortfall and each.readable("quantity", "on_site")
    )


@rule("G-AM-5")
def awaited_spares_have_a_lead_time(spares: Table[Spare], context: Context) -> Iterator[Finding]:
    message = _("This critical spare is not fully on site. Enter its lead time in days.")
    for spare in _awaited(spares):
        yield from needs(spare, ["lead_time_days"], message)


@rule("G-AM-5", dates=(COMMISSIONING_START,))
def critical_spares_arrive_before_commissioning(spares: Table[Spare], context: Context) -> Iterator[Finding]:
    start = context.day(COMMISSIONING_START)
    for spare in _awaited(spares):
        if start is None or spare.lead_time_days is None or not spare.readable("order_date"):
            continue
        ordered = spare.order_date or context.today
        available = (start - ordered).days
        if spare.lead_time_days > available:
            if spare.order_date:
                message = _(
                    "%(part)s, ordered on %(ordered)s with a lead time of %(days)s days, arrives after "
                    "commissioning starts on %(start)s. Expedite it or find another source."
                )
            else:
                message = _(
                    "%(part)s is not ordered, and with a lead time of %(days)s days would arrive after "
                    "commissioning starts on %(start)s. Order it now and expedite it."
                )
            details = {"part": spare.label, "ordered": ordered, "days": spare.lead_time_days, "start": start}
            expected = _("at most %(days)s days") % {"days": max(available, 0)}
            yield alarm(spare, "lead_time_days", message % details, expected=expected)
