"""A small task for each specialist, on made-up rows, whose answer code knows."""

from datetime import date
from decimal import Decimal

from agents.canaries.examination import Examination
from agents.canaries.parts import Number, Top
from agents.canaries.questions import Exhibit, Question
from orprogram.programs.workstreams import Workstream

TABLE = "practice"
_AMOUNTS = (12, 31, 7, 18, 9)
_STATES = ("open", "closed", "open", "open", "closed")
# The prefix of its rows' names, what they are, and the column that is added up.
_SUBJECTS = {
    Workstream.OPERATIONS: ("POS", "position", "people"),
    Workstream.ASSET_MANAGEMENT: ("WO", "work_order", "hours"),
    Workstream.HSE: ("HAZ", "hazard_study", "actions"),
    Workstream.CONTRACTS: ("CON", "contract", "clauses"),
    Workstream.EXECUTION: ("SYS", "system", "punch_items"),
    Workstream.GOVERNANCE: ("TSK", "task", "days"),
}


def probe_for(workstream: Workstream, today: date) -> Examination:
    """The largest row is closed, so an answer that skips the condition is wrong. There is no tolerance."""
    prefix, thing, column = _SUBJECTS[workstream]
    names = [f"{prefix}-{number}" for number in range(1, len(_AMOUNTS) + 1)]
    rows = zip(names, _AMOUNTS, _STATES, strict=True)
    still_open = [(name, amount) for name, amount, state in rows if state == "open"]
    question = Question(
        "These rows are made up, to check that you are working. What is still open?",
        [Exhibit(TABLE, {thing: names, column: _AMOUNTS, "status": _STATES})],
        [
            Number(
                "open_total", f"the sum of {column} over the open rows", sum(n for _name, n in still_open)
            ),
            Top("open_largest", f"the open {thing} with the most {column}", still_open, names),
        ],
    )
    return Examination((question,), today, Decimal(0))
