"""Requests for information."""

from communications.actions.rfi_answers import answer_by_link
from communications.actions.rfi_issuing import submit_rfi
from communications.actions.rfis import draft_rfi
from documents.uploads import Upload
from orprogram.work.actions.approvals import approve
from tests.access.bodies import WHY
from tests.access.figures import FIGURES
from tests.access.lines import ANYONE, LEAD, MANAGEMENT, MEMBERS, PLANNERS, TRUSTED, VIEWER, get, patch, post
from tests.cast import PDF
from tests.communications.rfis.support import ASKED, fresh

DRAFTERS, HANDLERS = MEMBERS - VIEWER, MANAGEMENT | LEAD
FORM = {"subject": "Gland water", "sender": "Operations"}
EXTENSION = WHY | {"due_on": "2027-03-01"}
LETTER = {"text": "3 bar.", "received_on": "2026-12-21"}


def furnish(world):
    team = world.team

    def drafted(**more):
        return draft_rfi(world.program, actor=team.operations, files=[PDF], **ASKED | more)

    def submitted(**more):
        return submit_rfi(drafted(**more), actor=team.operations)

    def issued(**more):
        approval = (rfi := submitted(**more)).approval
        approve(approval, actor=team.manager, subject_hash=approval.subject_hash)
        return fresh(rfi)

    price = f"A price of {FIGURES['contract value']}"
    out, secret = issued(), issued(subject=price, context=price, confidential=True)
    world.name(
        draft_rfi=drafted(),
        submitted_rfi=submitted(),
        issued_rfi=out,
        answered_rfi=answer_by_link(issued().link.token, text="3 bar."),
        secret_rfi=answer_by_link(secret.link.token, text=price),
        secret_rfi_approval=secret.approval,
    )
    world.names |= {"rfi_link": out.link.token, "rfi_file": out.files.get().file_id}


def _form(name, let_in, /, *arguments, **data):
    return [get(name, let_in, *arguments), post(name, let_in, *arguments, **data)]


def _secret(line):
    return line.hidden_from(MEMBERS - TRUSTED)


PAGES = [
    get("rfis", MEMBERS),
    *(get("rfis", MEMBERS, export=each) for each in ("xlsx", "pdf")),
    *_form("rfi-draft", DRAFTERS, **FORM),
    *(get("rfi", MEMBERS, f"{{{each}_rfi}}") for each in ("draft", "submitted", "issued", "answered")),
    _secret(get("rfi", TRUSTED, "{secret_rfi}")),
    get("approval", MEMBERS, "{secret_rfi_approval}"),
    get("rfi-pdf", MEMBERS, "{issued_rfi}"),
    _secret(get("rfi-pdf", TRUSTED, "{secret_rfi}")),
    get("rfi-file", MEMBERS, "{issued_rfi}", "{rfi_file}"),
    _secret(get("rfi-file", TRUSTED, "{secret_rfi}", "{rfi_file}")),
    *_form("rfi-edit", HANDLERS, "{draft_rfi}", **FORM),
    post("rfi-submit", HANDLERS, "{draft_rfi}"),
    post("rfi-withdraw", HANDLERS, "{submitted_rfi}"),
    *_form("rfi-answer", HANDLERS, "{issued_rfi}", **LETTER),
    *_form("rfi-extend", HANDLERS, "{issued_rfi}", **EXTENSION),
    *(post(f"rfi-{each}", HANDLERS, "{issued_rfi}") for each in ("renew", "revoke", "restrict")),
    _secret(post("rfi-unrestrict", HANDLERS, "{secret_rfi}")),
    *_form("rfi-close", HANDLERS, "{answered_rfi}", resolution="Settled."),
    *_form("rfi-cancel", HANDLERS, "{issued_rfi}", **WHY),
    *_form("rfi-again", HANDLERS, "{answered_rfi}", **WHY),
    get("rfi-link", ANYONE, "{rfi_link}").naming_the_program_to(ANYONE),
    post("rfi-link", ANYONE, "{rfi_link}", text="3 bar."),
    get("rfi-link-file", ANYONE, "{rfi_link}", "{rfi_file}"),
]

REST = [
    get("api:rfi-list", MEMBERS),
    post("api:rfi-list", DRAFTERS, **FORM),
    get("api:rfi-summary", MEMBERS),
    get("api:rfi-detail", MEMBERS, "{answered_rfi}"),
    _secret(get("api:rfi-detail", TRUSTED, "{secret_rfi}")),
    patch("api:rfi-detail", HANDLERS, "{draft_rfi}", **FORM),
    get("api:rfi-pdf", MEMBERS, "{issued_rfi}"),
    get("api:rfi-file", MEMBERS, "{issued_rfi}", "{rfi_file}"),
    post("api:rfi-attach", HANDLERS, "{draft_rfi}", files=Upload("note.txt", b"A note.")),
    post("api:rfi-submit", HANDLERS, "{draft_rfi}"),
    post("api:rfi-withdraw", HANDLERS, "{submitted_rfi}"),
    post("api:rfi-answer", HANDLERS, "{issued_rfi}", **LETTER),
    post("api:rfi-extend", HANDLERS, "{issued_rfi}", **EXTENSION),
    post("api:rfi-renew-link", HANDLERS, "{issued_rfi}"),
    post("api:rfi-revoke-link", HANDLERS, "{issued_rfi}"),
    post("api:rfi-restrict", HANDLERS, "{issued_rfi}", confidential=True),
    post("api:rfi-close", HANDLERS, "{answered_rfi}", resolution="Settled."),
    post("api:rfi-cancel", HANDLERS, "{issued_rfi}", **WHY),
    post("api:rfi-ask-again", HANDLERS, "{answered_rfi}", **WHY),
    post("api:rfi-propose-change", PLANNERS, "{answered_rfi}", values={"workforce.shift_pattern": "5x2"}),
]
