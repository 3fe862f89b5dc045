"""Answers a canary examination from its prompt alone, with none of the product's code."""

import json
import re
from collections import Counter
from datetime import date
from decimal import Decimal

INVENTED = "ZZ-INVENTED-999"


def is_examination(prompt):
    return prompt.startswith("Canary questions on your work.")


def answer(prompt, *, wrong=0, fabricate=False):
    """`wrong` questions, or all if there are fewer, get a slip. `fabricate` spoils the last one that it can.

    Only a draft's figure in words cannot be fabricated, and that question never comes alone.
    """
    paper = _Paper(prompt)
    questions = [{field: paper.solve(field) for field in fields} for fields in paper.questions]
    for question in questions[:wrong]:
        field = next(iter(question))
        question[field] = _slip(question[field], paper)
    if fabricate:
        question = next(each for each in reversed(questions) if "figure_value" not in each)
        field = next(iter(question))
        question[field] = _invention(question[field])
    return {
        "answers": [
            {"field": field, "values": [_written(value) for value in values]}
            for question in questions
            for field, values in question.items()
        ]
    }


def _is_number(values):
    return bool(values) and isinstance(values[0], int | Decimal)


def _slip(values, paper):
    if _is_number(values):
        return [values[0] * Decimal("1.5") or Decimal("0.1")]
    # Only the training gap opens with a name that may rightly be absent.
    return ["unknown", *values[1:]] if values else [paper.tables["training"][0]["competency"]]


def _invention(values):
    return [abs(values[0]) * 10 + 100] if _is_number(values) else [INVENTED]


def _written(value):
    return f"{value:.4f}".rstrip("0").rstrip(".") if isinstance(value, Decimal) else str(value)


def _same(text):
    return text.strip().casefold()


def _total(rows, column):
    return sum(Decimal(row[column]) for row in rows if row[column] is not None)


def _highest(rows, name, column, take=1):
    known = [row for row in rows if row[column] is not None and row[name]]
    return [row[name] for row in sorted(known, key=lambda row: Decimal(row[column]), reverse=True)[:take]]


def _soonest(rows, column):
    return sorted((row for row in rows if row[column]), key=lambda row: row[column])[:1]


class _Paper:
    def __init__(self, prompt):
        self.prompt = prompt
        self.today = date.fromisoformat(re.search(r"^Today is (\S+)\.$", prompt, re.M)[1])
        self.tables = {}
        for heading in re.finditer(r"^Table (\w+) \(.*\):\n", prompt, re.M):
            table = self.json_at(heading.end())
            self.tables[heading[1]] = [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]
        self.questions = []
        for line in re.finditer(r'^(Question \d+\.|- (?="))', prompt, re.M):
            if line[1].startswith("Question"):
                self.questions.append([])
            else:
                self.questions[-1].append(self.json_at(line.end()))

    def json_at(self, place):
        return json.JSONDecoder().raw_decode(self.prompt, place)[0]

    def where(self, table, column, *values):
        return [row for row in self.tables[table] if row[column] in values]

    def solve(self, field):
        if field.startswith("crew "):
            crew = [row for row in self.tables["staffing"] if _same(row["crew"]) == _same(field[5:])]
            return [_total(crew, "fte")]
        if field in _COUNTS:
            table, *condition = _COUNTS[field]
            return [len(self.where(table, *condition) if condition else self.tables[table])]
        return getattr(self, field)()

    def top_sops(self):
        known = [row for row in self.tables["sops"] if row["equipment_criticality"]]
        return [row["sop_id"] for row in sorted(known, key=lambda row: min(row["equipment_criticality"]))[:3]]

    def total_fte(self):
        return [_total(self.tables["staffing"], "fte")]

    def largest_gap(self):
        gaps = Counter()
        for course in self.tables["training"]:
            staff = [
                row for row in self.tables["staffing"] if _same(row["position"]) == _same(course["position"])
            ]
            gaps[_same(course["competency"])] += max(_total(staff, "fte") - Decimal(course["trained"]), 0)
        return [name for name, gap in gaps.most_common(1) if gap]

    def top_failure_modes(self):
        return _highest(self.tables["fmeca"], "failure_mode", "rpn", 3)

    def fm_codes(self):
        rows = [row for row in self.tables["fmeca"] if row["fm_code"] and row["equipment_tag"]]
        tags = {row["fm_code"]: row["equipment_tag"] for row in rows}
        return [f"{code} | {tag}" for code, tag in tags.items()][-3:]

    def longest_lead(self):
        return _highest(self.where("spares", "critical", True), "part_number", "lead_time_days")

    def _next_permit(self):
        return _soonest(self.where(*_COUNTS["pending_permits"]), "expected_approval")

    def nearest_permit(self):
        return [row["permit_name"] for row in self._next_permit()]

    def nearest_permit_date(self):
        return [row["expected_approval"] for row in self._next_permit()]

    def most_overdue(self):
        first = _soonest(self.where(*_COUNTS["open_actions"]), "deadline")
        return [row["action_id"] for row in first if date.fromisoformat(row["deadline"]) < self.today]

    def top_risks(self):
        return _highest(self.tables["risks"], "risk_id", "score", 3)

    def largest_contract(self):
        return _highest(self.where(*_COUNTS["in_negotiation"]), "contract_id", "contract_value")

    def _next_filing(self):
        return _soonest(self.where("filings", "status", "draft"), "deadline")

    def nearest_filing(self):
        return [row["filing"] for row in self._next_filing()]

    def days_left(self):
        return [(date.fromisoformat(row["deadline"]) - self.today).days for row in self._next_filing()]

    def executed_value(self):
        return [_total(self.where(*_COUNTS["executed_count"]), "contract_value")]

    def spi(self):
        return [_total(self.tables["evm"], "bcwp") / _total(self.tables["evm"], "bcws")]

    def cpi(self):
        return [_total(self.tables["evm"], "bcwp") / _total(self.tables["evm"], "acwp")]

    def gap_deadlines(self):
        return sorted({row["deadline"] for row in self.where(*_COUNTS["gap_count"]) if row["deadline"]})[:5]

    def opex_total(self):
        return [_total(self.tables["opex"], "amount")]

    def largest_category(self):
        return _highest(self.tables["opex"], "category", "amount")

    def figure_value(self):
        asked = re.search(r"^Question \d+\. What value does your draft give for ", self.prompt, re.M)
        return [self.where("figures", "what", self.json_at(asked.end()))[0]["value"]]


# The table, then the column and the values that count.
_COUNTS = {
    "sop_count": ("sops",),
    "failure_mode_count": ("fmeca",),
    "plan_count": ("pm_plans",),
    "plans_loaded": ("pm_plans", "loaded", True),
    "critical_spares": ("spares", "critical", True),
    "pending_permits": ("permits", "status", "pending", "not_applied"),
    "open_actions": ("hazop_actions", "status", "open"),
    "risk_count": ("risks",),
    "in_negotiation": ("contracts", "status", "in_negotiation"),
    "executed_count": ("contracts", "status", "executed"),
    "gap_count": ("pssr", "status", "GAP"),
    "category_count": ("opex",),
    "figure_count": ("figures",),
    "assumption_count": ("figures", "kind", "assumption"),
}
