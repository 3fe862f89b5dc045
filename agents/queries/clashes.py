"""What an upload would undo of the work done since it was exported."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.items.clashes import step_clashes
from agents.models import Register, RegisterVersion, Standing, Submission
from agents.queries.editing import waiting_in
from agents.queries.snapshot import Snapshot
from agents.registers.checking import Check
from agents.registers.findings import Finding, defect
from agents.registers.merging import Clash, Comparison
from agents.registers.rules import CLASH
from agents.registers.table import Table
from orprogram.ledger import files
from orprogram.programs.models import Actor

# Where a submission's entries keep its `OnClash`. Only an upload has one.
ON_CLASH = "on_clash"
# And the number of the version that it was made from.
MADE_FROM = "made_from"
VERSIONS_SEARCHED = 50


class OnClash(models.TextChoices):
    REJECT = "reject", _("Send the file back, and show the clashes")
    MERGE = "merge", _("Merge: keep what was done since, and add this file's own changes")
    OVERWRITE = "overwrite", _("Overwrite: this file is right")


SETTLING = [(each.value, each.label) for each in (OnClash.MERGE, OnClash.OVERWRITE)]


@dataclass(frozen=True)
class Clashes:
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The rows to hand in instead of the file's.
    merged: Table[Any] | None = None
    base: int | None = None

    def added_to(self, outcome: Check) -> Check:
        findings = sorted([*self.findings, *outcome.findings], key=lambda each: each.row or 0)
        return replace(outcome, findings=findings, notes=[*outcome.notes, *self.notes])


def is_rejected_for_clashes(submission: Submission) -> bool:
    return submission.standing.state == Standing.State.REJECTED and any(
        (each["rule"], each["kind"]) == (CLASH, "defect") for each in submission.findings
    )


def version_named_in(filename: str, register: Register) -> int | None:
    """An export's name says which version it is."""
    name = re.escape(f"{register.program.code}-{register.type}-v")
    found = re.search(rf"{name}(\d{{1,9}})", filename, re.IGNORECASE)
    return int(found[1]) if found else None


def _finding(clash: Clash, comparison: Comparison, version: RegisterVersion) -> Finding:
    mine, now, column = clash.mine, clash.now, clash.column
    words = {"who": version.submission.author, "version": version.number}
    secret = bool(version.register.kind.confidential)
    if mine is None:
        message = (
            gettext("The file leaves out %(label)s, which %(who)s changed in version %(version)s.")
            if clash.contested
            else gettext("The file lacks %(label)s, which %(who)s added in version %(version)s.")
        )
        label = now.label if now else ""
        return defect(None, None, message % (words | {"label": label}), found=label)
    if now is None or column is None:
        return defect(mine, None, gettext("%(who)s removed this row in version %(version)s.") % words)
    message = (
        gettext("%(who)s changed %(column)s to “%(now)s” in version %(version)s. The file changes it too.")
        if clash.contested
        else gettext("%(who)s changed %(column)s to “%(now)s” in version %(version)s. The file undoes that.")
    )
    expected = comparison.text(now, column)
    return defect(
        mine,
        column if column in comparison.known else None,
        f"{mine.label}: {message % (words | {'column': column, 'now': expected})}",
        found=comparison.text(mine, column),
        expected=expected,
        confidential=secret,
    )


def clashes_of(
    table: Table[Any], named: int | None, snapshot: Snapshot, actor: Actor, how: OnClash
) -> Clashes:
    """People may replace their own uploads. Undoing anything else is a defect, unless they insist."""
    register = snapshot.registers[table.type]
    if register.current is None or table.missing:
        return Clashes()
    kept = register.versions.select_related("submission__author__user").defer("submission__findings")
    # Under the snapshot's version, in case another has been accepted meanwhile.
    newest_first = kept.filter(number__lte=register.current.number).order_by("-number")
    versions = {each.number: each for each in newest_first[:VERSIONS_SEARCHED]}

    def earlier() -> Iterator[tuple[int, Table[Any]]]:
        """Past the cache of tables, which old versions would push the current ones out of."""
        for version in list(versions.values())[1:]:
            yield version.number, snapshot.with_steps(register.kind.load(files.read(version.rows_id)))

    def is_own(clash: Clash) -> bool:
        submission = versions[clash.version].submission
        return submission.author == actor and bool(submission.entries.get(ON_CLASH))

    current = snapshot.context.registers[table.type]
    comparison = Comparison(snapshot.with_steps(table), current)
    base, found = comparison.clashes(register.current.number, earlier(), named if named in versions else None)
    notes, merged = [], None
    if how == OnClash.MERGE and (settled := [each for each in found if not each.contested]):
        merged, found = comparison.merged(settled), [each for each in found if each.contested]
        note = gettext("Merged with what has changed since version %(base)d. Changes kept: %(count)d.")
        notes.append(note % {"base": base, "count": len(settled)})
    if found:
        note = gettext("It seems to be made from version %(base)d. Later changes that it undoes: %(count)d.")
        notes.append(note % {"base": base, "count": len(found)})
    if (waiting := waiting_in(register)) and waiting.author != actor:
        note = gettext(
            "Unless it is rejected, it takes the place of %(number)s, by %(who)s, which is waiting."
        )
        notes.append(note % {"number": waiting.number, "who": waiting.author})
    findings = [_finding(each, comparison, versions[each.version]) for each in found if not is_own(each)]
    result = comparison.file if merged is None else snapshot.with_steps(merged)
    findings += step_clashes(table, result, current, snapshot.histories(table.type))
    if how == OnClash.OVERWRITE:
        findings = [replace(each, kind="warning") for each in findings]
    return Clashes([each.under(CLASH) for each in findings], notes, merged, base)
