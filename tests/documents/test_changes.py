import io
from datetime import date

import pytest
from pypdf import PdfReader

from documents.actions import changes, implementing, register
from documents.actions.importing import import_register
from documents.actions.reviews import request_issue
from documents.queries.access import documents
from governance.queries.gates import evaluate
from orprogram.errors import Forbidden, Refused, Unreadable
from orprogram.work.actions.approvals import reject
from orprogram.work.actions.planning import add_task
from tests.cast import PDF, Team, as_upload, run_jobs, sierra_with, small_project
from tests.documents.support import (
    added,
    authorised,
    initiated,
    issued,
    revised,
    sign,
    started,
    subjects,
    text_file,
)
from tests.shell import data, orprogram

TAG = "300-PU-001"


def state_of(change):
    change.refresh_from_db()
    return change.state


def complete(team, change, kind, by, evidence=PDF):
    task = change.steps.get(kind=kind).task.number
    implementing.complete_step(change, actor=getattr(team, by), task=task, note="Done", evidence=evidence)


def safety_escalations(team):
    return [each.message.subject for each in team.program.escalations.filter(kind="safety", resolved_at=None)]


@pytest.mark.parametrize(
    ("risk", "by", "seats"),
    [
        ("minor", "contributor", ["Asset management lead"]),
        ("minor", "assets", ["OR manager or Director"]),
        ("moderate", "assets", ["Operations lead", "HSE lead"]),
        ("major", "assets", ["Operations lead", "HSE lead", "Director"]),
    ],
)
def test_the_approvers_follow_the_risk(team, risk, by, seats):
    change = initiated(team, by=by, risk=risk, workstream="asset_management")
    approval = changes.submit_change(change, actor=getattr(team, by))
    assert ([str(each) for each in approval.signers.all()], change.needs_pssr) == (seats, risk == "major")


def test_it_needs_its_whole_case_and_an_edit_takes_it_out_of_review(team):
    made = data(f'moc --initiate --change "Fit a seal to {TAG}" --as contributor')
    assert [made[name] for name in ("number", "state", "tags", "plant_area")] == [
        "MOC-001",
        "initiated",
        [TAG],
        "300",
    ]
    refused = orprogram("moc submit MOC-001")
    assert (refused.status, len(refused.err.strip().splitlines())) == (1, 5)
    data("moc edit MOC-001 --risk minor --technical-basis A --safety-impact B --procedure-changes C")
    first = data("moc submit MOC-001")["approval"]
    assert data("moc edit MOC-001 --no-training")["state"] == "initiated"
    assert team.program.approvals.get(number=first).state == "withdrawn"
    sign(team, team.program.approvals.get(number=data("moc submit MOC-001")["approval"]))
    assert "cannot be changed" in orprogram("moc edit MOC-001 --risk major").err


def test_documents_are_proposed_from_tags_text_and_lineage(db, days):
    team = sierra_with("sops")
    tag = "100-MO-006"  # The first SOP of the register names it.
    about = {"title": "training_plan", "type": "training_plan", "workstream": "operations"}
    task = add_task(
        team.program, actor=team.manager, gate=team.gate("G3"), depends_on=[team.task("sops")], **about
    )
    run_jobs()
    team.write(task.key, "operations")
    team.approve_deliverables()
    added(team, "Linked", tags=[tag])
    added(team, "Naming", upload=text_file(f"Isolate {tag} first"))
    added(team, "Neighbour", upload=text_file("100-MO-0060"), tags=["100-MO-007"])
    added(team, "Letter", type_code="COR", tags=[tag])
    sops = team.register("sops").document
    assert {each.document.title: each.why for each in initiated(team, tags=[tag]).affected.all()} == {
        "Linked": f"It is linked to {tag}.",
        "Naming": f"It names {tag}.",
        sops.title: f"It names {tag}.",
        "training_plan": f"It rests on {sops.number}.",
    }


def test_a_document_is_left_out_only_with_a_reason_which_stays(team):
    manual, other = added(team, tags=[TAG]), added(team, "Other")
    change = initiated(team, tags=[TAG])
    with pytest.raises(Refused, match="Say why"):
        changes.choose_documents(change, actor=team.operations, leave_out=[manual.number])
    body = {"reason": "It stays true", "include": other.number}
    team.client("operations").post(f"{change.get_absolute_url()}documents/", body)
    changes.edit_change(change, actor=team.operations, tags=[TAG, "P-2"])
    assert [(each.document, each.left_out_because) for each in change.affected.all()] == [
        (manual, "It stays true"),
        (other, ""),
    ]


def test_it_cannot_close_until_its_documents_training_and_pssr_are_done(team, tmp_path):
    manual = issued(team, added(team, tags=[TAG], owner=team.contributor.user))
    change = started(team, by="assets", tags=[TAG], risk="major")
    tasks = [each.task for each in change.steps.all()]
    assert [(each.workstream, each.addresses) for each in tasks] == [
        ("operations", ["@contributor"]),
        ("operations", ["agent-operations"]),
        ("hse", ["agent-hse"]),
    ]

    def still_open():
        with pytest.raises(Refused, match="cannot close") as refusal:
            implementing.close_change(change, actor=team.operations, note="Checked")
        return len(refusal.value.problems)

    assert still_open() == 3
    with pytest.raises(Forbidden, match="Revise the document"):
        complete(team, change, "revision", "operations")
    with pytest.raises(Refused, match="comes last"):
        complete(team, change, "pssr", "hse")
    with pytest.raises(Unreadable, match="Attach a document"):
        complete(team, change, "training", "operations", None)
    complete(team, change, "training", "operations")
    assert (still_open(), state_of(change)) == (2, "in_implementation")
    revised(team, manual, "With the seal")
    assert (still_open(), state_of(change)) == (1, "awaiting_pssr")
    complete(team, change, "pssr", "hse")
    implementing.close_change(change, actor=team.operations, note="Checked")
    assert {each.status for each in team.program.tasks.filter(type="follow_up")} == {"completed"}
    assert (change.state, change.record.number) == ("closed", "SP-OPS-MOC-001-R0")

    data(f"moc print MOC-001 --out {tmp_path}/record.pdf")
    pages = PdfReader(io.BytesIO((tmp_path / "record.pdf").read_bytes())).pages
    printed = " ".join(" ".join(page.extract_text() for page in pages).split())
    for words in (
        "It leaks.",
        "Less spray.",
        "A new check.",
        "Permanent",
        "Director (Director)",
        "MAN-001-R1",
        "Checked",
    ):
        assert words in printed


def test_neither_an_earlier_nor_an_imported_revision_does_the_step(team):
    def bring(rev):
        rows = as_upload([{"number": "A-OPS-1", "rev": rev, "title": "Old", "tag": TAG}])
        import_register(
            team.program, actor=team.controller, table=rows, archive=text_file(rev, "A-OPS-1.txt")
        )
        run_jobs()

    bring("0")
    change = started(team, tags=[TAG], needs_training=False)
    bring("1")
    assert change.steps.get().done_at is None
    register.retire_document(documents(team.program).get(), actor=team.controller, reason="Gone")
    run_jobs()
    assert change.steps.get().note == "It was made obsolete."
    register.reinstate_document(documents(team.program).get(), actor=team.controller, reason="Back")
    with pytest.raises(Refused, match="cannot close"):
        implementing.close_change(change, actor=team.operations, note="Checked")
    run_jobs()
    assert change.steps.get().task.status == "in_progress"


def test_the_initiator_never_records_the_pssr(team):
    change = started(team, by="hse", needs_training=False, needs_pssr=True)
    with pytest.raises(Forbidden, match="never the change's initiator"):
        complete(team, change, "pssr", "hse")
    complete(team, change, "pssr", "manager")


def test_a_replacement_in_kind_is_logged_and_exempt(team):
    with pytest.raises(Refused, match="same in kind"):
        initiated(team, kind="in_kind", technical_basis="")
    for contradiction in ({"risk": "major"}, {"emergency": True}):
        with pytest.raises(Refused, match="is a change, and not in kind"):
            initiated(team, kind="in_kind", **contradiction)
    change = initiated(team, kind="in_kind")
    assert (change.number, change.state, team.program.approvals.count()) == ("MOC-001", "closed", 0)
    with pytest.raises(Refused, match="from the start"):
        changes.edit_change(initiated(team), actor=team.operations, kind="in_kind")


def test_a_temporary_change_expires_escalates_and_holds_the_gate_until_extended_or_removed(db, days):
    team = Team(small_project(tasks=[], gates=[{"gate": "G3", "name": "Ready", "target_date": "2028-01-31"}]))

    def holding():
        criterion = next(each for each in evaluate(team.gate("G3")).criteria if each.name == "Process safety")
        return [each.reason for each in criterion.obstacles if "MOC" in each.label]

    with pytest.raises(Refused, match="between today and 2027-03-21"):
        initiated(team, kind="temporary", expires_on=date(2027, 3, 22))
    change = started(team, kind="temporary", needs_training=False)
    days.pass_by(90)
    assert ("Expires soon: MOC-001 Fit a double seal" in subjects(team, "agent-operations"), holding()) == (
        True,
        [],
    )
    for _beat in range(2):
        days.pass_by(1)
    assert safety_escalations(team) == ["Temporary change has expired: MOC-001 Fit a double seal"]
    approval = changes.request_extension(
        change, actor=team.contributor, until=date(2027, 4, 1), reason="Late part"
    )
    assert holding() == ["This temporary change expired on 2027-03-21."]
    sign(team, approval)
    assert (safety_escalations(team), holding()) == ([], [])
    days.pass_by(10)
    assert len(safety_escalations(team)) == 1
    with pytest.raises(Refused, match="as it was before"):
        implementing.close_change(change, actor=team.operations, note="Fine")
    implementing.close_change(change, actor=team.operations, note="Fine", removed=True)
    assert (safety_escalations(team), holding()) == ([], [])


def test_an_emergency_change_escalates_if_it_is_not_documented_in_72_hours_or_is_rejected(team, days):
    change = initiated(team, emergency=True)
    days.pass_by(hours=72)
    assert safety_escalations(team) == []
    days.pass_by(minutes=1)
    assert safety_escalations(team) == ["Emergency change not documented: MOC-001 Fit a double seal"]
    with pytest.raises(Forbidden):
        implementing.abandon_change(change, actor=team.contributor, reason="Forget it")
    approval = changes.submit_change(change, actor=team.contributor)
    assert safety_escalations(team) == []
    reject(approval, actor=team.operations, subject_hash=approval.subject_hash, comment="Unsafe")
    assert (state_of(change), safety_escalations(team)) == (
        "rejected",
        ["Rejected after it was made: MOC-001 Fit a double seal"],
    )


def test_abandoning_it_cancels_its_tasks_and_its_requests(team):
    change = started(team, kind="temporary", expires_on=date(2027, 1, 15))
    approval = changes.request_extension(change, actor=team.operations, until=date(2027, 2, 1), reason="More")
    implementing.abandon_change(change, actor=team.manager, reason="Not needed")
    approval.refresh_from_db()
    assert (change.state, change.steps.get().task.status, approval.state) == (
        "rejected",
        "cancelled",
        "withdrawn",
    )


def test_the_tasks_of_a_change_are_not_due_before_today(team):
    with pytest.raises(Refused, match="due in the past"):
        implementing.start_implementation(authorised(team), actor=team.operations, due_on=date(2026, 12, 20))


def test_a_restricted_document_is_only_a_number_to_others(team):
    secret = added(team, "The claim", tags=[TAG])
    register.restrict_document(secret, actor=team.controller, restricted=True)
    change, viewer = (
        implementing.start_implementation(authorised(team, tags=[TAG]), actor=team.operations),
        team.client("viewer"),
    )
    for path in (
        change.get_absolute_url(),
        change.approval.get_absolute_url(),
        change.steps.first().task.get_absolute_url(),
    ):
        page = viewer.get(path).text
        assert (secret.number in page, "claim" in page) == (True, False)
    assert (change.affected.get().why, change.steps.first().task.workstream) == (
        "It may be affected.",
        "governance",
    )


def test_restricting_a_document_takes_its_title_off_open_work(team):
    secret = added(team, "The claim", tags=[TAG])
    task, approval = (
        started(team, tags=[TAG]).steps.first().task,
        request_issue(secret, actor=team.operations),
    )
    register.restrict_document(secret, actor=team.controller, restricted=True)
    for each in (task, approval):
        each.refresh_from_db()
    assert (task.title, approval.title) == (f"MOC-001: Revise {secret.number}", secret.number)
