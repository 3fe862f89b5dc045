"""The canary questions for HSE. Contracts and compliance, which also keeps permits, gets the first too."""

from agents.canaries.parts import Earliest, Number, Top
from agents.canaries.questions import Evidence, Question, Setters
from agents.specialists.hse.rows import HazopAction, Permit, Risk


def pending_permits(rows: list[Permit], evidence: Evidence) -> Question:
    # As the fact `hse.permits_pending` counts them.
    pending = [row for row in rows if row.status in ("not_applied", "pending")]
    dated = [(row.permit_name, row.expected_approval) for row in pending if row.expected_approval]
    return Question(
        "How many permits are pending? Which one has the nearest deadline?",
        [evidence.exhibit("permits", "permit_name", "status", "expected_approval")],
        [
            Number("pending_permits", "the number whose status is pending or not_applied", len(pending)),
            Top(
                "nearest_permit",
                "the permit_name of the one among them with the earliest expected_approval, even if past",
                [(name, -day.toordinal()) for name, day in dated],
                [row.permit_name for row in rows],
            ),
            Earliest("nearest_permit_date", "its expected_approval", [day for _name, day in dated]),
        ],
    )


def open_actions(rows: list[HazopAction], evidence: Evidence) -> Question:
    today = evidence.context.today
    still_open = [row for row in rows if row.status == "open"]
    late = [(row.action_id, (today - row.deadline).days) for row in still_open if row.deadline]
    return Question(
        "How many HAZOP actions are open? Which is the most overdue?",
        [evidence.exhibit("hazop_actions", "action_id", "status", "deadline")],
        [
            Number("open_actions", "the number in hazop_actions whose status is open", len(still_open)),
            Top(
                "most_overdue",
                "the action_id of the open one with the earliest deadline, if that is before today",
                [(name, days) for name, days in late if days > 0],
                [row.action_id for row in rows],
            ),
        ],
    )


def risks(rows: list[Risk], evidence: Evidence) -> Question:
    ranked = [(row.risk_id, row.computed_score) for row in rows if row.computed_score]
    return Question(
        "How many risks are assessed? What are the top 3 by score?",
        [evidence.exhibit("risks", "risk_id", score=lambda row: row.computed_score)],
        [
            Number("risk_count", "the number of rows in risks", len(rows)),
            Top(
                "top_risks",
                "the risk_id of the 3 with the highest score",
                ranked,
                [row.risk_id for row in rows],
                take=3,
            ),
        ],
    )


QUESTIONS: Setters = (("permits", pending_permits), ("hazop_actions", open_actions), ("risks", risks))
