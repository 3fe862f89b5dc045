"""The readiness checklist: the small things that are no deliverable, and that start-up needs all the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.registers.columns import OWNER, STATUS, VERIFIED_ON, column
from agents.registers.context import Context
from agents.registers.findings import Finding, defect
from agents.registers.register_type import RegisterType
from agents.registers.rules import needs, rule
from agents.registers.table import Row, Table
from orprogram.programs.workstreams import Workstream

RULE = "CHECKLIST"


@dataclass(slots=True, kw_only=True)
class ChecklistItem(Row):
    key_columns = ("number",)

    number: str = ""
    workstream: str = ""
    topic: str = ""
    item: str = ""
    priority: str = ""
    owner: str = ""
    status: str = ""
    """Blank is open. Done awaits its verifier."""
    expected_evidence: str = ""
    evidence: str = ""
    verifier: str = ""
    done_by: str = ""
    verified_on: date | None = None

    @property
    def is_open(self) -> bool:
        return self.status not in ("verified", "not_applicable")


@rule(RULE)
def closed_items_are_proven(items: Table[ChecklistItem], context: Context) -> Iterator[Finding]:
    for item in items:
        if item.is_open:
            continue
        asked = gettext("Name what shows that it is done.")
        if item.status == "not_applicable":
            asked = gettext("Say here why it does not apply.")
        yield from needs(item, ["evidence"], asked)
        yield from needs(item, ["verifier"], gettext("Say who confirmed it."))
        if context.is_one_person(item.done_by or item.owner, item.verifier):
            message = gettext(
                "Whoever did an item cannot verify it. Name its verifier, or who did it in done_by."
            )
            yield defect(item, "verifier", message, expected=gettext("a second person"))


CHECKLIST = RegisterType(
    "checklist",
    _("Readiness checklist"),
    (Workstream.OPERATIONS,),
    ChecklistItem,
    (
        column("number", _("The item's number, unique in the whole plant."), "No; Item no; Id; Ref; Número"),
        column(
            "workstream",
            _("Whose work it is."),
            "Stream; Function; Frente de trabajo",
            choices={
                Workstream.OPERATIONS.value: "OPS; agent-operations; Operaciones",
                Workstream.ASSET_MANAGEMENT.value: "AM; agent-asset-management; Maintenance; Activos",
                Workstream.HSE.value: "agent-hse; Safety; SSMA",
                Workstream.CONTRACTS.value: "CC; agent-contracts-compliance; Contracts; "
                "Contracts and compliance; Contratos",
                Workstream.EXECUTION.value: "EXE; agent-execution; Ejecución",
                Workstream.GOVERNANCE.value: "GOV; Gobernanza",
            },
        ),
        column("topic", _("What it is about, such as lubrication."), "Subject; Tema", optional=True),
        column("item", _("What must be in place."), "Description; Requirement; Descripción; Requisito"),
        column(
            "priority",
            _("A critical item holds its area's start-up."),
            "Criticality; Prioridad",
            choices={
                "critical": "crítica; crítico",
                "high": "alta; alto",
                "medium": "normal; media; medio",
                "low": "baja; bajo",
            },
        ),
        column("owner", _("Who sees to it: a member's name or email, or anyone else."), OWNER),
        column(
            "status",
            _("Blank is open. An item that is done awaits its verifier."),
            STATUS,
            choices={
                "open": "not started; abierto; abierta; pendiente",
                "in_progress": "started; en curso",
                "done": "complete; completed; closed; hecho; hecha; terminado; terminada; cerrado; cerrada",
                "verified": "verificado; verificada",
                "not_applicable": "no aplica",
            },
        ),
        column(
            "expected_evidence",
            _("What its verifier will ask to see."),
            "Evidence required; Required evidence; Evidencia requerida",
            optional=True,
        ),
        column(
            "evidence",
            _("What shows that it is done, or why it does not apply."),
            "Proof; Evidencia; Respaldo",
            optional=True,
        ),
        column("verifier", _("Who confirms it."), "Verified by; Verificador; Verificado por", optional=True),
        column("done_by", _("Who did it, if not its owner."), "Completed by; Realizado por", optional=True),
        VERIFIED_ON,
    ),
    filled=("number", "workstream", "item", "priority"),
    checks=(closed_items_are_proven,),
    optional=True,
)
