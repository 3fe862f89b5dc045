"""The canary questions for execution."""

from decimal import Decimal

from agents.canaries.parts import Earliest, Number, Top
from agents.canaries.questions import Evidence, Question, Setters
from agents.specialists.execution.rows import OpexLine, PssrSection, WbsElement, performance_index


def indices(rows: list[WbsElement], evidence: Evidence) -> Question | None:
    exhibit = evidence.exhibit("evm", "wbs", "bcws", "bcwp", "acwp")

    def total(column: str) -> Decimal | None:
        cells = [cell for row in rows if (cell := getattr(row, column)) is not None]
        return sum(cells, Decimal(0)) if cells else None

    parts = [
        Number(name, f"the sum of bcwp divided by the sum of {divisor}", index, trivial=Decimal("0.1"))
        for name, divisor in (("spi", "bcws"), ("cpi", "acwp"))
        if (index := performance_index(total("bcwp"), total(divisor))) is not None
    ]
    names = " and ".join(part.field.upper() for part in parts)
    return Question(f"What is the current {names}?", [exhibit], parts) if parts else None


def pssr_gaps(rows: list[PssrSection], evidence: Evidence) -> Question:
    gaps = [row for row in rows if row.status == "GAP"]
    return Question(
        "How many PSSR sections have the status GAP? What are the remediation deadlines?",
        [evidence.exhibit("pssr", "section", "status", "deadline")],
        [
            Number("gap_count", "the number of rows in pssr whose status is GAP", len(gaps)),
            Earliest(
                "gap_deadlines",
                "their different deadlines; the earliest 5 if there are more",
                [row.deadline for row in gaps if row.deadline],
                take=5,
            ),
        ],
    )


def opex(rows: list[OpexLine], evidence: Evidence) -> Question:
    amounts = [(row.category, row.amount) for row in rows if row.amount is not None]
    if not (amounts and evidence.may_show("opex", "amount")):
        return Question(
            "How many cost categories does the year-1 OPEX estimate have?",
            [evidence.exhibit("opex", "category")],
            [Number("category_count", "the number of rows in opex", len(rows))],
        )
    return Question(
        "What is the year-1 OPEX estimate? Which category is the largest?",
        [evidence.exhibit("opex", "category", "amount")],
        [
            Number("opex_total", "the sum of amount in opex", sum(amount for _name, amount in amounts)),
            Top(
                "largest_category",
                "the category with the highest amount",
                amounts,
                [row.category for row in rows],
            ),
        ],
    )


QUESTIONS: Setters = (("evm", indices), ("pssr", pssr_gaps), ("opex", opex))
