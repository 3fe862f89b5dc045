"""Runs every rule of a register and gathers the outcome."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.registers.catalogue import register_type
from agents.registers.claims import Claim, as_number
from agents.registers.context import Context
from agents.registers.findings import KINDS, Finding
from agents.registers.reading import Reading, read_register
from agents.registers.register_type import RegisterType
from agents.registers.rules import CLASH, CROSS, FACT, SCHEMA
from agents.registers.schema import schema_findings
from agents.registers.table import Table

__all__ = ["Check", "Reading", "check", "check_table", "read_register", "step_of"]

_STEPS = {SCHEMA: 1, FACT: 2, CLASH: 2, "SOURCE": 2, "RECORD": 2, "G-OPS-1": 2, "G-EXE-2": 2, CROSS: 4}


def step_of(rule: str) -> int:
    """The gateway's step: 1 schema, 2 shared state, 3 domain, 4 cross-agent."""
    return _STEPS.get(rule, 3)


@dataclass(frozen=True)
class Check:
    table: Table[Any]
    findings: list[Finding]
    claims: dict[str, int | Decimal]
    checked: list[str]
    unchecked: list[str]
    notes: list[str]
    baseline_changes: dict[str, int | Decimal]
    """Every baseline claim that differs from its fact, if any differs enough to be a defect."""

    @property
    def defects(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind == "defect"]

    @property
    def alarms(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind == "alarm"]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind == "warning"]

    @property
    def verdict(self) -> str:
        return "rejected" if self.defects else "passed"

    def with_baseline_change(self) -> "Check":
        """The outcome once the lead has said that the baseline figures have changed."""
        message = _("These figures have changed: %(fact)s would go from %(old)s to %(new)s.")
        findings = [
            replace(
                finding,
                kind="warning",
                message=message % {"fact": finding.field, "old": finding.expected, "new": finding.found},
            )
            if finding.row is None and finding.field in self.baseline_changes
            else finding
            for finding in self.findings
        ]
        return replace(self, findings=findings)

    def as_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "rows": len(self.table),
            "claims": self.claims,
            "unchecked": self.unchecked,
            "notes": self.notes,
            "findings": [finding.as_json() for finding in self.findings],
        }

    def as_text(self) -> str:
        # Each rule comes in at its gravest finding, so those with defects are first.
        by_rule: dict[str, list[Finding]] = {}
        for finding in sorted(
            self.findings, key=lambda each: (KINDS.index(each.kind), step_of(each.rule), each.rule)
        ):
            by_rule.setdefault(finding.rule, []).append(finding)
        blocks = [self.notes, *([rule, *_lines(findings)] for rule, findings in by_rule.items())]
        if self.claims:
            blocks.append([_("Facts stated"), *(f"  {key}: {value}" for key, value in self.claims.items())])
        if self.unchecked:
            message = _("Not fully checked, for lack of facts or another register: %(rules)s.")
            blocks.append([message % {"rules": ", ".join(self.unchecked)}])
        blocks.append([self.summary])
        return "\n\n".join("\n".join(block) for block in blocks if block)

    @property
    def summary(self) -> str:
        rows = len(self.table)
        defects, alarms, warnings = len(self.defects), len(self.alarms), len(self.warnings)
        counts = ", ".join(
            (
                ngettext("%(count)s row", "%(count)s rows", rows) % {"count": rows},
                ngettext("%(count)s defect", "%(count)s defects", defects) % {"count": defects},
                ngettext("%(count)s alarm", "%(count)s alarms", alarms) % {"count": alarms},
                ngettext("%(count)s warning", "%(count)s warnings", warnings) % {"count": warnings},
            )
        )
        return (_("Rejected: %(counts)s.") if defects else _("Passed: %(counts)s.")) % {"counts": counts}


def _lines(findings: Iterable[Finding]) -> Iterator[str]:
    kinds = {"defect": _("defect"), "alarm": _("alarm"), "warning": _("warning")}
    one, several = _("row %(row)s"), _("rows %(rows)s")
    whole_file, nearest = _("whole file"), _("Nearest: %(suggestions)s")
    alike: dict[object, list[Finding]] = {}
    for each in findings:
        alike.setdefault(
            (each.kind, each.row is None, each.field, each.message, each.suggestions), []
        ).append(each)
    for group in alike.values():
        finding, place = group[0], whole_file
        if rows := sorted({each.row for each in group if each.row is not None}):
            place = several % {"rows": _runs(rows)} if len(rows) > 1 else one % {"row": rows[0]}
            if finding.field:
                place += f", {finding.field}"
        yield f"  {kinds[finding.kind]}, {place}: {finding.message}"
        if finding.suggestions:
            yield "    " + nearest % {"suggestions": "; ".join(finding.suggestions)}


def _runs(rows: list[int]) -> str:
    """2, 5-7 for rows 2, 5, 6 and 7."""
    runs: list[list[int]] = []
    for row in rows:
        if runs and runs[-1][1] == row - 1:
            runs[-1][1] = row
        else:
            runs.append([row, row])
    return ", ".join(f"{first}-{last}" if last > first else str(first) for first, last in runs)


def check(reading: Reading, context: Context) -> Check:
    outcome = check_table(reading.table, context)
    return replace(outcome, notes=[*reading.notes, *outcome.notes])


def check_table(table: Table[Any], context: Context) -> Check:
    type = register_type(table.type)
    unchecked: set[str] = set()
    raised: list[Finding] = []
    for rule in type.checks:
        for outcome in rule.run(table, context):
            if not isinstance(outcome, Finding):
                unchecked.add(rule.id)
            elif table.rows and outcome.field not in table.missing:
                raised.append(outcome)
    # SCHEMA comes last, so that a rule which names a cell's fault is the one that reports it.
    findings = _one_each([*_with_causes(raised, table), *schema_findings(type, table)], type)
    defective = {(finding.row, finding.field) for finding in findings if finding.kind == "defect"}

    figures = {claim: figure for claim in type.claims if (figure := claim.derive(table)) is not None}
    differences = list(_differences(figures, type, table, context))
    claims = {
        claim.fact: as_number(figure)
        for claim, figure in figures.items()
        if not claim.rests_on_any(table, defective)
    }
    for claim in type.claims:
        if context.number(claim.fact) is None or not (defective or claim.fact in claims):
            unchecked.add(claim.rule)
    changed = any(finding.kind == "defect" for finding in differences)
    return Check(
        table=table,
        findings=sorted([*differences, *findings], key=lambda finding: finding.row or 0),
        claims=claims,
        checked=sorted(set(type.rules) - unchecked),
        unchecked=sorted(unchecked),
        notes=_left_out(type, claims),
        baseline_changes={
            claim.fact: as_number(figure)
            for claim, figure in figures.items()
            if changed and not claim.progress and context.number(claim.fact) not in (None, figure)
        },
    )


def _with_causes(raised: Iterable[Finding], table: Table[Any]) -> Iterator[Finding]:
    """A rule sees only that a cell has no value. The reader knows why."""
    unread = {row.row: row.unread for row in table if row.unread}
    for finding in raised:
        if finding.row in unread and (cell := unread[finding.row].get(finding.field)):
            finding = replace(finding, message=f"{cell.message} {finding.message}")
        yield finding


def _one_each(raised: Iterable[Finding], type: RegisterType) -> list[Finding]:
    """Keeps a cell's first defect, and joins a row's alarms under one rule into one."""
    kept: dict[object, Finding] = {}
    for index, finding in enumerate(raised):
        if finding.field in type.confidential:
            finding = replace(finding, confidential=True)
        if finding.row is None or finding.kind == "warning":
            kept[index] = finding
        elif finding.kind == "defect":
            kept.setdefault((finding.kind, finding.row, finding.field), finding)
        else:
            place = (finding.kind, finding.row, finding.rule)
            first = kept.get(place)
            kept[place] = replace(first, message=f"{first.message} {finding.message}") if first else finding
    return list(kept.values())


def _differences(
    figures: dict[Claim, Decimal], type: RegisterType, table: Table[Any], context: Context
) -> Iterator[Finding]:
    for claim, figure in figures.items():
        fact = context.number(claim.fact)
        if fact is not None and (finding := claim.compare(figure, fact, table, context.policy)):
            yield replace(finding, confidential=not type.confidential.isdisjoint(claim.sum_of))


def _left_out(type: RegisterType, claims: dict[str, int | Decimal]) -> list[str]:
    facts = ", ".join(claim.fact for claim in type.claims if claim.fact not in claims)
    message = _("Not stated, because cells that they need are blank or defective: %(facts)s.")
    return [message % {"facts": facts}] if facts else []
