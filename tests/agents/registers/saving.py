"""The sample registers as people and their spreadsheets would save them."""

import csv
import io
import random
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby

from openpyxl.utils import get_column_letter

from agents.registers.catalogue import register_type
from orprogram.formats.tables import Kind
from tests.agents.registers.support import sample_file
from tests.formats import workbooks


def _pairs(text):
    return dict(pair.strip().split("=") for pair in text.split("|"))


HEADERS = _pairs("""
    action=Acción | action_id=ID acción | acwp=AC | amount=Monto | annual_cost=Costo anual
    | application_date=Fecha de solicitud | authority=Autoridad | bac=Presupuesto | bcwp=EV | bcws=PV
    | category=Categoría | cause=Causa | code=Código | competency=Competencia | component=Componente
    | conditions=Condiciones | consequence=Consecuencia | contract_id=Contrato
    | contract_value=Monto del contrato | controls=Controles | crew=Turno | critical=Crítico
    | criticality=Criticidad | deadline=Fecha de vencimiento | department=Departamento
    | description=Descripción | detection=Detección | drill_date=Fecha del simulacro | effect=Efecto
    | emergency_actions=Acciones de emergencia | end_date=Fecha de término | equipment_tag=Equipo
    | equipment_tags=Equipos | expected_approval=Aprobación esperada | expiry=Vencimiento
    | explanation=Explicación | filing=Trámite | fte=Dotación | hazard=Peligro | hired=Contratados
    | insurance=Seguros | interval_days=Frecuencia (días) | justification=Justificación
    | lead_time_days=Plazo de entrega (días) | likelihood=Probabilidad | loaded=Cargado
    | location=Ubicación técnica | mechanism=Modo de falla | module_id=Módulo | number=Número de equipo
    | occurrence=Ocurrencia | on_site=En bodega | order_date=Fecha de pedido | owner=Responsable
    | owner_agent=Responsable | parent=Ubicación superior | part_number=Número de parte | penalties=Multas
    | permit_name=Permiso | plan_id=Plan | position=Cargo | procedure=Procedimiento | quantity=Cantidad
    | review_cycle=Ciclo de revisión | risk_id=ID riesgo | rpn=NPR | safety_critical=Crítico para la seguridad
    | safety_interlocks=Enclavamientos | scenario=Escenario | scope_of_work=Alcance | score=Puntaje
    | section=Sección | severity=Severidad | start_date=Fecha de inicio | status=Estado
    | submitted=Fecha de presentación | task=Tarea | terms_conditions=Términos y condiciones | title=Título
    | trained=Capacitados | training_module=Módulo de capacitación | unit_cost=Costo unitario
    | vendor=Proveedor | warranty=Garantía | wbs=EDT
    | area=Área | cleared_by=Levantado por | depends_on=Depende de | due_date=Fecha de vencimiento
    | evidence=Evidencia | expected_evidence=Evidencia requerida | item=Requisito | locations=Ubicaciones
    | milestone=Hito | priority=Prioridad | raised_on=Fecha de detección | system=Sistema | topic=Tema
    | verified_by=Verificado por | verified_on=Fecha de verificación | verifier=Verificador
    | workstream=Frente de trabajo | planned_mechanical_completion=Término mecánico plan
    | actual_mechanical_completion=Término mecánico real | planned_energisation=Energización plan
    | actual_energisation=Energización real | planned_commissioning=Comisionamiento plan
    | actual_commissioning=Comisionamiento real | planned_custody_transfer=Traspaso plan
    | actual_custody_transfer=Traspaso real
""")
WORDS = _pairs("""
    yes=Sí | no=No | approved=Aprobado | at_risk=En riesgo | draft=Borrador | open=Abierta | closed=Cerrada
    | pending=Pendiente | executed=Firmado | present=Presente | safety=Seguridad | environmental=Ambiental
    | operations=Operaciones | maintenance=Mantenimiento | submitted=Presentado | PASS=Aprobado
    | FAIL=Rechazado | CONDITIONAL=Condicional | critical=Crítica | high=Alta | medium=Media | low=Baja
    | in_progress=En curso | done=Hecho | verified=Verificado
""")
MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
MONEY = {"amount", "annual_cost", "contract_value", "unit_cost", "bac", "bcws", "bcwp", "acwp"}
AS_ABOVE = {"equipment_tag", "component", "mechanism", "cause", "effect"}

DATES = {
    "cell": lambda day: day,
    "serial": lambda day: str((day - date(1899, 12, 30)).days),
    "dmy": lambda day: f"{day:%d/%m/%Y}",
    "mdy": lambda day: f"{day.month}/{day.day}/{day:%y}",
    "english": lambda day: f"{day:%B} {day.day}, {day.year}",
    "spanish": lambda day: f"{day.day} de {MONTHS.split()[day.month - 1]} de {day.year}",
}
NUMBERS = {
    "cell": lambda number, money: float(number),
    "plain": lambda number, money: str(number),
    "grouped": lambda number, money: f"US$ {number:,.2f}" if money else f"{number:,}",
    "comma": lambda number, money: f"{'$ ' * money}{number:,}".translate(str.maketrans(",.", ".,")),
    "spaced": lambda number, money: f"{number:,}{' €' * money}".translate(str.maketrans(",.", "\xa0,")),
}


@dataclass(frozen=True)
class Way:
    suffix: str
    dates: str = "cell"
    numbers: str = "cell"
    separator: str = ","
    encoding: str = "utf-8"
    line_end: str = "\r\n"
    habits: str = ""

    def __contains__(self, habit):
        return habit in self.habits.split()

    def __str__(self):
        return "-".join([self.suffix, self.dates, self.numbers, *self.habits.split()])


WAYS = [
    Way("csv", "serial", "plain", line_end="\n", habits="notes shuffled as_above"),
    Way("csv", "dmy", "comma", ";", "cp1252", habits="spanish titles totals"),
    Way("csv", "mdy", "grouped", "|", "utf-8-sig", "\r", habits="sep_line blanks shouted"),
    Way("tsv", "english", "grouped", "\t", "utf-16", habits="titles shuffled spanish shouted notes"),
    Way("xlsx", habits="titles merged totals notes spanish cover_sheet"),
    Way("xls", habits="titles blanks shuffled shouted totals as_above"),
    Way("ods", habits="titles blanks shuffled spanish totals notes"),
    Way("ods", "spanish", "spaced", habits="as_above"),
]


def _spelt(column, text, way):
    if not text:
        return ""
    if column.kind is Kind.DATE and text[0].isdigit():
        return DATES[way.dates](date.fromisoformat(text))
    if column.kind in (Kind.INTEGER, Kind.NUMBER):
        return NUMBERS[way.numbers](Decimal(text), column.name in MONEY)
    if column.kind in (Kind.CHOICE, Kind.BOOLEAN):
        text = WORDS.get(text, text) if "spanish" in way else text
        return f" {text.upper().replace('_', ' ')} " if "shouted" in way else text
    return text


def _header(type, name, way):
    spanish = "Número" if name == "number" and type != "equipment" else HEADERS.get(name, name)
    header = spanish if "spanish" in way else name
    return f" {header.upper().replace('_', '  ')} " if "shouted" in way else header


def _total(names, records, way):
    sums = {name: sum(Decimal(record[name] or 0) for record in records) for name in MONEY & set(names[1:])}
    return ["Total", *(NUMBERS[way.numbers](sums[name], True) if name in sums else "" for name in names[1:])]


def _blank_repeats(rows, numbers, place):
    """Returns the range of each run of equal cells."""
    ranges, letter = [], get_column_letter(place + 1)
    for _value, run in groupby(numbers, key=lambda number: rows[number - 1][place]):
        first, *rest = run
        for number in rest:
            rows[number - 1][place] = ""
        ranges += [f"{letter}{first}:{letter}{last}" for last in rest[-1:]]
    return ranges


def saved(type, way):
    """The file, and the row in it of each of the sample's records."""
    chance = random.Random(f"{type} {way}")
    records = list(csv.DictReader(sample_file(type).decode().splitlines()))
    columns = {column.name: column for column in register_type(type).columns}
    names = list(records[0])
    if "shuffled" in way:
        chance.shuffle(names)
    rows = [["Minera Sierra Verde"], ["Revisión C", "Preparación operacional"], []] if "titles" in way else []
    rows.append([_header(type, name, way) for name in names])
    numbers = []
    for record in records:
        if "blanks" in way and chance.random() < 0.2:
            rows.append([""] * len(names))
        rows.append([_spelt(columns[name], record[name], way) for name in names])
        numbers.append(len(rows))
    merges = []
    for place, name in enumerate(names):
        if "as_above" in way and type == "fmeca" and name in AS_ABOVE:
            if name == "equipment_tag":
                _blank_repeats(rows, numbers, place)
                continue
            for _tag, group in groupby(
                zip(numbers, records, strict=True), key=lambda pair: pair[1]["equipment_tag"]
            ):
                _blank_repeats(rows, [number for number, _record in group], place)
        elif "merged" in way and name in ("equipment_tag", "category", "position", "status", "authority"):
            merges += _blank_repeats(rows, numbers, place)
    if "totals" in way:
        rows.append(_total(names, records, way))
    if "notes" in way:
        rows += [[], ["Fuente: ingeniería de detalle"], ["Prepared by the OR team"]]
    return _file(rows, merges, way), numbers


def _file(rows, merges, way):
    if way.suffix == "xlsx":
        cover = {"Portada": [["Sierra Verde"]]} if "cover_sheet" in way else {}
        return workbooks.xlsx(sheets=cover | {"Datos": rows}, merges=merges)
    if way.suffix in ("xls", "ods"):
        return getattr(workbooks, way.suffix)(rows)
    text = io.StringIO()
    if "sep_line" in way:
        text.write(f"sep={way.separator}{way.line_end}")
    csv.writer(text, delimiter=way.separator, lineterminator=way.line_end).writerows(rows)
    return text.getvalue().encode(way.encoding)
