"""A system's turnover dossier, and the report that its page and its files show."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from governance.gates.parts import Part
from orprogram.formats.reports.model import Block, Callout, Cell, Report, Section, Table, cell, row

GAPS_NAMED = 4


class Gap(Part):
    label: str
    reason: str

    def __str__(self) -> str:
        return f"{self.label}: {self.reason}" if self.label else self.reason


class Chapter(Part):
    name: str
    title: str
    # What there is, in a sentence.
    summary: str
    missing: tuple[Gap, ...]
    tables: tuple[Table, ...]


class Dossier(Part):
    code: str
    description: str
    area: str
    area_slug: str
    as_of: date
    chapters: tuple[Chapter, ...]

    @property
    def missing(self) -> list[Gap]:
        return [gap for chapter in self.chapters for gap in chapter.missing]

    @property
    def title(self) -> str:
        return f"{self.code} {self.description}".strip()

    def as_json(self) -> dict[str, Any]:
        def plain(table: Table) -> dict[str, Any]:
            rows = [[each.text for each in cells] for cells in table.rows]
            return {"title": table.title, "columns": table.columns, "rows": rows}

        chapters = [
            each.model_dump(exclude={"tables"}) | {"tables": list(map(plain, each.tables))}
            for each in self.chapters
        ]
        return self.model_dump(exclude={"chapters"}) | {"complete": not self.missing, "chapters": chapters}


def _anchor(chapter: Chapter) -> str:
    return f"dossier_{chapter.name}"


def _line(chapter: Chapter) -> list[Cell]:
    count = len(chapter.missing)
    lines = [chapter.summary, *(f"• {each}" for each in chapter.missing[:GAPS_NAMED])]
    if count > GAPS_NAMED:
        lines.append("• " + _("%(count)d more, below.") % {"count": count - GAPS_NAMED})
    state = cell(_("%(count)d missing") % {"count": count}, "bad") if count else cell(_("Complete"), "good")
    if not count and not chapter.tables[0].rows:
        state = cell(_("None"), "neutral")
    return row(Cell(text=chapter.title, leads_to=_anchor(chapter)), state, "\n".join(filter(None, lines)))


def _summary(dossier: Dossier) -> Iterator[Block]:
    if count := len(dossier.missing):
        title = ngettext("%(count)d thing is missing", "%(count)d things are missing", count)
        under = ", ".join(each.title for each in dossier.chapters if each.missing)
        yield Callout(
            title=title % {"count": count}, text=_("Under: %(parts)s.") % {"parts": under}, tone="bad"
        )
    else:
        yield Callout(title=_("Nothing is missing"), tone="good")
    yield Table(
        columns=[_("Part"), _("State"), _("What there is, and what is missing")],
        rows=[_line(each) for each in dossier.chapters],
    )


def _section(chapter: Chapter) -> Section:
    first, *others = chapter.tables
    blocks: list[Block] = [first.model_copy(update={"anchor": _anchor(chapter)}), *others]
    return Section(heading=chapter.title, blocks=blocks)


def dossier_report(dossier: Dossier) -> Report:
    words = {"area": dossier.area, "day": dossier.as_of}
    return Report(
        title=dossier.title,
        subtitle=_("Turnover dossier of a system in %(area)s, from the records of %(day)s.") % words,
        sections=[
            Section(heading=_("Summary"), blocks=list(_summary(dossier))),
            *map(_section, dossier.chapters),
        ],
    )
