"""The registers that operations keeps."""

from django.utils.translation import gettext_lazy as _

from agents.registers.claims import Claim, Margin
from agents.registers.columns import APPROVED, CRITICAL, DRAFT, STATUS, column
from agents.registers.register_type import RegisterType
from agents.specialists.operations import rules
from agents.specialists.operations.checklist import CHECKLIST
from agents.specialists.operations.rows import Position, Sop, Training
from orprogram.formats.tables import Kind
from orprogram.programs.workstreams import Workstream

_KEEPERS = (Workstream.OPERATIONS,)
_POSITION = "Role; Job title; Job; Cargo; Puesto; Posición"
_DEPARTMENTS = {
    "operations": "operation; ops; operaciones; operación",
    "maintenance": "mantenimiento; mantención",
    "support": "soporte; apoyo",
}


def _headcount(fact: str, where: tuple[str, tuple[str]] | None = None) -> Claim:
    return Claim(fact, sum_of=("fte",), where=where, margin=Margin.HEADCOUNT, rule="G-OPS-1")


STAFFING = RegisterType(
    "staffing",
    _("Staffing"),
    _KEEPERS,
    Position,
    (
        column("position", _("The job."), _POSITION),
        column("department", _("Where it belongs."), "Dept; Departamento; Gerencia", choices=_DEPARTMENTS),
        column("crew", _("The shift crew, if any."), "Shift; Team; Turno; Cuadrilla"),
        column(
            "fte",
            _("The full-time equivalents planned."),
            "FTEs; Headcount; Planned FTE; Dotación",
            Kind.NUMBER,
        ),
        column(
            "hired", _("How many are hired; blank is 0."), "Filled; Contratados", Kind.NUMBER, optional=True
        ),
        column("critical", _("Whether the plant cannot start without it."), CRITICAL, Kind.BOOLEAN),
        column(
            "annual_cost",
            _("The yearly cost of one FTE."),
            "Annual salary; Cost per FTE; Costo anual; Coste anual",
            Kind.NUMBER,
            optional=True,
        ),
    ),
    filled=("position", "department", "fte", "critical"),
    claims=(
        _headcount("workforce.total_fte"),
        *(_headcount(f"workforce.{name}_fte", ("department", (name,))) for name in _DEPARTMENTS),
        Claim("workforce.payroll_annual_estimate", sum_of=("fte", "annual_cost"), margin=Margin.MONEY),
    ),
    confidential=frozenset({"annual_cost"}),
)

TRAINING = RegisterType(
    "training",
    _("Training"),
    _KEEPERS,
    Training,
    (
        column("competency", _("What must be learnt."), "Competence; Skill; Competencia"),
        column("position", _("A position from the staffing register."), _POSITION),
        column("critical", _("Whether the plant cannot start without it."), CRITICAL, Kind.BOOLEAN),
        column(
            "module_id", _("The module that teaches it."), "Module; Training module; Course; Módulo; Curso"
        ),
        column("start_date", _("When the module starts."), "Start; Inicio; Fecha de inicio", Kind.DATE),
        column(
            "end_date",
            _("When it ends."),
            "End; Finish; Fin; Término; Fecha de término; Fecha de fin",
            Kind.DATE,
        ),
        column(
            "trained",
            _("How many people have completed it; blank is 0."),
            "People trained; Capacitados; Entrenados",
            Kind.NUMBER,
            optional=True,
        ),
    ),
    filled=("competency", "position", "critical"),
    checks=(rules.critical_competencies_are_scheduled, rules.critical_positions_are_trained),
)

SOPS = RegisterType(
    "sops",
    _("Standard operating procedures"),
    _KEEPERS,
    Sop,
    (
        column("sop_id", _("The procedure's identifier."), "SOP; SOP no; SOP number; ID; Código"),
        column("title", _("Its title."), "Name; Procedure; Título; Nombre; Procedimiento", optional=True),
        column(
            "pid_references",
            _("The P&IDs that it refers to."),
            "P&ID; P&IDs; P&ID references; P&ID refs; Referencias P&ID; Planos",
            Kind.LIST,
        ),
        column(
            "equipment_tags", _("Tags from the equipment register."), "Tags; Equipment; Equipos", Kind.LIST
        ),
        column(
            "safety_interlocks",
            _("The interlocks that apply."),
            "Interlocks; Enclavamientos; Enclavamientos de seguridad",
            Kind.LIST,
        ),
        column(
            "emergency_actions",
            _("What to do in an emergency."),
            "Emergency response; Acciones de emergencia",
            Kind.LIST,
        ),
        column(
            "training_module",
            _("Modules from the training register."),
            "Module; Training modules; Módulo; Módulo de capacitación",
            Kind.LIST,
            optional=True,
        ),
        column(
            "review_cycle",
            _("The months between reviews."),
            "Review months; Review interval; Ciclo de revisión",
            Kind.INTEGER,
            optional=True,
            words={"annual": 12, "yearly": 12, "anual": 12},
        ),
        column(
            "status",
            _("How far it has come."),
            STATUS,
            optional=True,
            choices={"draft": DRAFT, "in_review": "under review; en revisión", "approved": APPROVED},
        ),
    ),
    filled=("sop_id", "status"),
    checks=(rules.sops_are_complete, rules.sop_tags_exist, rules.sop_modules_exist),
)

REGISTERS = (STAFFING, TRAINING, SOPS, CHECKLIST)
