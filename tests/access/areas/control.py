"""Search, currency, imports, transmittals, vendor documents and changes."""

from datetime import timedelta

from documents.actions import chasing, implementing, register, replies, vendors
from documents.actions.distribution import save_list
from documents.actions.incoming import log_incoming
from tests.access.bodies import OWED, WHY
from tests.access.lines import (
    ANYONE,
    ASSETS_LEAD,
    CONTROL,
    DIRECTOR,
    LEAD,
    LEADS,
    MANAGEMENT,
    MANAGER,
    MEMBERS,
    TRUSTED,
    VIEWER,
    delete,
    get,
    patch,
    post,
)
from tests.cast import PDF, as_upload
from tests.documents import support

KEEPERS = CONTROL | DIRECTOR
HANDLERS = CONTROL | LEAD
PREPARERS = KEEPERS | LEAD

ANA = "ana@example.com"
PACKAGE = {"title": "Drawings", "purpose": "review", "respond_by": "2027-02-01"}
REGISTER = as_upload([{"number": "OLD-OPS-1", "title": "Old", "link": "https://example.com/old"}])
VENDOR_LIST = as_upload([{"vendor": "V", "title": "List", "tag": "P-2", "due": "2027-08-02"}])
ARRIVAL = {"sender": "Pumps Ltd", "senders_number": "T-2", "file": as_upload([{"number": "V-2"}])}
MOC = {"title": "Move a valve", "workstream": "operations", "kind": "permanent"}
TRAINED = {"note": "All crews.", "evidence": PDF}
LONGER = WHY | {"until": "2027-03-01"}
WORDING = {"text": "Late: $documents"}


def furnish(world):
    team, program = world.team, world.program
    procedure = support.added(team, "Procedure", type_code="DWG", originator="Pumps Ltd")
    support.issued(team, procedure)
    secret, costly = support.added(team, "Secret"), support.added(team, "Costly", confidential=True)
    register.restrict_document(secret, actor=team.controller, restricted=True)
    out = support.sent(team, procedure, by="operations", recipients=[ANA, "bob@example.com"])
    replies.reply_by_link(support.token_of(out, 1), outcome="approved", markup=support.text_file("Red"))
    incoming = log_incoming(
        program,
        actor=team.controller,
        sender="Pumps Ltd",
        senders_number="T-1",
        listing=as_upload([{"number": "V-1"}]),
        archive=support.text_file("Came", "V-1.txt"),
    )
    save_list(program, actor=team.controller, name="Site", people=ANA)
    chasing.propose_wording(program, actor=team.controller, **WORDING)
    ours = {"by": "operations"}
    soon = program.today() + timedelta(days=30)
    under_way = support.started(team, kind="temporary", expires_on=soon, **ours)
    finished = support.authorised(team, needs_training=False, **ours)
    world.name(
        procedure=procedure,
        out=out,
        unsent=support.prepared(team, procedure, **ours),
        secret_transmittal=support.prepared(team, secret),
        costly_transmittal=support.prepared(team, costly),
        incoming=incoming,
        owed=support.expected(team, due_on=soon + timedelta(days=300)),
        answered=vendors.link_document(
            support.expected(team, "Drawing"), actor=team.controller, document=procedure.number
        ),
        initiated=support.initiated(team, **ours),
        authorised=support.authorised(team, **ours),
        under_way=under_way,
        training=under_way.steps.get().task,
        finished=implementing.start_implementation(finished, actor=team.operations),
    )
    world.names |= {"link": support.token_of(out), "arrived": incoming.lines.get().file_id}


def _form(name, let_in, /, *arguments, **data):
    return [get(name, let_in, *arguments), post(name, let_in, *arguments, **data)]


PAGES = [
    get("search", MEMBERS, q="procedure"),
    post("search-opened", MEMBERS, search=1).giving(204).unrecorded(),
    get("search-log", CONTROL),
    get("document-search", MEMBERS, q="procedure"),
    get("currency", MEMBERS),
    *_form("document-confirm", HANDLERS, "{procedure}", version="1.0", note="Read."),
    get("document-import", CONTROL),
    post("document-import", CONTROL, file=REGISTER).giving(200).unrecorded(),
    get("document-import-template", MEMBERS),
    get("transmittals", MEMBERS),
    get("outdated-copies", MEMBERS),
    *_form("transmittal-add", CONTROL | LEADS, **PACKAGE),
    get("transmittal", MEMBERS, "{out}"),
    get("transmittal", KEEPERS, "{secret_transmittal}").hidden_from(MEMBERS - KEEPERS),
    *_form("transmittal-edit", HANDLERS, "{unsent}", **PACKAGE),
    post("transmittal-submit", HANDLERS, "{unsent}"),
    *_form("transmittal-withdraw", HANDLERS, "{out}", **WHY),
    get("transmittal-cover", TRUSTED, "{costly_transmittal}"),
    get("transmittal-package", TRUSTED, "{costly_transmittal}"),
    *_form("transmittal-reply", HANDLERS, "{out}", ANA, comment="By letter."),
    get("transmittal-markup", MEMBERS, "{out}", "bob@example.com"),
    post("transmittal-renew", HANDLERS, "{out}", ANA),
    post("transmittal-revoke", HANDLERS, "{out}", ANA),
    get("transmittal-link", ANYONE, "{link}").naming_the_program_to(ANYONE),
    post("transmittal-link", ANYONE, "{link}", step="acknowledge"),
    get("distribution-lists", MEMBERS),
    *_form("distribution-list-edit", CONTROL, name="Owner", people=ANA),
    post("distribution-list-remove", CONTROL, name="Site"),
    get("incoming-transmittals", KEEPERS),
    *_form("incoming-transmittal-add", CONTROL, **ARRIVAL),
    get("incoming-transmittal", KEEPERS, "{incoming}"),
    *_form("incoming-transmittal-register", CONTROL, "{incoming}", workstream="hse", type_code="DOC"),
    get("incoming-transmittal-file", KEEPERS, "{incoming}", "{arrived}"),
    get("vendor-documents", MEMBERS),
    get("handover", MEMBERS),
    *_form("vendor-document-add", KEEPERS, **OWED),
    get("vendor-document-import", KEEPERS),
    post("vendor-document-import", KEEPERS, file=VENDOR_LIST).giving(200).unrecorded(),
    *_form("vendor-reminder", KEEPERS, **WORDING),
    post("vendor-reminder-stop", KEEPERS),
    get("vendor-document", MEMBERS, "{owed}"),
    *_form("vendor-document-edit", KEEPERS, "{owed}", **OWED),
    *_form("vendor-document-receive", HANDLERS, "{owed}", file=support.text_file("Sent")),
    *_form("vendor-document-link", HANDLERS, "{owed}", document="{procedure}"),
    *_form("vendor-document-unlink", HANDLERS, "{answered}", **WHY),
    *_form("vendor-document-cancel", KEEPERS, "{owed}", **WHY),
    get("changes", MEMBERS),
    *_form("change-add", MEMBERS - VIEWER, **MOC),
    get("change", MEMBERS, "{under_way}"),
    get("change-record", MEMBERS, "{under_way}", format="xlsx"),
    *_form("change-edit", PREPARERS, "{initiated}", **MOC),
    *_form("change-documents", PREPARERS, "{initiated}", include="{procedure}"),
    post("change-submit", PREPARERS, "{initiated}"),
    *_form("change-start", PREPARERS, "{authorised}", due_on="2027-02-01"),
    *_form("change-step", MANAGER | LEAD, "{under_way}", "{training}", **TRAINED),
    *_form("change-extend", PREPARERS, "{under_way}", **LONGER),
    *_form("change-close", MANAGEMENT | LEAD, "{finished}", note="Checked."),
    get("change-abandon", PREPARERS, "{under_way}"),
    post("change-abandon", MANAGEMENT, "{under_way}", **WHY),
]

REST = [
    get("api:search-everything", MEMBERS, q="procedure"),
    get("api:search-log", CONTROL),
    get("api:search-unanswered", CONTROL),
    get("api:document-search", MEMBERS, q="procedure"),
    get("api:document-currency", MEMBERS),
    post("api:document-confirm", HANDLERS, "{procedure}", note="Read."),
    post("api:document-import", CONTROL, file=REGISTER),
    get("api:transmittal-list", MEMBERS),
    post("api:transmittal-list", CONTROL | LEAD | ASSETS_LEAD, **PACKAGE),
    get("api:transmittal-outdated", MEMBERS),
    get("api:transmittal-detail", KEEPERS, "{secret_transmittal}").hidden_from(MEMBERS - KEEPERS),
    patch("api:transmittal-detail", HANDLERS, "{unsent}", title="Renamed"),
    get("api:transmittal-check", MEMBERS, "{unsent}"),
    post("api:transmittal-submit", HANDLERS, "{unsent}"),
    post("api:transmittal-withdraw", HANDLERS, "{out}", **WHY),
    *(get(f"api:transmittal-{each}", TRUSTED, "{costly_transmittal}") for each in ("cover", "package")),
    get("api:transmittal-correspondence", TRUSTED, "{costly_transmittal}"),
    post("api:transmittal-reply", HANDLERS, "{out}", email=ANA, comment="By letter."),
    get("api:transmittal-markup", MEMBERS, "{out}", email="bob@example.com"),
    post("api:transmittal-renew", HANDLERS, "{out}", email=ANA),
    post("api:transmittal-revoke", HANDLERS, "{out}", email=ANA),
    get("api:distribution-list-list", MEMBERS),
    post("api:distribution-list-list", CONTROL, name="Owner", people=[ANA]),
    get("api:distribution-list-detail", MEMBERS, "Site"),
    delete("api:distribution-list-detail", CONTROL, "Site"),
    get("api:incoming-transmittal-list", KEEPERS),
    post("api:incoming-transmittal-list", CONTROL, **ARRIVAL),
    get("api:incoming-transmittal-detail", KEEPERS, "{incoming}"),
    post("api:incoming-transmittal-register", CONTROL, "{incoming}", workstream="hse"),
    get("api:incoming-transmittal-file", KEEPERS, "{incoming}", sha256="{arrived}"),
    get("api:vendor-document-list", MEMBERS),
    post("api:vendor-document-list", KEEPERS, **OWED),
    post("api:vendor-document-import", KEEPERS, file=VENDOR_LIST),
    get("api:vendor-document-handover", MEMBERS),
    get("api:vendor-document-reminder", MEMBERS),
    post("api:vendor-document-reminder", KEEPERS, **WORDING),
    post("api:vendor-document-stop-reminder", KEEPERS),
    get("api:vendor-document-detail", MEMBERS, "{owed}"),
    patch("api:vendor-document-detail", KEEPERS, "{owed}", title="Renamed"),
    post("api:vendor-document-receive", HANDLERS, "{owed}", file=support.text_file("Sent")),
    post("api:vendor-document-link", HANDLERS, "{owed}", document="{procedure}"),
    post("api:vendor-document-unlink", HANDLERS, "{answered}", **WHY),
    post("api:vendor-document-cancel", KEEPERS, "{owed}", **WHY),
    get("api:change-list", MEMBERS),
    post("api:change-list", MEMBERS - VIEWER, **MOC),
    get("api:change-detail", MEMBERS, "{under_way}"),
    patch("api:change-detail", PREPARERS, "{initiated}", title="Renamed"),
    post("api:change-documents", PREPARERS, "{initiated}", include=["{procedure}"]),
    post("api:change-submit", PREPARERS, "{initiated}"),
    post("api:change-start", PREPARERS, "{authorised}"),
    post("api:change-step", MANAGER | LEAD, "{under_way}", task="{training}", **TRAINED),
    post("api:change-extend", PREPARERS, "{under_way}", **LONGER),
    post("api:change-close", MANAGEMENT | LEAD, "{finished}", note="Checked."),
    post("api:change-abandon", MANAGEMENT, "{under_way}", **WHY),
    get("api:change-record", MEMBERS, "{under_way}", format="xlsx"),
]
