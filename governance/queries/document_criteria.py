"""What document control tells a gate."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from agents.readiness.plant import Area, plant_of
from agents.registers.table import Row
from governance.gates.parts import Source
from governance.gates.review import CriterionResult, Obstacle
from governance.queries.records import Records
from orprogram.programs.models import Gate

DOCUMENTS = gettext_noop("Documents")
PROCESS_SAFETY = "Process safety"


def _vendors(gate: Gate, records: Records) -> tuple[str, bool]:
    """In words, and whether too few are in."""
    whole, areas = records.handover(max(gate.target_date, records.today))
    short = [
        f"{each.plant_area or '—'}: {each.due_and_in}/{each.due}"
        for each in areas
        if each.due_and_in < each.due
    ]
    cancelled = records.vendor_documents_cancelled
    sentences = [
        whole.due
        and _("%(in)d of %(due)d vendor documents due by the gate are in.")
        % {"in": whole.due_and_in, "due": whole.due},
        short and _("Incomplete areas: %(areas)s.") % {"areas": ", ".join(short)},
        cancelled and _("Vendor documents cancelled: %(count)d.") % {"count": cancelled},
    ]
    is_short = whole.due_and_in * 100 < records.policy.vendor_documents_in * whole.due
    return " ".join(str(each) for each in sentences if each), is_short


def documents(gate: Gate, records: Records) -> CriterionResult:
    program, policy, state = records.program, records.policy, records.currency
    register, vendors = (reverse(name, args=[program.code]) for name in ("documents", "handover"))
    current = _("%(current)d of %(total)d documents are within their review dates.") % {
        "current": state.current,
        "total": state.total,
    }
    owed, too_few = _vendors(gate, records)
    obstacles = [Obstacle(label=_("Vendor documents"), reason=owed, url=vendors)] if too_few else []
    if state.current * 100 < policy.documents_current * state.total:
        obstacles.append(Obstacle(label=_(DOCUMENTS), reason=current, url=f"{register}?review=overdue"))
    return CriterionResult(
        name=DOCUMENTS,
        title=_(DOCUMENTS),
        mandatory=gate.code == "G4",
        met_when=_(
            "%(vendor)s%% of the vendor documents due are in, and %(current)s%% of documents are current"
        )
        % {"vendor": policy.vendor_documents_in, "current": policy.documents_current},
        evidence=f"{owed} {current}".strip(),
        obstacles=tuple(obstacles),
        sources=(
            Source(label=_("Document register"), url=register),
            *([Source(label=_("Handover by area"), url=vendors)] if owed else []),
        ),
    )


def with_overdue_changes(result: CriterionResult, records: Records, area: Area | None) -> CriterionResult:
    """Process safety also asks that no temporary change has outstayed its time. That cannot be waived."""
    if result.name != PROCESS_SAFETY:
        return result
    overdue = [
        Obstacle(
            label=str(each),
            reason=_("This temporary change expired on %(day)s.") % {"day": each.expires_on},
            url=each.get_absolute_url(),
        )
        for each in records.overdue_changes
        if area is None or plant_of(records.snapshot.context).counts(Row(row=0, area=each.plant_area), area)
    ]
    said = [_("Temporary changes overdue: %(count)d.") % {"count": len(overdue)}] if overdue else []
    return result.model_copy(
        update={
            "met_when": _("%(others)s; no temporary change is overdue") % {"others": result.met_when},
            "evidence": " ".join([result.evidence, *said]),
            "obstacles": (*result.obstacles, *overdue),
        }
    )
