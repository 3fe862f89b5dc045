"""The canary questions for contracts and compliance."""

from agents.canaries.parts import Number, Top
from agents.canaries.questions import Evidence, Question, Setters
from agents.specialists.contracts_compliance.rows import Contract, Filing


def in_negotiation(rows: list[Contract], evidence: Evidence) -> Question:
    text = "How many O&M contracts are in negotiation?"
    under_way = [row for row in rows if row.status == "in_negotiation"]
    count = Number("in_negotiation", "the number of contracts whose status is in_negotiation", len(under_way))
    ranked = [(row.contract_id, row.contract_value) for row in under_way if row.contract_value is not None]
    if not (ranked and evidence.may_show("contracts", "contract_value")):
        return Question(text, [evidence.exhibit("contracts", "contract_id", "status")], [count])
    largest = Top(
        "largest_contract",
        "the contract_id of the one among them with the highest contract_value",
        ranked,
        [row.contract_id for row in rows],
    )
    return Question(
        f"{text} Which is the largest by value?",
        [evidence.exhibit("contracts", "contract_id", "status", "contract_value")],
        [count, largest],
    )


def nearest_filing(rows: list[Filing], evidence: Evidence) -> Question | None:
    today = evidence.context.today
    due = [
        (row.filing, (row.deadline - today).days) for row in rows if row.status == "draft" and row.deadline
    ]
    if not due:
        return None
    return Question(
        "Which regulatory filing has the nearest deadline? How many days remain?",
        [evidence.exhibit("filings", "filing", "status", "deadline")],
        [
            Top(
                "nearest_filing",
                "of the filings whose status is draft, the one with the earliest deadline, even if past",
                [(name, -days) for name, days in due],
                [row.filing for row in rows],
            ),
            Number(
                "days_left",
                "the calendar days from today to that deadline, negative if it is past",
                min(days for _name, days in due),
                trivial=7,
            ),
        ],
    )


def executed_value(rows: list[Contract], evidence: Evidence) -> Question:
    executed = [row for row in rows if row.status == "executed"]
    values = [row.contract_value for row in executed if row.contract_value is not None]
    if not (values and evidence.may_show("contracts", "contract_value")):
        return Question(
            "How many contracts are executed?",
            [evidence.exhibit("contracts", "contract_id", "status")],
            [Number("executed_count", "the number of contracts whose status is executed", len(executed))],
        )
    return Question(
        "What is the total value of the executed contracts?",
        [evidence.exhibit("contracts", "contract_id", "status", "contract_value")],
        [Number("executed_value", "the sum of contract_value where the status is executed", sum(values))],
    )


QUESTIONS: Setters = (
    ("contracts", in_negotiation),
    ("filings", nearest_filing),
    ("contracts", executed_value),
)
