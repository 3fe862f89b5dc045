import pytest
from django.core.files.storage import storages

from agents.actions.items import take_step
from agents.actions.owners import match_owner
from agents.actions.registers import confirm_register
from agents.items.steps import Act
from agents.models import ItemStep
from agents.queries.snapshot import Snapshot
from agents.queries.steps import steps_in_force
from agents.queries.submissions import open_alarms
from documents.uploads import Upload
from governance.queries.integrity import check_installation
from governance.queries.past import records_on
from orprogram.errors import Forbidden, Outdated, Refused, Unreadable
from orprogram.ledger import files
from orprogram.ledger.models import StoredFile
from orprogram.programs.models import Actor
from orprogram.programs.writing import history
from tests.agents.items.support import (
    PHOTO,
    PUNCH,
    close_and_verify,
    item,
    photo,
    plant_with_open_items,
    step,
)
from tests.cast import PDF
from tests.start_up import OPEN, TO_DO


def unmet(plant):
    return [each.name for each in plant.review("Mill").own if not each.met]


def messages(plant):
    found = plant.program.messages.filter(key__startswith="items:").order_by("pk")
    return [(each.subject, sorted(each.recipients.values_list("address", flat=True))) for each in found]


def test_a_verified_item_frees_its_area_and_clears_its_alarm_without_a_version(plant):
    assert unmet(plant) == ["Punch list", "Own checklist"]
    [alarm] = open_alarms(plant.program)

    step(plant, "closed", "contributor", 3, evidence=PHOTO, note="Fitted.")
    assert unmet(plant) == ["Punch list", "Own checklist"]
    assert list(open_alarms(plant.program)) == [alarm]

    step(plant, "verified", "hse", 3)
    assert not open_alarms(plant.program).exists()
    close_and_verify(plant, 3, type="checklist", by="operations")
    assert unmet(plant) == []

    row, check = item(plant, 3).row, item(plant, 3, "checklist").row
    assert (row.cleared_by, row.verified_by, row.verified_on) == ("Contributor", "Hse", plant.program.today())
    assert (check.status, check.done_by, check.evidence, check.verifier) == (
        "verified",
        "Contributor",
        "guard.jpg",
        "Operations",
    )
    register = plant.register("punch")
    assert register.versions.count() == register.submissions.count() == 1
    closed = history(register).get(action="item.closed")
    assert (closed.details["items"], closed.details["note"]) == ([row.number], "Fitted.")
    assert files.read(closed.details["evidence_sha256"]) == PHOTO.data
    assert [each.act for each in steps_in_force(register, [row])[row.key]] == ["closed", "verified"]


def test_reopening_holds_the_area_again_and_tells_the_owner(plant):
    close_and_verify(plant, 3)
    with pytest.raises(Refused, match="Say what is still to be done"):
        step(plant, "reopened", "execution", 3)
    step(plant, "reopened", "execution", 3, note="It leaks.")

    assert "Punch list" in unmet(plant)
    assert open_alarms(plant.program).count() == 1
    assert messages(plant)[-1] == ("Punch list: 1 item is open again", ["@contributor"])
    assert steps_in_force(plant.register("punch"), [item(plant, 3).row]) == {}


def test_an_item_that_the_spreadsheet_verified_can_be_reopened_and_closed_again(plant):
    step(plant, "reopened", "hse", 2, note="Loose again.")
    assert item(plant, 2).state == "open"
    close_and_verify(plant, 2)
    assert item(plant, 2).row.verified_by == "Hse"


EVERYONE = (
    "director",
    "manager",
    "operations",
    "assets",
    "hse",
    "execution",
    "controller",
    "contributor",
    "viewer",
)


def able(plant, act, row, type="punch"):
    """Those whom the action lets as far as looking at the note."""
    found = set()
    for name in EVERYONE:
        with pytest.raises(Refused) as refusal:
            step(plant, act, name, row, type=type, note="x" * 2001)
        if not isinstance(refusal.value, Forbidden):
            assert refusal.value.field == "note"
            found.add(name)
    return found


def test_who_closes_and_who_verifies(db, days):
    plant = plant_with_open_items(
        checklist={3: TO_DO | {"verifier": "controller@example.com", "workstream": "hse"}}
    )
    assert able(plant, "closed", 3) == {"contributor", "execution", "manager"}
    assert able(plant, "closed", 3, "checklist") == {"contributor", "operations", "hse", "manager"}

    step(plant, "closed", "execution", 3, 4, evidence=PHOTO)
    step(plant, "closed", "contributor", 3, type="checklist", evidence=PHOTO)
    assert able(plant, "verified", 3) == {"hse"}
    assert able(plant, "verified", 4) == {"director", "manager", "operations", "assets", "hse"}
    assert able(plant, "verified", 3, "checklist") == {"controller", "hse", "manager", "director"}
    assert messages(plant) == [
        ("Punch list: 2 items to verify", ["agent-hse", "director", "manager"]),
        ("Readiness checklist: 1 item to verify", ["@controller"]),
    ]
    with pytest.raises(Forbidden, match="Only a person"):
        take_step(plant.register("punch"), Act.VERIFIED, [item(plant, 4).number], actor=Actor.operator())


def test_what_the_hse_lead_cleared_under_another_name_goes_to_management_with_evidence(db, days):
    plant = plant_with_open_items(punch={3: OPEN | {"cleared_by": "Safety chief"}})
    assert able(plant, "verified", 3) == {"hse"}
    match_owner(plant.program, actor=plant.manager, name="safety  CHIEF", member="hse")
    assert able(plant, "verified", 3) == {"manager", "director"}

    with pytest.raises(Refused, match="What holds start-up takes evidence"):
        step(plant, "verified", "manager", 3, note="Seen.")
    step(plant, "verified", "manager", 3, evidence=PDF)
    assert (item(plant, 3).row.cleared_by, item(plant, 3).row.verified_by) == ("Safety chief", "Manager")


def test_self_approval_is_marked_and_does_not_fault_the_register(plant):
    step(plant, "closed", "manager", 4, note="Painted.")
    with pytest.raises(Forbidden, match="needs a second person"):
        step(plant, "verified", "manager", 4)
    plant.program.settings |= {"self_approval": True}
    plant.program.save()

    [verified] = step(plant, "verified", "manager", 4)

    assert verified.self_approved
    assert item(plant, 4).row.verified_by == "Manager (self-approved)"
    assert confirm_register(plant.register("punch"), actor=plant.execution).verdict == "passed"


def test_a_batch_is_saved_whole_or_not_at_all(plant):
    register, stored = plant.register("punch"), StoredFile.objects.count()
    with pytest.raises(Refused, match="It was verified by Execution"):
        step(plant, "closed", "contributor", 2, 3, 4, evidence=PHOTO)
    with pytest.raises(Refused, match="nope: There is no such item"):
        take_step(
            register, Act.CLOSED, [item(plant, 4).number, "nope"], actor=plant.contributor, note="Done."
        )
    with pytest.raises(Refused, match="takes evidence"):
        step(plant, "closed", "contributor", 3, 4, note="Done.")
    with pytest.raises(Refused, match="or say what was done"):
        step(plant, "closed", "contributor", 4)
    assert (ItemStep.objects.count(), StoredFile.objects.count()) == (0, stored)


def test_a_verifier_cannot_confirm_another_closing_than_the_one_shown(plant):
    step(plant, "closed", "contributor", 3, evidence=PHOTO)
    seen = {item(plant, 3).number: item(plant, 3).version}
    step(plant, "returned", "contributor", 3, note="Wrong photo.")
    step(plant, "closed", "contributor", 3, evidence=PDF)
    with pytest.raises(Outdated):
        step(plant, "verified", "hse", 3, seen=seen)


def test_evidence_is_checked_and_verify_covers_it(plant):
    for bad in (
        Upload("a.svg", b"<svg/>"),
        Upload("a.jpg", b"<html>"),
        Upload("a.webp", PHOTO.data),
        Upload("a.heic", b""),
    ):
        with pytest.raises(Unreadable):
            step(plant, "closed", "contributor", 3, evidence=bad)
    heic = Upload("IMG_1.HEIC", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")
    assert step(plant, "closed", "contributor", 4, evidence=heic)[0].media_type == "image/heic"
    [closed] = step(plant, "closed", "contributor", 3, evidence=photo("WEBP", "a.webp"))
    assert check_installation().all_faults == []

    storages["default"].delete(f"{closed.evidence_id[:2]}/{closed.evidence_id}")
    assert check_installation().all_faults == [f"Stored file {closed.evidence_id} is missing."]


def test_an_earlier_day_has_only_its_own_steps(plant, days):
    monday = plant.program.today()
    step(plant, "closed", "contributor", 3, evidence=PHOTO)
    days.pass_by(1)
    step(plant, "verified", "hse", 3)

    then = records_on(plant.program, monday).snapshot
    assert (then.context.registers["punch"].rows[1].cleared_by, len(then.alarms("punch"))) == (
        "Contributor",
        1,
    )
    assert Snapshot(plant.program).alarms("punch") == []


def test_the_table_is_the_same_object_until_a_step_is_taken(plant):
    step(plant, "closed", "contributor", 3, evidence=PHOTO)
    one, two = Snapshot(plant.program), Snapshot(plant.program)
    assert one.context.registers["punch"] is two.context.registers["punch"]
    assert one.fingerprint == two.fingerprint
    step(plant, "verified", "hse", 3)
    after = Snapshot(plant.program).fingerprint
    match_owner(plant.program, actor=plant.manager, name="Fitter", member="contributor")
    assert len({one.fingerprint, after, Snapshot(plant.program).fingerprint}) == 3


def test_verifying_settles_an_alarm_that_a_rejected_file_reported_too(plant):
    rejected = plant.hand_in("punch", PUNCH | {4: {"category": "Z"}})
    assert rejected.verdict == "rejected"
    assert open_alarms(plant.program).get().submission == rejected
    close_and_verify(plant, 3)
    assert not open_alarms(plant.program).exists()


def test_a_waiting_upload_stays_waiting_and_keeps_what_is_verified_meanwhile(db, days):
    both = {2: OPEN, 3: OPEN}
    plant = plant_with_open_items(punch=both)
    waiting = plant.hand_in("punch", {3: OPEN}, reason="Seen.", evidence=PDF)
    close_and_verify(plant, 3)
    assert [each.label for each in plant.review("Mill").own[2].obstacles] == []

    plant.approve(waiting.standing.approval, "hse")

    assert plant.register("punch").current.submission == waiting
    assert [item(plant, row).state for row in (2, 3)] == ["verified", "verified"]
