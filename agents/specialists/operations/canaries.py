"""The canary questions for operations."""

from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal

from agents.canaries.parts import Number, Top
from agents.canaries.questions import Evidence, Question, Setters
from agents.registers.table import identity
from agents.specialists.operations.rows import Position, Sop, Training

_RANKS = {"A": 3, "B": 2, "C": 1}
_MOST_CREWS = 8


def sops(rows: list[Sop], evidence: Evidence) -> Question:
    registers = evidence.context.registers
    equipment = registers["equipment"].by_key if "equipment" in registers else {}

    # Looked up here, because the equipment register is too long to show.
    def criticality(sop: Sop) -> list[str]:
        items = (equipment.get(identity(tag)) for tag in sop.equipment_tags)
        return [item.criticality for item in items if item and item.criticality in _RANKS]

    count = Number("sop_count", "the number of rows in sops", len(rows))
    ranked = [
        (sop.sop_id, max(_RANKS[each] for each in found)) for sop in rows if (found := criticality(sop))
    ]
    if not ranked:
        return Question("How many SOPs are there?", [evidence.exhibit("sops", "sop_id")], [count])
    top = Top(
        "top_sops",
        "the sop_id of the 3 that cover the most critical item of equipment (A is above B, and B above C)",
        ranked,
        [sop.sop_id for sop in rows],
        take=3,
    )
    return Question(
        "How many SOPs are there? List the top 3 by equipment criticality.",
        [evidence.exhibit("sops", "sop_id", equipment_criticality=criticality)],
        [count, top],
    )


def headcount(rows: list[Position], evidence: Evidence) -> Question | None:
    crews = _fte_by(rows, lambda row: row.crew)
    if not crews:
        return None
    names = {identity(row.crew): row.crew for row in rows}
    return Question(
        "What is the total headcount in the staffing plan? Break it down by shift crew.",
        [evidence.exhibit("staffing", "position", "crew", "fte")],
        [
            Number("total_fte", "the sum of fte in staffing", sum(crews.values())),
            *(
                Number(f"crew {names[crew]}", "the sum of fte for that crew", crews[crew])
                for crew in sorted(filter(None, crews))[:_MOST_CREWS]
            ),
        ],
    )


def training_gap(rows: list[Training], evidence: Evidence) -> Question | None:
    planned = _fte_by(evidence.rows("staffing"), lambda row: row.position)
    names = {identity(row.competency): row.competency for row in rows}
    gaps: dict[str, Decimal] = defaultdict(Decimal)
    for row in rows:
        if (fte := planned.get(identity(row.position))) is not None:
            gaps[names[identity(row.competency)]] += max(fte - row.trained, Decimal(0))
    if not gaps:
        return None
    largest = Top(
        "largest_gap",
        "the competency with the most people still to train, if any are. For each row of training, that is "
        "the sum of its position's fte in staffing, less trained, and never below 0. Add up the rows of each "
        "competency",
        [(name, gap) for name, gap in gaps.items() if gap],
        list(names.values()),
    )
    return Question(
        "Which competency has the largest training gap?",
        [
            evidence.exhibit("training", "competency", "position", "trained"),
            evidence.exhibit("staffing", "position", "fte"),
        ],
        [largest],
    )


def _fte_by(rows: list[Position], group: Callable[[Position], str]) -> dict[str, Decimal]:
    totals: dict[str, Decimal] = defaultdict(Decimal)
    for row in rows:
        if row.fte is not None:
            totals[identity(group(row))] += row.fte
    return totals


QUESTIONS: Setters = (("sops", sops), ("staffing", headcount), ("training", training_gap))
