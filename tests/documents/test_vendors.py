import io
import zipfile
from datetime import date

import pytest

from documents.actions import chasing, drafts, reviews, vendors
from documents.actions.transmittals import prepare_transmittal
from documents.actions.vendor_lists import import_expected
from documents.printing.transmittals import package
from documents.queries.access import documents
from documents.queries.suggestions import back_to_vendor
from governance.queries.gates import evaluate
from orprogram.errors import Refused
from tests.cast import Team, as_upload, small_project
from tests.documents.support import added, expected, issued, sign, subjects, text_file
from tests.mailbox import text_of
from tests.rest import Rest, as_file
from tests.shell import data, orprogram, saved


def stage_of(owed):
    owed.refresh_from_db()
    return owed.stage, owed.owed_on


def receive(team, owed, text, revision=""):
    upload = text_file(text)
    vendors.receive_document(
        owed, actor=team.controller, upload=upload, originator_revision=revision, reviewers=["agent-hse"]
    )
    return owed.document


def respond(team, document, outcome, **more):
    reviews.respond_to_review(
        document, actor=team.hse, version=document.draft.version, outcome=outcome, **more
    )


def test_it_goes_from_due_through_resubmission_to_accepted(team, days):
    owed = expected(team, vendor_number="V-1")
    assert (stage_of(owed), owed.plant_area) == (("due", date(2026, 12, 21)), "300")
    document = receive(team, owed, "First", "A")
    assert (stage_of(owed), document.originator, str(document.tags.get())) == (
        ("in_review", None),
        "Pumps Ltd",
        "300-PU-001",
    )
    days.pass_by(1)
    respond(team, document, "revise_and_resubmit", comment="No curve", markup=text_file("Red", "red.txt"))
    assert stage_of(owed) == ("resubmit", date(2027, 1, 5))

    letter = prepare_transmittal(team.program, actor=team.controller, **back_to_vendor(team.controller, owed))
    assert letter.message == "Revise and resubmit\nNo curve\nPlease send it again by 2027-01-05."
    assert zipfile.ZipFile(io.BytesIO(package(letter).data)).namelist()[-1].endswith("red.txt")

    for text, revision, why in (("First", "B", "duplicate"), ("Second", "A", "not later")):
        with pytest.raises(Refused, match=why):
            receive(team, owed, text, revision)
    respond(team, receive(team, owed, "Second", "B"), "approved")
    sign(team, team.program.approvals.get(state="pending"))
    assert (stage_of(owed), owed.received_on) == (("accepted", None), date(2026, 12, 21))


def test_a_reviewer_who_cannot_review_leaves_nothing_received(team):
    owed = expected(team)
    with pytest.raises(Refused, match="cannot review"):
        vendors.receive_document(owed, actor=team.controller, upload=text_file("x"), reviewers=["@viewer"])
    assert (stage_of(owed)[0], documents(team.program).count()) == ("due", 0)


def test_a_document_in_the_register_can_answer_for_several_tags(team):
    manual = issued(team, added(team, originator="Pumps Ltd", originator_number="V-7"))
    assert expected(team, vendor_number="v-7").stage == "accepted"
    other = expected(team, tag="300-PU-002")
    assert data(f"vendor-doc link {other.number} --document {manual.number}")["stage"] == "accepted"
    assert data(f"vendor-doc unlink {other.number} --reason Wrong")["stage"] == "due"
    stranger = added(team, "Evacuation")
    assert (
        "neither from this vendor"
        in orprogram(f"vendor-doc link {other.number} --document {stranger.number}").err
    )


def test_a_discarded_draft_keeps_its_history_and_its_revision_still_counts(team):
    owed = expected(team)
    drafts.discard_draft(document := receive(team, owed, "First", "B"), actor=team.controller, reason="Wrong")
    assert stage_of(owed)[0] == "due"
    with pytest.raises(Refused, match="not later than B"):
        receive(team, owed, "Older", "A")
    assert receive(team, owed, "Right", "B") == document


def test_vendors_are_chased_once_at_each_step_and_mailed_only_in_approved_words(team, days, mailbox):
    owed, vendor = [expected(team, title) for title in ("Manual", "Curve")], "docs@pumps.example.com"
    for step in (6, 1, 1):
        days.pass_by(step)
    assert (subjects(team, "controller").count("Vendor documents are late"), mailbox.to(vendor)) == (1, [])
    with pytest.raises(Refused, match="must hold"):
        chasing.propose_wording(team.program, actor=team.controller, text="Pay $500 for $documents")
    wording = chasing.propose_wording(team.program, actor=team.controller, text="Dear $vendor:\n$documents")
    days.pass_by(6)
    assert not mailbox.to(vendor)
    sign(team, wording.approval)
    days.pass_by(16)
    days.pass_by(1)
    [envelope] = mailbox.to(vendor)
    assert text_of(envelope).strip() == (
        "Dear Pumps Ltd:\n- VDR-001 Manual (300-PU-001), due on 2026-12-21\n"
        "- VDR-002 Curve (300-PU-001), due on 2026-12-21"
    )
    chasing.stop_reminders(team.program, actor=team.controller)
    days.pass_by(100)
    assert [(each.days, bool(each.mailed_to)) for each in owed[0].chases.all()] == [
        (7, False),
        (14, False),
        (30, True),
        (60, False),
    ]


def test_handover_feeds_the_gate_and_only_the_director_can_wave_it_through(db, days):
    team = Team(small_project(tasks=[], gates=[{"gate": "G3", "name": "Ready", "target_date": "2027-01-29"}]))

    def criterion():
        return next(each for each in evaluate(team.gate("G3")).criteria if each.name == "Documents")

    assert criterion().met
    receive(team, expected(team, tag="200-CV-001"), "In")
    expected(team, "Later", due_on=date(2027, 2, 1))
    missing = expected(team, due_on=date(2027, 1, 29))
    assert not criterion().met
    assert criterion().evidence.startswith(
        "1 of 2 vendor documents due by the gate are in. Incomplete areas: 300: 0/1."
    )
    areas = Rest.of(team, "viewer").get("vendor-documents/handover/")["areas"]
    assert [(each["plant_area"], each["required"], each["percent_in"]) for each in areas] == [
        ("200", 1, 100),
        ("300", 2, 0),
    ]
    deferring = as_upload(
        [{"number": missing.number, "vendor": "Pumps Ltd", "title": "Pump manual", "due": "2027-06-01"}]
    )
    for way_round in (
        lambda: vendors.cancel_expected(missing, actor=team.manager, reason="No"),
        lambda: vendors.edit_expected(missing, actor=team.controller, due_on=date(2027, 6, 1)),
        lambda: import_expected(team.program, actor=team.controller, data=deferring.data, filename="v.csv"),
    ):
        with pytest.raises(Refused, match="only the director"):
            way_round()
    vendors.cancel_expected(missing, actor=team.director, reason="Not supplied")
    assert (criterion().met, "cancelled: 1" in criterion().evidence) == (True, True)


ROWS = [
    {
        "Proveedor": "Bombas",
        "OC": "45",
        "Equipo": "300-pu-001",
        "Documento": name,
        "Tipo": "Plano",
        "Fecha de entrega": "15/03/2027",
    }
    for name in ("Disposición", "Corte")
]


def test_a_list_is_previewed_imported_whole_and_can_be_imported_again(team, tmp_path):
    def line(rows):
        return f"vendor-doc import {saved(as_upload(rows), tmp_path)}"

    assert data(f"{line(ROWS)} --dry-run")["counts"]["added"] == 2
    refused = orprogram(line([*ROWS, ROWS[0], ROWS[1] | {"Documento": "X", "Fecha de entrega": ""}]))
    assert ("Row 4: Row 2 is the same" in refused.err, "Row 5: " in refused.err) == (True, True)
    assert not team.program.vendor_documents.exists()
    first = data(line(ROWS))["documents"][0]
    assert [first[name] for name in ("number", "tag", "type_code", "due_on")] == [
        "VDR-001",
        "300-PU-001",
        "DWG",
        "2027-03-15",
    ]
    assert data(line([ROWS[0], ROWS[1] | {"Fecha de entrega": "16/03/2027"}]))["counts"] == {
        "added": 0,
        "changed": 1,
        "unchanged": 1,
    }
    client = team.client("controller")
    exported = text_file(
        client.get("/programs/SP/vendor-documents/", {"export": "csv"}).content.decode(), "v.csv"
    )
    assert (
        "0 added, 0 changed, 2 unchanged"
        in client.post("/programs/SP/vendor-documents/import/", {"file": as_file(exported)}).text
    )
