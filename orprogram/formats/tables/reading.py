"""From a file's bytes to typed records. The work goes column by column, which keeps long tables quick."""

import re
from collections.abc import Iterable, Sequence
from itertools import repeat, zip_longest

from django.utils.translation import gettext as _

from orprogram.errors import Unreadable
from orprogram.formats.tables import limits
from orprogram.formats.tables.body import body_of
from orprogram.formats.tables.conventions import Doubt, Evidence, settle_date_order, settle_decimal
from orprogram.formats.tables.dates import read_date
from orprogram.formats.tables.filling import fill_down, merge_notes
from orprogram.formats.tables.grid import Cell, Grid, text_of
from orprogram.formats.tables.headers import Header, check_mapped_headers
from orprogram.formats.tables.layout import Layout
from orprogram.formats.tables.model import BadCell, Column, Kind, ReadOptions, Record, Sheet
from orprogram.formats.tables.numbers import currency_named
from orprogram.formats.tables.opening import find_table
from orprogram.formats.tables.scales import scale_of
from orprogram.formats.tables.text import fold, listed
from orprogram.formats.tables.values import NUMERIC, ColumnReader

_FULL_DATE = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{4}\b")


def read_table(
    data: bytes,
    filename: str,
    columns: Sequence[Column],
    options: ReadOptions = ReadOptions(),  # noqa: B008 (it is frozen)
    layout: Layout | None = None,
) -> Sheet:
    """Raises Unreadable, whose `field` names the option that would settle an ambiguous file."""
    notes: list[str] = []
    layout = layout or Layout()
    grid, header = find_table(data, filename, columns, options, notes, layout)
    layout.see_header(grid, header)
    check_mapped_headers(options.mapping, header.labels)
    present = [column for column in columns if column.name in header.places]
    shown = [title or label for title, label in zip(header.titles, header.labels, strict=True)]
    titles = {column.name: shown[header.places[column.name]] for column in present}
    notes += _layout_notes(grid, header, titles)
    typed = [header.places[column.name] for column in present if column.kind not in (Kind.TEXT, Kind.LIST)]
    amounts = {header.places[each.name]: titles[each.name] for each in present if each.kind is Kind.NUMBER}
    notes += merge_notes(grid, grid.numbers[header.index], amounts)
    body, units = body_of(grid, header, typed, list(amounts), notes)
    _check_rows(body, header)

    cells = _columns_of(body, width=len(header.titles))
    extras = _extra_columns(header, cells, notes)
    dates, numbers = Evidence(), Evidence()
    own = {column.name: cells[header.places[column.name]] for column in present}
    own |= fill_down(present, own, body.numbers, titles, notes)
    readers = [
        ColumnReader(column, own[column.name], dates if column.kind is Kind.DATE else numbers)
        for column in present
    ]
    headings = {
        name: f"{title} {units.get(header.places[name], '')}".strip() for name, title in titles.items()
    }

    dated = [reader for reader in readers if reader.column.kind is Kind.DATE]
    numeric = [reader for reader in readers if reader.column.kind in NUMERIC]
    doubt = _first_doubt(dated, body, titles)
    if doubt and not dates.proofs:
        _weigh_other_dates(extras.values(), dates)
    _settle(dated, settle_date_order(dates, doubt, options.date_order, notes))
    doubt = _first_doubt(numeric, body, titles)
    _settle(numeric, settle_decimal(numbers, doubt, options.decimal, body.separator, notes))
    scales = _apply_headings(numeric, headings, notes)
    notes += _value_notes(readers, titles)

    return Sheet(
        records=_records(body.numbers, columns, readers, extras),
        present=list(titles),
        missing=[column.name for column in columns if column.required and column.name not in titles],
        extra_columns=list(extras),
        notes=notes,
        grid=grid,
        header_row=grid.numbers[header.index],
        places=header.places,
        headers=titles,
        scales=scales,
    )


def _layout_notes(grid: Grid, header: Header, titles: dict[str, str]) -> Iterable[str]:
    if (number := grid.numbers[header.index]) > 1:
        yield _("The header is on row %(row)s.") % {"row": number}
    renamed = [
        _("“%(header)s” as %(column)s") % {"header": title, "column": name}
        for name, title in titles.items()
        if fold(title).replace("_", "") != fold(name).replace("_", "")
        and name not in header.recalled.values()
    ]
    if renamed:
        yield _("Columns read under other names: %(columns)s.") % {"columns": ", ".join(renamed)}
    recalled = [
        _("“%(header)s” as %(column)s") % {"header": label, "column": name or _("unchecked")}
        for label, name in header.recalled.items()
    ]
    if recalled:
        yield _("Read as remembered from an earlier import: %(columns)s.") % {"columns": ", ".join(recalled)}


def _check_rows(body: Grid, header: Header) -> None:
    if len(body.rows) > limits.MAX_ROWS:
        raise limits.too_many_rows()
    if not body.separator:
        return
    width = len(header.titles)
    for number, row in zip(body.numbers, body.rows, strict=True):
        # Every cell after the stray separator is under the wrong header, so no finding could be trusted.
        if len(row) > width and any(map(text_of, row[width:])):
            raise Unreadable(
                _(
                    "Row %(row)s has %(cells)s cells, but the header has %(width)s. "
                    "Put quotation marks around any value that contains “%(separator)s”."
                )
                % {"row": number, "cells": len(row), "width": width, "separator": body.separator}
            )


def _columns_of(body: Grid, width: int) -> list[Sequence[Cell]]:
    columns: list[Sequence[Cell]] = []
    for cells in zip_longest(*body.rows, fillvalue=""):
        # Cells are looked up by value, and Python takes True for 1.
        if bool in set(map(type, cells)):
            cells = tuple(str(cell).upper() if isinstance(cell, bool) else cell for cell in cells)
        columns.append(cells)
    return columns + [("",) * len(body.rows)] * (width - len(columns))


def kept_unchecked(columns: Sequence[str]) -> str:
    return _("Columns kept but not checked: %(columns)s.") % {"columns": listed(columns)}


def _extra_columns(header: Header, cells: list[Sequence[Cell]], notes: list[str]) -> dict[str, list[str]]:
    extras: dict[str, list[str]] = {}
    places = set(header.places.values())
    taken = {fold(header.titles[place]) for place in places}
    for place, (title, own) in enumerate(zip_longest(header.titles, cells, fillvalue="")):
        if place in places:
            continue
        texts = {cell: text_of(cell) for cell in set(own)}
        if not title and not any(texts.values()):
            continue
        letters = limits.column_letters(place)
        name = title or _("Column %(letters)s") % {"letters": letters}
        while fold(name) in taken:
            name = f"{name} ({letters})"
        if title and name != title:
            notes.append(
                _("“%(header)s” heads more than one column. The one in column %(letters)s is not checked.")
                % {"header": title, "letters": letters}
            )
        taken.add(fold(name))
        extras[name] = [texts[cell] for cell in own]
    if extras:
        notes.append(kept_unchecked(list(extras)))
    return extras


def _first_doubt(readers: Sequence[ColumnReader], body: Grid, titles: dict[str, str]) -> Doubt | None:
    doubts = [
        Doubt(body.numbers[reader.cells.index(cell)], titles[reader.column.name], reader.ambiguous[cell])
        for reader in readers
        for cell in list(reader.ambiguous)[:1]
    ]
    return min(doubts, key=lambda doubt: doubt.row, default=None)


def _weigh_other_dates(columns: Iterable[Sequence[str]], evidence: Evidence) -> None:
    """Unknown columns show the day order too. Their numbers show nothing: 1.10 may be a code."""
    for texts in columns:
        for text in filter(_FULL_DATE.match, dict.fromkeys(texts)):
            evidence.weigh(text, read_date(text))


def _settle(readers: Sequence[ColumnReader], convention: str | None) -> None:
    for reader in readers:
        reader.settle(convention)


def _apply_headings(
    readers: Sequence[ColumnReader], headings: dict[str, str], notes: list[str]
) -> dict[str, int]:
    """Holds each column to its heading's currency and scale. Returns the scales."""
    scales = {}
    for reader in readers:
        heading = headings[reader.column.name]
        reader.keep_to_one_currency(currency_named(heading))
        if (factor := scale_of(heading, reader.column)) > 1:
            reader.scale(factor)
            scales[reader.column.name] = factor
            message = _("Numbers under “%(header)s” were multiplied by %(factor)s.")
            notes.append(message % {"header": heading, "factor": f"{factor:,}"})
    return scales


def _value_notes(readers: Sequence[ColumnReader], titles: dict[str, str]) -> Iterable[str]:
    for reader in readers:
        header = titles[reader.column.name]
        if reader.has_serial_dates:
            yield _("Numbers under “%(header)s” were read as spreadsheet dates.") % {"header": header}


def _records(
    numbers: list[int],
    columns: Sequence[Column],
    readers: Sequence[ColumnReader],
    extras: dict[str, list[str]],
) -> list[Record]:
    blanks = {column.name: () if column.kind is Kind.LIST else None for column in columns}
    values: dict[str, Iterable[object]] = {name: repeat(blank) for name, blank in blanks.items()}
    for reader in readers:
        values[reader.column.name] = map(reader.meanings.__getitem__, reader.cells)
    names = list(values)
    records = [
        Record(number, dict(zip(names, row, strict=True)), {}, {})
        for number, row in zip(numbers, zip(*values.values(), strict=False), strict=False)
    ]
    for reader in readers:
        name = reader.column.name
        if bad := {cell: value for cell, value in reader.meanings.items() if type(value) is BadCell}:
            for record, cell in zip(records, reader.cells, strict=True):
                if cell in bad:
                    record.bad[name], record.values[name] = bad[cell], blanks[name]
    for name, texts in extras.items():
        for record, text in zip(records, texts, strict=True):
            record.extra[name] = text
    return records
