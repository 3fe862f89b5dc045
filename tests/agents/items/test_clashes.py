import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from agents.actions.imports import start_import, submit_import
from agents.actions.registers import confirm_register, settle_clashes
from agents.actions.rows import change_row
from agents.queries.files import file_of
from agents.queries.snapshot import stored_table
from agents.registers.reading import read_register
from documents.uploads import Upload
from orprogram.errors import Refused
from orprogram.programs.writing import history
from tests.agents.items.support import PHOTO, PUNCH, close_and_verify, item, step
from tests.shell import orprogram
from tests.start_up import register_file


def export(plant, type="punch", form="csv"):
    response = plant.client("manager").get(plant.register(type).get_absolute_url(), {"export": form})
    return Upload(response["Content-Disposition"].split('"')[1], response.content)


def edit(plant, row, type="punch", base=None, **cells):
    register = plant.register(type)
    based_on = (base or register.accepted).number
    return change_row(register, actor=plant.manager, based_on=based_on, row=row, cells=cells)


def with_text(upload, old, new):
    assert old.encode() in upload.data
    return Upload(upload.filename, upload.data.replace(old.encode(), new.encode()))


def clashes(submission):
    return [
        (each["kind"], each["row"], each["field"]) for each in submission.findings if each["rule"] == "CLASH"
    ]


def test_an_older_export_leaves_steps_standing_and_says_so(plant):
    before = export(plant, form="xlsx")
    close_and_verify(plant, 3)
    verified = export(plant)

    older = plant.submit("punch", before, "execution")
    assert (older.standing.state, clashes(older)) == ("accepted", [("warning", 3, "cleared_by")])
    assert item(plant, 3).state == "verified"

    step(plant, "reopened", "hse", 3, note="It leaks.")
    stale = plant.submit("punch", verified, "execution")
    assert (stale.standing.state, clashes(stale)) == ("accepted", [("warning", 3, "cleared_by")])
    assert f"Hse reopened {item(plant, 3).number} here" in str(stale.findings)
    assert item(plant, 3).state == "open"


@pytest.mark.parametrize(
    ("type", "verifier", "column"), [("punch", "hse", "verified_by"), ("checklist", "operations", "status")]
)
def test_a_step_that_stands_is_shown_at_a_cell_that_differs(plant, type, verifier, column):
    step(plant, "closed", "contributor", 3, type=type, evidence=PHOTO)
    closed = export(plant, type)
    step(plant, "verified", verifier, 3, type=type)

    older = plant.submit(type, closed, "manager")
    assert clashes(older) == [("warning", 3, column)]
    [finding] = (each for each in older.findings if each["rule"] == "CLASH")
    assert finding["found"] != finding["expected"]


def test_a_fresh_export_of_either_register_goes_back_in_as_it_is(plant):
    close_and_verify(plant, 3, type="checklist", by="operations")
    step(plant, "closed", "contributor", 4, note="Painted.")
    for type in ("punch", "checklist"):
        again = plant.submit(type, export(plant, type), "manager")
        assert (again.standing.state, clashes(again)) == ("accepted", [])
    assert (item(plant, 4).closed_here, item(plant, 3, "checklist").state) == (True, "verified")


def test_rewording_or_dropping_a_closed_item_takes_an_overwrite(plant, tmp_path):
    step(plant, "closed", "contributor", 4, note="Painted.")
    assert clashes(plant.hand_in("punch", PUNCH | {4: None})) == [("defect", None, None)]
    reworded = with_text(export(plant), "Paint the handrail", "Replace the handrail")
    assert clashes(plant.submit("punch", reworded, "execution", on_clash="merge")) == [
        ("defect", 4, "description")
    ]

    (tmp_path / "punch.csv").write_bytes(reworded.data)
    assert "CLASH" in orprogram(f"submit {tmp_path}/punch.csv --type punch --overwrite").out
    assert (item(plant, 4).text, item(plant, 4).state) == ("Replace the handrail", "open")


def test_an_edit_made_since_is_shown_and_merged_on_the_page(plant):
    older = with_text(export(plant), "Paint the handrail", "Paint both handrails")
    edit(plant, 4, owner="Assets")
    rejected, client = plant.submit("punch", older, "execution"), plant.client("execution")
    assert (rejected.verdict, clashes(rejected)) == ("rejected", [("defect", 4, "owner")])
    page = client.get(rejected.get_absolute_url()).text
    assert "Manager changed owner to “Assets” in version 2" in page
    assert "It would undo later work" in page
    assert 'value="merge"' in page

    client.post(reverse("submission-clashes", args=["SP", rejected.number]), {"on_clash": "merge"})

    assert (item(plant, 4).text, item(plant, 4).row.owner) == ("Paint both handrails", "Assets")
    merged = plant.register("punch").accepted
    sent = file_of(merged)
    in_the_file = read_register(merged.register.kind, sent.data, sent.filename).table
    assert in_the_file.rows == stored_table("punch", merged.content_id).rows
    assert history(merged).get(action="submission.clashes_settled").details["how"] == "merge"
    with pytest.raises(Refused, match="rejected for clashes"):
        settle_clashes(rejected, actor=plant.execution, on_clash="overwrite")
    assert clashes(confirm_register(plant.register("punch"), actor=plant.execution)) == []


def test_a_contested_cell_outlasts_merges_and_row_edits_until_someone_insists(plant):
    older = with_text(export(plant), "Paint the handrail", "Paint both handrails")
    edit(plant, 4, owner="Assets", description="Paint the stairs")
    once = plant.submit("punch", older, "execution", on_clash="merge")
    page = plant.client("execution").get(once.get_absolute_url()).text
    assert "All that could be merged has been" in page
    assert ('value="merge"' in page, 'value="overwrite"' in page) == (False, True)
    twice = settle_clashes(once, actor=plant.execution, on_clash="merge")
    edited = edit(plant, 4, base=twice, due_date="2027-03-01")
    assert clashes(once) == clashes(twice) == clashes(edited) == [("defect", 4, "description")]

    url = reverse("api:submission-clashes", args=["SP", edited.number])
    assert plant.api("execution").post(url, {"on_clash": "overwrite"}).status_code == 201
    assert (item(plant, 4).text, item(plant, 4).row.owner) == ("Paint both handrails", "Assets")


def test_any_register_is_guarded_in_a_preview_and_by_rest(plant):
    older = register_file("locations")
    edit(plant, 2, "locations", description="Intake")
    draft = start_import(plant.register("locations"), actor=plant.assets, upload=older)
    assert (draft.preview["has_clashes"], draft.counts["defects"]) == (True, 1)
    assert (
        "to “Intake” in version 2"
        in plant.client("assets").get(draft.get_absolute_url(), {"tab": "findings"}).text
    )
    assert submit_import(draft, actor=plant.assets, on_clash="merge").submission.verdict == "passed"

    body = {"file": SimpleUploadedFile(older.filename, older.data), "on_clash": "overwrite"}
    answer = plant.api("assets").post(reverse("api:register-submit", args=["SP", "locations"]), body).json()
    assert [each["kind"] for each in answer["findings"] if each["rule"] == "CLASH"] == ["warning"]


def test_people_may_replace_their_own_uploads_but_not_anothers(plant):
    changed = PUNCH | {4: {"owner": "Assets"}}
    plant.hand_in("punch", changed)
    assert plant.hand_in("punch", PUNCH, by="manager").verdict == "rejected"
    own = plant.hand_in("punch", PUNCH)
    assert own.standing.state == "accepted"
    assert "It seems to be made from version 1. Later changes that it undoes: 1." in own.notes


def test_a_preview_says_whose_waiting_edit_it_would_replace(plant):
    waiting = edit(plant, 3, category="B")
    draft = start_import(plant.register("punch"), actor=plant.execution, upload=export(plant))
    assert f"it takes the place of {waiting.number}, by Manager" in " ".join(draft.preview["notes"])
