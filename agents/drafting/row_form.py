"""Drafted rows of a register. They are only ever added: no draft changes a row that is there."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from agents.deliverables.prose import FM_RULE, failure_mode_findings
from agents.drafting import filler
from agents.drafting.brief import Brief
from agents.drafting.forms import SCOPE, Form, Item, JsonSchema
from agents.drafting.quoting import as_data
from agents.drafting.row_drafts import DRAFTED_BY, row_drafts
from agents.drafting.sourcing import record_findings
from agents.registers.catalogue import register_type
from agents.registers.checking import check_table
from agents.registers.findings import Finding
from agents.registers.rules import CROSS, SCHEMA
from agents.registers.table import Table, identity

MOST_ROWS_A_UNIT = 12


class RowForm(Form[Any]):
    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self.draft, self.register = row_drafts()[brief.kind.key], register_type(brief.kind.key)
        self.schema, self.facets = self.draft.schema, self.draft.facets
        self.uses_failure_modes = "failure_mode" in self.draft.example
        registers = brief.context.registers
        self.base: Table[Any] = registers.get(brief.kind.key) or Table(brief.kind.key, [])

    @cached_property
    def units(self) -> Mapping[str, Any]:
        return self.draft.units(self.brief.context)

    def batches(self) -> list[list[str]]:
        due = self.draft.due(self.brief.context)
        size = self.brief.context.policy.batch_size
        return [due[start : start + size] for start in range(0, len(due), size)]

    def assignment(self, scope: Sequence[str]) -> str:
        told = as_data("subjects", {unit: self.units.get(unit, "") for unit in scope})
        return f"{self.draft.instruction} Give at least one row for each of these, and for no other:\n{told}"

    def example(self) -> Mapping[str, Any]:
        return {"rows": [self.draft.example], "self_audit": [], "missing_records": []}

    def narrow(self, schema: JsonSchema, scope: Sequence[str]) -> None:
        rows = schema["properties"]["rows"]
        fields = schema["$defs"][rows["items"]["$ref"].rpartition("/")[2]]["properties"]
        rows |= {"minItems": len(scope), "maxItems": len(scope) * MOST_ROWS_A_UNIT}
        fields[self.draft.unit]["enum"] = list(scope)
        if self.uses_failure_modes:
            fields["failure_mode"]["enum"] = [str(mode) for mode in self.brief.context.failure_modes]
        for name, (least, most) in self.draft.bounds.items():
            fields[name] |= {"minimum": least, "maximum": most}

    def _unit(self, drafted: Any) -> str:
        return identity(getattr(drafted, self.draft.unit))

    def _table(self, rows: Sequence[Any]) -> Table[Any]:
        """Numbered from 1, as the specialist sees them."""
        made = (self.draft.make(each, n, n, self.brief.context) for n, each in enumerate(rows, 1))
        return Table(self.draft.register, made, self.draft.columns)

    def _cell_findings(self, drafted: Any, number: int, scope: Sequence[str]) -> Iterator[Finding]:
        if self._unit(drafted) not in map(identity, scope):
            found, message = getattr(drafted, self.draft.unit), _("This was not among those asked for.")
            unasked = Finding(CROSS, "defect", number, self.draft.unit, found, "", message, tuple(scope))
            yield self.stray(unasked, found)
        shown = (*self.draft.example.values(), self.units.get(self._unit(drafted)))
        yield from filler.cell_findings(dict(drafted), (self.draft.unit, "failure_mode"), shown, number)
        for name, value in drafted:
            if value == "":
                yield Finding(SCHEMA, "defect", number, name, message=_("Fill this in."))
            elif isinstance(value, str):
                yield from record_findings(value, name, number)
            elif (bounds := self.draft.bounds.get(name)) and not bounds[0] <= value <= bounds[1]:
                expected = _("a whole number from %(least)s to %(most)s") % {
                    "least": bounds[0],
                    "most": bounds[1],
                }
                yield Finding(
                    SCHEMA, "defect", number, name, str(value), expected, _("This is out of range.")
                )

    def _named(self, finding: Finding, answer: Any) -> Finding:
        """An alarm may reach people from a draft that is never handed in, where a row's id means nothing."""
        if finding.kind != "alarm" or finding.row is None:
            return finding
        name = getattr(answer.rows[finding.row - 1], self.draft.name)
        return replace(finding, message=f"{name}: {finding.message}")

    def check(self, answer: Any, scope: Sequence[str]) -> list[Finding]:
        context = self.brief.context
        findings = [
            self._named(each, answer) for each in check_table(self._table(answer.rows), context).findings
        ]
        judged = {(each.row, each.field) for each in findings if each.kind == "defect"}
        for number, drafted in enumerate(answer.rows, 1):
            own = self._cell_findings(drafted, number, scope)
            findings += [each for each in own if each.rule == SCOPE or (each.row, each.field) not in judged]
        if self.uses_failure_modes and FM_RULE not in self.register.rules:
            pairs = [context.failure_modes.split(each.failure_mode) for each in answer.rows]
            findings += failure_mode_findings(pairs, context)
        given = {self._unit(each) for each in answer.rows}
        message = _("There is no row for this. Give it at least one.")
        absent = (unit for unit in scope if identity(unit) not in given)
        findings += [Finding(SCHEMA, "defect", found=unit, message=message) for unit in absent]
        return self.brief.contract.judge(self.brief.kind, answer.model_dump(), findings)

    def text_at(self, answer: Any, unit: str) -> str:
        return "\n".join(str(cell) for each in self.within(answer, [unit]).rows for _name, cell in each)

    def within(self, answer: Any, scope: Sequence[str]) -> Any:
        wanted = set(map(identity, scope))
        return answer.model_copy(
            update={"rows": [each for each in answer.rows if self._unit(each) in wanted]}
        )

    def joined(self, answers: Sequence[Any]) -> Any:
        rows = [row for each in answers for row in each.rows]
        return self.schema.model_validate({"rows": rows, "self_audit": [], "missing_records": []})

    def _item(self, drafted: Any, alarm: bool = False) -> Item:
        name = " ".join(identity(getattr(drafted, self.draft.name)).split())
        return Item(self._unit(drafted), name, alarm)

    def items(self, answer: Any) -> Counter[Item]:
        alarmed = {each.row for each in check_table(self._table(answer.rows), self.brief.context).alarms}
        found = Counter(self._item(each) for each in answer.rows)
        found.update(self._item(each, alarm=True) for n, each in enumerate(answer.rows, 1) if n in alarmed)
        # A row with no sound name can be followed only by the number of rows, or alarms, that its unit has.
        found.update([item._replace(name="") for item in found.elements() if item.name])
        return found

    def _is_in_range(self, drafted: Any, name: str | None) -> bool:
        bounds = self.draft.bounds.get(name or "")
        return bounds is None or bounds[0] <= getattr(drafted, name or "") <= bounds[1]

    def owed(self, answer: Any, scope: Sequence[str], findings: Sequence[Finding]) -> dict[Item, str]:
        asked, elsewhere = set(map(identity, scope)), set(map(identity, self.units))
        misnamed = {each.row for each in findings if each.field == self.draft.name}
        owed = {}
        for finding in findings:
            if finding.row is None or finding.kind == "warning":
                continue
            drafted = answer.rows[finding.row - 1]
            # The value that mends an impossible one may rightly raise no alarm.
            is_alarm = finding.kind == "alarm" and self._is_in_range(drafted, finding.field)
            item = self._item(drafted, is_alarm)
            if finding.row in misnamed:
                item = item._replace(name="")
            if item.unit in asked:
                owed[item] = drafted.model_dump_json()
            elif item.unit not in elsewhere:
                # A misspelt unit must be put right. A row that belongs to another batch may simply go.
                owed[item._replace(unit="")] = drafted.model_dump_json()
        return owed

    def audit(self, answer: Any | None) -> dict[str, int]:
        rows = answer.rows if answer else []
        rating = next(iter(self.draft.bounds))
        return {"rows": len(rows), f"sum of {rating}": sum(getattr(each, rating) for each in rows)}

    def assemble(self, answers: Sequence[Any], model: str) -> Table[Any]:
        """The accepted rows, and after them, once each, those drafted for units that still have none."""
        kind, context = self.register, self.brief.context
        covered = self.draft.covered(context)
        distinct = {each.model_dump_json(): each for answer in answers for each in answer.rows}
        drafted = [each for each in distinct.values() if self._unit(each) not in covered]
        keys = (getattr(row, kind.key_columns[0]) for row in self.base)
        taken = [int(found[1]) for key in keys if (found := re.fullmatch(r"(?:TBA|DR)-(\d{1,9})", key, re.I))]
        last, serial = self.base.rows[-1].row if self.base.rows else 1, max(taken, default=0)
        rows = [self.draft.make(each, last + n, serial + n, context) for n, each in enumerate(drafted, 1)]
        for row in rows:
            row.extra[DRAFTED_BY] = model
        present = dict.fromkeys((*self.base.columns, *self.draft.columns, DRAFTED_BY))
        known = [each.name for each in kind.columns if each.name in present]
        return Table(
            kind.key, [*self.base, *rows], [*known, *(each for each in present if each not in known)]
        )
