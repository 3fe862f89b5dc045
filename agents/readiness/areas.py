"""What an area needs of its own before it starts up, beyond the gate's criteria. None of it can be waived."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.readiness import requirements as asks
from agents.readiness.criteria import CRITERIA, Criterion
from agents.readiness.judging import Blocker, Outcome, Requirement, Scope
from agents.registers.catalogue import register_type
from agents.registers.table import identity
from agents.specialists.execution.rows import PSSR_SECTIONS, PssrSection
from agents.specialists.execution.systems import System, prerequisites
from orprogram.programs.workstreams import Workstream


def _whole(register: str, reason: str) -> Blocker:
    return Blocker(register, "", None, str(register_type(register).title), reason)


def _own_pssr(scope: Scope) -> Outcome:
    """Whatever their `needed_by`: no section of a pre-startup review can come after start-up."""
    own = scope.own_rows("pssr")
    sections = {identity(row.section) for row in own}
    reason = gettext("A gap: %(action)s")

    def fault(section: PssrSection) -> str:
        return "" if section.status in ("PASS", "NA") else reason % {"action": section.action}

    if not sections >= set(map(identity, PSSR_SECTIONS)):
        lacking = gettext("This area has no PSSR of its own. Add its seven sections, with its name as area.")
        return Outcome(lacking, [_whole("pssr", lacking)])
    return asks.every_row("pssr", own, fault, gettext("%(good)s of its %(all)s PSSR sections have no gap."))


def _own_sops(scope: Scope) -> Outcome:
    if not (own := [row for row in scope.own_rows("sops") if scope.counts("sops", row)]):
        lacking = gettext("No SOP belongs to this area. Give its SOPs their area, or tags that lie in it.")
        return Outcome(lacking, [_whole("sops", lacking)])
    return asks.every_row("sops", own, asks.sop_fault, gettext("%(good)s of its %(all)s SOPs are approved."))


def _has_a_checklist(scope: Scope) -> Outcome:
    lacking = gettext("No checklist item belongs to this area. Apply the starter checklist, or add your own.")
    return (
        Outcome("", ()) if scope.own_rows("checklist") else Outcome(lacking, [_whole("checklist", lacking)])
    )


def _own_systems(scope: Scope) -> Outcome:
    if not (own := scope.own_rows("systems")):
        lacking = gettext("No system belongs to this area.")
        return Outcome(lacking, [_whole("systems", lacking)])
    reason = gettext("Not mechanically complete.")
    return asks.every_row(
        "systems",
        own,
        lambda system: "" if system.reached else reason,
        gettext("%(good)s of its %(all)s systems are mechanically complete."),
    )


def systems_needed(scope: Scope) -> list[System]:
    """Those in other areas that the area's own need first, directly or not."""
    table, own = scope.context.registers["systems"], scope.own_rows("systems")
    needed = {each.key for system in own for each in prerequisites(system, table)} - {
        each.key for each in own
    }
    return [system for system in table if system.key in needed]


def _needed_systems_run(scope: Scope) -> Outcome:
    if not (needed := systems_needed(scope)):
        return Outcome(gettext("It needs no system of another area."), ())
    reason = gettext("Needed first, from %(area)s, and not commissioned.")
    return asks.every_row(
        "systems",
        needed,
        lambda system: "" if system.is_commissioned else reason % {"area": system.area},
        gettext("%(good)s of the %(all)s systems that it needs from other areas are commissioned."),
    )


def _needed_systems_are_clear(scope: Scope) -> Outcome:
    needed = {system.key for system in systems_needed(scope)}
    items = [
        item
        for item in scope.context.registers["punch"]
        if item.category == "A" and identity(item.system) in needed
    ]
    reason = gettext("An open A item on %(system)s, which is needed first.")
    blockers = [Blocker.of("punch", item, reason % {"system": item.system}) for item in items if item.is_open]
    summary = gettext("Open A items on those: %(count)d.") % {"count": len(blockers)}
    return Outcome(summary if blockers else "", blockers, counted=items)


OWN_CRITERIA = (
    Criterion(
        "Own PSSR",
        _("Its own PSSR"),
        _("The area has its seven PSSR sections, and none is a GAP"),
        mandatory=True,
        workstreams=(Workstream.EXECUTION,),
        requirements=(Requirement(("pssr",), _own_pssr),),
        alarms=("G-EXE-3",),
    ),
    Criterion(
        "Own SOPs",
        _("Its own SOPs"),
        _("The area has SOPs, and each is approved"),
        mandatory=True,
        workstreams=(Workstream.OPERATIONS,),
        requirements=(Requirement(("sops",), _own_sops),),
    ),
    Criterion(
        "Punch list",
        _("Punch list"),
        _("Every A item is cleared and verified"),
        mandatory=True,
        workstreams=(Workstream.EXECUTION,),
        requirements=(Requirement(("punch",), asks.NO_OPEN_A_ITEM.judge),),
        alarms=("PUNCH",),
    ),
    Criterion(
        "Own checklist",
        _("Checklist"),
        _("The area has a checklist, and every critical item is verified"),
        mandatory=True,
        workstreams=(Workstream.OPERATIONS,),
        requirements=(
            Requirement(("checklist",), _has_a_checklist),
            Requirement(("checklist",), asks.CRITICAL_ITEMS_VERIFIED.judge),
        ),
    ),
    Criterion(
        "Systems",
        _("Systems"),
        _(
            "Its systems are mechanically complete, and those that they need from other areas are "
            "commissioned and have no open A item"
        ),
        mandatory=True,
        workstreams=(Workstream.EXECUTION,),
        requirements=(
            Requirement(("systems",), _own_systems),
            Requirement(("systems",), _needed_systems_run),
            Requirement(("punch", "systems"), _needed_systems_are_clear, optional=True),
        ),
    ),
)

# The gate's checklist criterion is left out, since the area's own asks the same and more.
SHARED_CRITERIA = tuple(each for each in CRITERIA if each.name != "Checklist")
