import csv
from datetime import date

from django.db import transaction
from django.urls import reverse

from documents.actions.issuing import issue_revision, reserve_number
from documents.actions.register import retire_document
from orprogram.ledger import files
from tests.cast import PDF, run_jobs
from tests.documents.support import added, issued, text_file
from tests.rest import as_file

DOCUMENTS = "/programs/SP/documents/"


@transaction.atomic
def issue(team, document, data=PDF.data, **options):
    upload = {"file": files.store(data), "filename": "signed.pdf", "media_type": "application/pdf"}
    issue_revision(document, actor=team.manager, author=team.hse, **upload, **options)
    return document


@transaction.atomic
def reserve(team, title, type_code="SOP", workstream="operations", **options):
    return reserve_number(team.program, title=title, workstream=workstream, type_code=type_code, **options)


def test_the_register_filters_sorts_and_exports(team, django_assert_max_num_queries):
    client = team.client("viewer")
    assert "No documents yet" in client.get(DOCUMENTS).text
    # Today is 21 December 2026, and a procedure is reviewed every twelve months.
    issue(team, reserve(team, "Lapsed"), issued_on=date(2025, 12, 20))
    issue(team, reserve(team, "Due today"), issued_on=date(2025, 12, 21))
    issue(team, reserve(team, "Record", "EVD", "hse", originator_number="ACME-7"))
    reserve(team, "Only reserved")

    def titles(**query):
        return [document.title for document in client.get(DOCUMENTS, query).context["page"]]

    assert titles() == ["Record", "Due today", "Lapsed"]
    assert titles(sort="review") == ["Lapsed", "Due today", "Record"]
    assert titles(review="overdue") == ["Lapsed"]
    assert titles(review="soon") == ["Due today"]
    assert titles(q="acme") == titles(type="EVD") == titles(workstream="hse") == ["Record"]
    [row] = csv.DictReader(client.get(DOCUMENTS, {"review": "overdue", "export": "csv"}).text.splitlines())
    assert (row["Title"], row["Revision"], row["Review due"]) == ("Lapsed", "R0", "2026-12-20")
    with django_assert_max_num_queries(12):
        client.get(DOCUMENTS)


def test_each_revision_opens_with_its_marks_and_comes_back_as_it_was_sent(team):
    document = issue(team, reserve(team, "Start-up"), approved_by="Ana Rojas", marks=["Not machine-checked"])
    issue(team, document, b"%PDF-1.4 mended")
    client, url = team.client("viewer"), document.get_absolute_url()

    first = client.get(url, {"version": "1.0"}).text
    assert all(text in first for text in ("revision is superseded", "Ana Rojas", "Not machine-checked"))
    assert "revision is superseded" not in client.get(url).text
    assert client.get(url + "1.0/download/").content == PDF.data
    assert client.get(url + "2.0/download/").content == b"%PDF-1.4 mended"
    for missing in ("?version=3.0", "?version=x", "3.0/download/"):
        assert client.get(url + missing).status_code == 404


def test_a_report_is_shown_and_rendered_unless_it_is_confidential_to_the_reader(team):
    team.write("survey", "hse", text="The pond <b>liner</b> is sound.")
    team.approve_deliverables()
    viewer, url = team.client("viewer"), team.program.documents.get(title="Survey").get_absolute_url()

    assert "The pond &lt;b&gt;liner" in viewer.get(url).text
    assert viewer.get(url + "1.0/download/").content.startswith(b"%PDF")
    assert viewer.get(url + "1.0/download/?format=xlsx").content.startswith(b"PK")
    assert "The formats are: pdf, xlsx" in viewer.get(url + "1.0/download/?format=exe").text

    team.program.documents.update(confidential=True)
    page = viewer.get(url).text
    assert "This document is confidential" in page
    assert "liner" not in page
    assert viewer.get(url + "1.0/download/").status_code == 403
    assert "liner" in team.client("controller").get(url).text


def test_the_register_finds_drafts_and_tags_and_leaves_out_what_is_obsolete(team):
    issued(team, added(team, "In force", plant_area="300", tags=["300-PU-001"]))
    added(team, "Begun", tags=["300-PU-0011"])
    retire_document(added(team, "Gone"), actor=team.controller, reason="Not needed.")

    def titles(**query):
        return sorted(each.title for each in team.client("viewer").get(DOCUMENTS, query).context["page"])

    assert titles() == ["Begun", "In force"]
    assert titles(q="300-pu-001") == titles(plant_area="300") == titles(status="approved") == ["In force"]
    assert (titles(status="draft"), titles(status="obsolete")) == (["Begun"], ["Gone"])


def test_a_draft_is_added_revised_and_reviewed_on_the_pages(team):
    author, reviewer = team.client("operations"), team.client("hse")
    entry = {"title": "Pump", "workstream": "operations", "type_code": "MAN", "tags": "p-1; p-2"}
    refused = author.post(DOCUMENTS + "new/", entry | {"name": "Pump 7", "file": as_file(text_file("At 90"))})
    assert "SP-OPS-MAN-007-R0" in refused.context["form"].errors["name"][0]
    url = author.post(DOCUMENTS + "new/", entry | {"file": as_file(text_file("At 90"))}).url

    assert author.post(url + "draft/", {"file": as_file(text_file("At 80"))}).url == url + "?version=0.2"
    run_jobs()
    assert "<del>At <mark>90</mark></del>" in author.get(url + "compare/").text
    author.post(url + "review/", {"reviewers": ["agent-hse"]})
    assert "Drafts for your review" in reviewer.get(reverse("my-work", args=["SP"])).text
    reviewer.post(url + "0.2/comment/", {"text": "Why 80?", "place": "Line 1"})
    reviewer.post(url + "respond/", {"version": "0.2", "outcome": "approved_with_comments"})

    page = author.get(url).text
    assert all(text in page for text in ("Why 80?", "Approved with comments", "waiting for approval", "P-2"))
    assert (
        "Approved with comments"
        in team.client("manager").get(team.program.approvals.get().get_absolute_url()).text
    )
