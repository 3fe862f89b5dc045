"""What a specialist can look up. Nothing here writes, and no argument can name another program."""

from functools import partial

from django.utils.translation import gettext as _
from pydantic import Field

from agents.drafting.brief import Brief, Shelf
from agents.drafting.forms import Shape, Words
from agents.drafting.quoting import as_data
from agents.drafting.references import Unresolved, find_register, select
from agents.queries.library import ProgramLibrary
from agents.queries.submissions import results_of
from orprogram.errors import NotFound
from orprogram.llm.types import Tool

HITS, CHARACTERS, ROWS = 6, 6000, 40


class Search(Shape):
    query: Words


class ReadDocument(Shape):
    number: Words
    offset: int = Field(description="The character to start from; 0 at first.")


class ReadRegister(Shape):
    register_type: Words
    conditions: list[Words] = Field(description="Each as column=value. Empty for all rows.")
    offset: int = Field(description="The number of rows to skip; 0 at first.")


class ListDeliverables(Shape):
    pass


def _search(library: ProgramLibrary, asked: Search) -> str:
    found = [
        {"number": hit.row.document.number, "title": hit.summary.title, "excerpt": hit.excerpt}
        for hit in library.search(asked.query, HITS)
    ]
    return as_data("documents", found)


def _read_document(brief: Brief, library: ProgramLibrary, asked: ReadDocument) -> str:
    if (text := Shelf(brief.answers).text(asked.number) or library.text(asked.number)) is None:
        raise NotFound(_("This program has no such document whose text can be read."))
    start = max(asked.offset, 0)
    read = {"source": text.reference, "title": text.title, "characters": len(text.body)}
    return as_data("document", read | {"text": text.body[start : start + CHARACTERS]})


def _read_register(brief: Brief, asked: ReadRegister) -> str:
    try:
        register = find_register(brief, asked.register_type)
        rows = select(brief, register, asked.conditions)
    except Unresolved as error:
        raise NotFound(f"{error} {', '.join(error.suggestions)}") from error
    columns, start = brief.columns(register), max(asked.offset, 0)
    shown = [[row.row, *map(row.written, columns)] for row in rows[start : start + ROWS]]
    return as_data("register", {"matching": len(rows), "columns": ["row", *columns], "rows": shown})


def _list_deliverables(library: ProgramLibrary, asked: ListDeliverables) -> str:
    tasks, readable = (
        list(library.program.tasks.exclude(result="")),
        set(library.documents.values_list("pk", flat=True)),
    )
    results = results_of(library.program, tasks)
    found = [
        {"number": document.number, "title": task.title, "stale": task.stale}
        for task in tasks
        if (document := results[task.number].acceptance.revision.document).pk in readable
    ]
    return as_data("deliverables", found)


def tools_for(brief: Brief, library: ProgramLibrary) -> tuple[Tool, ...]:
    return (
        Tool(
            "search_documents",
            "Search the program's documents by words or tags.",
            Search,
            partial(_search, library),
        ),
        Tool(
            "read_document",
            "Read a document, a regulation or an accepted deliverable, by its number.",
            ReadDocument,
            partial(_read_document, brief, library),
        ),
        Tool(
            "read_register",
            "Read the rows of an accepted register.",
            ReadRegister,
            partial(_read_register, brief),
        ),
        Tool(
            "list_deliverables",
            "List the accepted deliverables, with their document numbers.",
            ListDeliverables,
            partial(_list_deliverables, library),
        ),
    )
