"""Sound risks, FMECA rows and spares. Some of them truthfully raise an alarm."""

from collections.abc import Iterator
from random import Random
from typing import Any

from agents.drafting.row_form import RowForm
from benchmarks.protocols.plant import COMMISSIONING, TODAY
from benchmarks.protocols.work import Entry

_HAZARDS = (
    "Acid is released while a tanker is unloaded",
    "H2S collects in the sump of area 300",
    "A fall from the platform of 400-DR-001",
    "Loss of power during first feed",
    "Brine overtops the pond after a storm",
    "Contact with a live 480 V busbar",
)
_CONTROLS = (
    "Bunded bay, dry-break couplings and a safety shower",
    "Isolation to NFPA 70E; work starts only once the permit has been issued",
    "A SIL 2 trip, tested every 6 months",
    "Guards, training and a drill before start-up",
)
# Each tuple holds the mechanical components, and then those of the drive and controls.
_COMPONENTS = (("Bearing", "Seal", "Shaft"), ("Motor", "Coupling", "Speed sensor"))
_EFFECTS = (
    "The unit stops, and the circuit loses its feed.",
    "Output falls by 30% until the next shutdown.",
    "A leak reaches the bund, as in risk {risk}.",
)
_JUSTIFICATIONS = (
    "The unit has no standby.",
    "A repair takes 3 weeks, and the plant stands meanwhile.",
    "Confirm with the buyer whether the part has been ordered.",
)


def is_alarm(entry: Entry) -> bool:
    """By the default limits, and without asking the rules."""
    cells = entry.cells
    if "likelihood" in cells:
        return bool(cells["likelihood"] * cells["consequence"] >= 20)
    return bool(cells.get("critical") and cells["lead_time_days"] > (COMMISSIONING - TODAY).days)


def _risks(form: RowForm, theme: str, random: Random) -> Iterator[dict[str, Any]]:
    for hazard in random.sample(_HAZARDS, 2):
        yield {
            "theme": theme,
            "hazard": hazard,
            "likelihood": random.randint(1, 5),
            "consequence": random.randint(2, 5),
            "controls": random.choice(_CONTROLS),
            "owner": random.choice(("Plant superintendent", "Shift supervisor")),
        }


def _failures(form: RowForm, tag: str, random: Random) -> Iterator[dict[str, Any]]:
    context = form.brief.context
    # The third row may be a second failure mode of the first one's component.
    for number, mode in enumerate(random.sample(list(context.failure_modes), random.randint(2, 3))):
        risk = random.choice(context.registers["risks"].rows).risk_id
        # One failure is always serious, so that there are spares to list.
        least = 9 if number == 0 and tag == next(iter(form.units)) else 2
        yield {
            "equipment_tag": tag,
            "component": random.choice(_COMPONENTS[number % 2]),
            "failure_mode": random.choice((str(mode), str(mode), str(mode).lower())),
            "effect": random.choice(_EFFECTS).format(risk=risk),
            "severity": random.randint(least, 10),
            "occurrence": random.randint(1, 6),
            "detection": random.randint(1, 6),
        }


def _spares(form: RowForm, tag: str, random: Random) -> Iterator[dict[str, Any]]:
    failure = random.choice(form.units[tag])
    for part, critical in (("assembly", True), ("repair kit", False)):
        yield {
            "equipment_tag": tag,
            "description": f"{failure['component']} {part}",
            "failure_mode": failure["failure_mode"],
            "critical": critical,
            "quantity": random.randint(1, 4),
            "lead_time_days": random.choice((14, 30, 60, 120, 240)),
            "justification": random.choice(_JUSTIFICATIONS),
        }


def sound_rows(form: RowForm, random: Random) -> list[Entry]:
    """A unit's rows alternate between its two facets."""
    write = {"risks": _risks, "fmeca": _failures, "spares": _spares}[form.brief.kind.key]
    rows = ((unit, *each) for unit in form.units for each in enumerate(write(form, unit, random)))
    return [Entry(number, unit, cells, place % 2) for number, (unit, place, cells) in enumerate(rows)]
