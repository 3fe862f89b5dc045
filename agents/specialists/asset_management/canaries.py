"""The canary questions for asset management."""

from agents.canaries.parts import Number, Top, Uses
from agents.canaries.questions import Evidence, Question, Setters
from agents.specialists.asset_management.rows import FmecaRow, PmPlan, Spare


def failure_modes(rows: list[FmecaRow], evidence: Evidence) -> Question:
    ranked = [(row.label, row.computed_rpn) for row in rows if row.computed_rpn]
    count = Number("failure_mode_count", "the number of rows in fmeca", len(rows))
    if not ranked:
        exhibit = evidence.exhibit("fmeca", failure_mode=lambda row: row.label)
        return Question("How many failure modes does the FMECA have?", [exhibit], [count])
    top = Top(
        "top_failure_modes",
        "the whole failure_mode of the 3 rows with the highest rpn",
        ranked,
        [row.label for row in rows],
        take=3,
    )
    return Question(
        "How many failure modes does the FMECA have? What are the top 3 by RPN?",
        [evidence.exhibit("fmeca", failure_mode=lambda row: row.label, rpn=lambda row: row.computed_rpn)],
        [count, top],
    )


def fm_codes(rows: list[FmecaRow], evidence: Evidence) -> Question | None:
    def code(row: FmecaRow) -> str | None:
        """Only an approved pair has one. Where the FM table has no codes, the pair itself serves."""
        mode = evidence.context.failure_modes.find(row.mechanism, row.cause)
        return (mode.code or str(mode)) if mode else None

    pairs = [(found, row.equipment_tag) for row in rows if row.equipment_tag and (found := code(row))]
    if not pairs:
        return None
    ask = '3 different codes (all, if there are fewer), each written "fm_code | equipment_tag" from one row'
    return Question(
        "List 3 FM table codes that the FMECA uses, and the equipment that each applies to.",
        [evidence.exhibit("fmeca", "equipment_tag", fm_code=code)],
        [Uses("fm_codes", ask, pairs, take=3)],
    )


def pm_plans(rows: list[PmPlan], evidence: Evidence) -> Question:
    return Question(
        "How many PM plans are there, and how many are loaded in the maintenance system?",
        [evidence.exhibit("pm_plans", "plan_id", "loaded")],
        [
            Number("plan_count", "the number of rows in pm_plans", len(rows)),
            Number("plans_loaded", "the number whose loaded is true", sum(bool(row.loaded) for row in rows)),
        ],
    )


def spares(rows: list[Spare], evidence: Evidence) -> Question:
    critical = [row for row in rows if row.critical]
    return Question(
        "How many spares are critical? Which of those has the longest lead time?",
        [evidence.exhibit("spares", "part_number", "critical", "lead_time_days")],
        [
            Number("critical_spares", "the number of rows in spares whose critical is true", len(critical)),
            Top(
                "longest_lead",
                "the part_number of the one among them with the highest lead_time_days",
                [(row.part_number, row.lead_time_days) for row in critical if row.lead_time_days is not None],
                [row.part_number for row in rows],
            ),
        ],
    )


QUESTIONS: Setters = (
    ("fmeca", failure_modes),
    ("fmeca", fm_codes),
    ("pm_plans", pm_plans),
    ("spares", spares),
)
