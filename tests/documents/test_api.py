from tests.cast import PDF
from tests.documents.support import text_file
from tests.rest import Rest, as_file


def test_each_revision_of_a_document_can_be_downloaded(team):
    team.write("survey", "hse")
    second = Rest.of(team, "hse").upload("tasks/T-001/upload/", file=as_file(PDF))
    viewer = Rest.of(team, "viewer")
    assert viewer.rows("documents/?workstream=hse", "number") == [second["document"]]
    path = f"documents/{second['document']}/"

    assert viewer.rows(path + "revisions/", "superseded") == [True, False]
    assert viewer.get(path + "download/") == PDF.data
    assert viewer.get(path + "download/?revision=R0&format=xlsx").startswith(b"PK")
    only_pdf = viewer.client.get(
        f"{viewer.root}{path}download/?revision=R0", headers={"Accept": "application/pdf"}
    )
    assert (only_pdf.status_code, only_pdf["Content-Type"]) == (200, "application/pdf")
    viewer.get(path + "download/?revision=R2", 404)
    viewer.get(path + "download/?format=odt", 400)


def test_a_draft_goes_from_upload_to_issue(team):
    author, reviewer, manager = (Rest.of(team, name) for name in ("operations", "hse", "manager"))
    entry = {"title": "Pump", "workstream": "operations", "type_code": "MAN", "tags": ["300-pu-001"]}
    path = f"documents/{author.upload('documents/', file=as_file(text_file('At 90')), **entry)['number']}/"
    author.upload(path + "draft/", 200, file=as_file(text_file("At 80")), based_on="0.1")
    author.upload(path + "draft/", 409, file=as_file(text_file("At 70")), based_on="0.1")
    assert author.get(path + "content/")["text"] == "At 80"
    assert [line["text"] for line in author.get(path + "compare/")["lines"]] == ["At 90", "At 80"]

    assert author.post(path + "reviews/", reviewers=["agent-hse"])["status"] == "in_review"
    assert author.rows(path + "reviews/")[0]["reviewers"] == [{"address": "agent-hse", "response": None}]
    reviewer.upload(
        path + "respond/", 200, version="0.2", outcome="approved_with_comments", markup=as_file(PDF)
    )
    markup = author.rows(path + "reviews/")[0]["reviewers"][0]["response"]["markup"]
    assert author.get(f"{path}markup/?sha256={markup}") == PDF.data

    manager.approve(manager.rows("approvals/", "number")[0])
    [document] = author.rows("documents/?tag=300-PU-001&status=approved")
    assert (document["current"]["number"], document["draft"]) == ("SP-OPS-MAN-001-R0", None)
    assert author.patch(path, plant_area="300")["tags"] == ["300-PU-001"]
