"""An RFI at each of its stages. The clock starts on Monday 21 December 2026."""

import io
from datetime import date

from pypdf import PdfReader

from communications.actions.rfi_answers import answer_by_link
from communications.actions.rfi_issuing import submit_rfi
from communications.actions.rfi_notices import link_path
from communications.actions.rfis import draft_rfi
from tests.cast import run_jobs

VENDOR = "ana@example.com"
# A Monday, two weeks on.
DUE = date(2027, 1, 4)
ASKED = {
    "subject": "Seal water",
    "to": f"Ana Rojas <{VENDOR}>",
    "context": "The data sheet is silent.",
    "questions": ["Which pressure?", "Which flow?"],
    "impact": "The pumps cannot start.",
}


def fresh(rfi):
    return type(rfi).objects.get(pk=rfi.pk)


def drafted(team, by="hse", **values):
    return draft_rfi(team.program, actor=getattr(team, by), **ASKED | {"due_on": DUE} | values)


def issue(team, rfi, by="hse"):
    team.approve(submit_rfi(rfi, actor=getattr(team, by)).approval, "director")
    return fresh(rfi)


def issued(team, by="hse", **values):
    return issue(team, drafted(team, by, **values), by)


def blocking(team):
    return issued(team, task=team.task("survey"), blocks=True)


def answer(rfi, text="3 bar.", **values):
    answer_by_link(fresh(rfi).link.token, text=text, **values)
    run_jobs()
    return fresh(rfi)


def link(rfi):
    return link_path(fresh(rfi).link)


def pdf_text(data):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages).split())


def go_to(days, team, day):
    days.pass_by((day - team.program.today()).days)
