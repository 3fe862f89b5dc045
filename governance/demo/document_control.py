"""The controller's part of the demo's past, by the days of the sample's own calendar."""

from documents.actions.currency import confirm_document
from documents.queries.search import KIND, Filters, search_documents
from governance.demo import changes, exchange
from governance.demo.library import import_the_library
from governance.demo.stage import Stage
from orprogram.search.queries import note_opened

SEARCHES = (
    ("operations", "300-PU-001"),
    ("hse", "acid spill"),
    ("contributor", "forklift licence"),
    ("hse", "forklift licence"),
    ("assets", "cathodic protection"),
)


def _review_on_time(stage: Stage) -> None:
    for number, by in (("SV-001-OPS-SOP-036", "operations"), ("SV-001-HSE-SOP-001", "hse")):
        note = "I read it with two shift supervisors, against how the work is done now."
        confirm_document(stage.program.documents.get(number=number), actor=stage.by(by), note=note)


def _search(stage: Stage) -> None:
    for by, query in SEARCHES:
        results = search_documents(stage.program, actor := stage.by(by), query, Filters())
        if (logged := results.log(actor, {"kind": KIND}, on_page=True)).found:
            note_opened(logged)


DOCUMENT_CONTROL = (
    ("2026-10-19", import_the_library),
    ("2026-10-19", exchange.list_what_vendors_owe),
    ("2026-11-16", exchange.send_the_first_packages),
    ("2026-11-16", changes.make_the_first_changes),
    ("2026-11-16", _review_on_time),
    ("2026-11-30", changes.extend_the_bypass),
    ("2026-12-03", exchange.supersede_what_others_hold),
    ("2026-12-15", exchange.leave_exchanges_open),
    ("2026-12-15", changes.leave_changes_open),
    ("2026-12-15", _search),
)
