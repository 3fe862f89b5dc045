"""The registers that execution keeps."""

from django.utils.translation import gettext_lazy as _

from agents.registers.claims import Claim, Margin
from agents.registers.columns import DEADLINE, DESCRIPTION, JUSTIFICATION, OWNER, STATUS, column
from agents.registers.register_type import RegisterType
from agents.specialists.execution import rules
from agents.specialists.execution.punch import PUNCH
from agents.specialists.execution.rows import PSSR_SECTIONS, OpexLine, PssrSection, WbsElement
from agents.specialists.execution.systems import SYSTEMS
from orprogram.formats.tables import Kind
from orprogram.programs.workstreams import Workstream

_KEEPERS = (Workstream.EXECUTION,)
_SECTION_NAMES = {
    **{section: section for section in PSSR_SECTIONS},
    "Construcción": "Construction",
    "Análisis de peligros": "Hazard analysis",
    "Análisis de riesgos": "Hazard analysis",
    "Procedimientos": "Procedures",
    "Capacitación": "Training",
    "Entrenamiento": "Training",
    "Sistemas de seguridad": "Safety systems",
    "Mantenimiento": "Maintenance",
    "Mantención": "Maintenance",
    "Environment": "Environmental",
    "Ambiental": "Environmental",
    "Medio ambiente": "Environmental",
}

EVM = RegisterType(
    "evm",
    _("Earned value"),
    _KEEPERS,
    WbsElement,
    (
        column("wbs", _("The WBS code, as text: 1.10 is not 1.1."), "WBS code; WBS element; EDT"),
        column("description", _("What the element covers."), DESCRIPTION, optional=True),
        column(
            "bac",
            _("The budget at completion."),
            "Budget; Budget at completion; Presupuesto",
            Kind.NUMBER,
            optional=True,
        ),
        column("bcws", _("The planned value to date."), "PV; Planned value; Valor planificado", Kind.NUMBER),
        column("bcwp", _("The earned value to date."), "EV; Earned value; Valor ganado", Kind.NUMBER),
        column("acwp", _("The actual cost to date."), "AC; Actual cost; Costo real; Coste real", Kind.NUMBER),
        column(
            "spi",
            _("bcwp / bcws; computed if blank."),
            "Schedule performance index",
            Kind.NUMBER,
            optional=True,
        ),
        column(
            "cpi", _("bcwp / acwp; computed if blank."), "Cost performance index", Kind.NUMBER, optional=True
        ),
        column(
            "explanation",
            _("Why earned value is far from planned."),
            "Variance explanation; Comment; Comments; Explicación; Comentario; Comentarios",
            optional=True,
        ),
    ),
    filled=("wbs",),
    checks=(
        rules.earned_value_adds_up,
        rules.no_element_is_counted_twice,
        rules.large_variances_are_explained,
        rules.the_program_is_on_schedule,
    ),
    claims=(
        Claim("financials.or_budget", sum_of=("bac",), margin=Margin.MONEY, unless=rules.summary_rows),
        Claim(
            "schedule.current_spi",
            sum_of=("bcwp",),
            over="bcws",
            margin=Margin.INDEX,
            progress=True,
            unless=rules.summary_rows,
        ),
    ),
)

OPEX = RegisterType(
    "opex",
    _("OPEX"),
    _KEEPERS,
    OpexLine,
    (
        column("category", _("The kind of cost."), "Cost category; Item; Categoría; Partida; Concepto"),
        column("amount", _("The cost in year one."), "Cost; Annual cost; Monto; Importe; Costo", Kind.NUMBER),
        column(
            "fact",
            _("The full key of a fact that the amount should agree with."),
            "Fact key; Source fact; Hecho; Dato",
            optional=True,
        ),
        column("justification", _("Why the amount or the total differs."), JUSTIFICATION, optional=True),
    ),
    filled=("category", "amount"),
    checks=(rules.opex_lines_agree_with_their_facts,),
    claims=(
        Claim(
            "financials.year1_opex_estimate",
            sum_of=("amount",),
            margin=Margin.MONEY,
            rule="G-EXE-2",
            excused_by="justification",
        ),
    ),
    fact_column="fact",
    confidential=frozenset({"amount"}),
)

PSSR = RegisterType(
    "pssr",
    _("Pre-startup safety review"),
    _KEEPERS,
    PssrSection,
    (
        column(
            "section",
            _(
                "Each area needs Construction, Hazard analysis, Procedures, Training, Safety systems, "
                "Maintenance and Environmental."
            ),
            "PSSR section; Sección",
            words=_SECTION_NAMES,
        ),
        column(
            "status",
            _("The outcome of the review."),
            f"{STATUS}; Result; Resultado",
            choices={
                "PASS": "passed; cumple; conforme; aprobado",
                "GAP": "brecha; no cumple",
                "NA": "not applicable; no aplica",
            },
            words={"N/A": "NA", "NA": "NA"},
        ),
        column("action", _("What will close a gap."), "Corrective action; Acción; Acción correctiva"),
        column("owner", _("Who closes it."), OWNER),
        column("deadline", _("By when."), DEADLINE, Kind.DATE),
        column("justification", _("Why the section does not apply."), JUSTIFICATION, optional=True),
    ),
    filled=("section",),
    checks=(rules.every_area_has_the_seven_sections, rules.every_section_is_settled),
    safety_critical=True,
)

REGISTERS = (EVM, OPEX, PSSR, SYSTEMS, PUNCH)
