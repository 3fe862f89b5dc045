from datetime import date

import pytest

from documents.actions.register import reinstate_document
from documents.rendering import download
from governance.actions.authorisations import revoke_authorisation, withdraw_authorisation
from governance.actions.waivers import request_waiver
from governance.models import Certificate
from orprogram.errors import Forbidden, NotFound, Outdated, Refused
from orprogram.programs.models import Program
from orprogram.work.actions.approvals import approve, reject
from orprogram.work.queries.approvals import waiting_for
from tests.authorisations.support import (
    PROOF,
    accepted,
    addressees,
    again,
    ask,
    authorise,
    pages_of,
    printed,
    sign,
)
from tests.start_up import GAP, OPEN, small_plant

pytestmark = pytest.mark.usefixtures("db", "days")


def allow_self_approval(plant):
    Program.objects.update(settings=plant.program.settings | {"self_approval": True})
    plant.program.refresh_from_db()


def test_three_people_sign_in_the_queue_and_the_director_last(plant):
    asked = ask(plant, "mill", by="execution")
    waiting = [
        name for name in ("operations", "hse", "director", "manager") if waiting_for(plant.member(name))
    ]
    assert (asked.state, waiting) == ("pending", ["operations", "hse"])
    with pytest.raises(Refused, match="Others sign before you"):
        sign(plant, asked, "director")
    with pytest.raises(Forbidden):
        sign(plant, asked, "manager")
    with pytest.raises(Refused, match="SUA-001 for Mill is already being signed"):
        ask(plant, "Mill")
    assert sign(plant, asked, "hse", "operations").state == "pending"

    review = plant.review("Mill").model_dump(mode="json")
    given = sign(plant, asked, "director")
    certificate = given.certificate
    assert (given.state, certificate.review) == ("authorised", review)
    assert (certificate.package.document.type_code, certificate.package.status) == ("CRT", "approved")
    first, *rest = printed(given)
    for words in ("Mill is authorised to start up", "SUA-001", "SEAL-001", "2026-12-21 12:00", "Director"):
        assert words in first
    assert certificate.seal.fingerprint in first.replace(" ", "")
    assert "Self-approved" not in first
    whole = " ".join([first, *rest])
    for words in (
        "Ball mill",
        "1 of 1 A punch items are verified",
        "Source: Punch list",
        "Paint the handrail",
    ):
        assert words in whole
    assert "Raw water" not in whole
    assert "agent-execution" in addressees(plant.program.messages.get(key="authorised:SUA-001"))
    with pytest.raises(Refused, match="Mill is already authorised, by SUA-001"):
        ask(plant, "Mill")


def test_an_area_with_open_work_is_refused_by_row_and_holds_no_other():
    plant = small_plant(punch={3: OPEN | {"number": "PL-77"}}, pssr={9: GAP})
    with pytest.raises(Refused, match="Mill is not ready") as refusal:
        ask(plant, "Mill")
    assert len(refusal.value.problems) == 2
    assert "PL-77: An open A item" in str(refusal.value)
    assert "Test the foam system" in str(refusal.value)
    with pytest.raises(NotFound, match="The areas are: Water, Mill"):
        ask(plant, "Smelter")
    with pytest.raises(Forbidden):
        ask(plant, "Water", by="contributor")
    assert not plant.program.approvals.filter(kind="authorisation").exists()
    assert authorise(plant, "Water").in_force


@pytest.mark.parametrize("signer", ["hse", "director"])
def test_each_signature_judges_the_area_again_without_waiting_for_a_job(plant, signer, monkeypatch):
    asked = sign(plant, ask(plant), *(["operations"] if signer == "hse" else ["operations", "hse"]))
    monkeypatch.setattr("governance.jobs.keep_authorisations_current", lambda program: None)
    accepted(plant, "punch", {2: {"description": "Another job altogether"}}, **PROOF)
    with pytest.raises(Outdated, match="evidence has changed"):
        sign(plant, asked, signer)
    plant.hand_in("punch", {5: OPEN | {"system": "W-1", "number": "PL-9"}})
    with pytest.raises(Refused, match="PL-9: An open A item"):
        sign(plant, asked, signer)
    assert (again(asked).state, Certificate.objects.count()) == ("pending", 0)


def test_only_the_areas_own_evidence_withdraws_a_request(plant):
    asked = sign(plant, ask(plant, by="execution"), "hse")
    accepted(plant, "punch", {3: OPEN})
    accepted(plant, "pssr", {9: GAP})
    assert again(asked).state == "pending"

    mistyped = plant.hand_in("punch", {3: OPEN, 4: {"due_date": "soon"}})
    with pytest.raises(Refused, match=f"{mistyped.number} was rejected"):
        sign(plant, asked, "operations")
    accepted(plant, "punch", {3: OPEN, 4: {"due_date": "2027-03-01"}})
    assert len(sign(plant, asked, "operations").approval.signatures) == 2

    accepted(plant, "sops", {2: {"title": "Another procedure"}})
    assert again(asked).state == "withdrawn"
    told = plant.program.messages.get(key="lapsed:SUA-001")
    assert addressees(told) == {"agent-operations", "agent-hse", "director", "@execution"}
    with pytest.raises(Refused, match="already been withdrawn"):
        sign(plant, asked, "director")
    assert ask(plant).approval.signatures == []


def test_one_person_fills_one_seat(plant):
    plant.program.memberships.filter(user__username="hse").update(workstreams=["operations", "hse"])
    asked = sign(plant, ask(plant), "hse")
    # The operations lead could not have filled the other.
    assert [each.signer.addresses for each in asked.approval.signatures] == [["agent-hse"]]
    with pytest.raises(Forbidden, match="each seat needs another person"):
        sign(plant, asked, "hse")
    sign(plant, asked, "operations")
    plant.program.memberships.filter(user__username="operations").update(role="director", workstreams=[])
    with pytest.raises(Forbidden, match="each seat needs another person"):
        sign(plant, asked, "operations")

    allow_self_approval(plant)
    given = sign(plant, asked, "operations")
    assert [each.self_approved for each in given.approval.signatures] == [False, False, True]
    assert "People who signed: 2" in printed(given)[0]
    assert "Self-approved" in given.certificate.package.marks


def test_someone_working_alone_signs_all_three_and_the_certificate_says_so(plant):
    plant.program.memberships.exclude(user__username="manager").update(active=False)
    asked = ask(plant)
    with pytest.raises(Forbidden):
        sign(plant, asked, "manager")
    allow_self_approval(plant)
    assert "People who signed: 1" in printed(sign(plant, asked, *["manager"] * 3))[0]


def test_a_waiver_comes_first_on_the_certificate_and_its_expiry_is_escalated(days):
    plant = small_plant(spares={2: {"critical": "yes", "quantity": "2", "on_site": "0"}})
    (row,) = plant.review("Water").blockers
    terms = {"reason": "Shipped.", "control": "A hired pump stands by.", "expires_on": date(2026, 12, 23)}
    waiver = request_waiver(plant.gate("G3"), actor=plant.assets, criterion="Spares", rows=[row.ref], **terms)
    plant.approve(waiver.approval, "director")
    given = authorise(plant)
    first = printed(given)[0]
    assert first.index("under waiver") < first.index("A hired pump stands by") < first.index("Signatures")
    assert '"number": "WVR-001"' in given.certificate.seal.manifest
    days.pass_by(3)
    assert [each.label for each in given.later_blockers.all()] == [row.label]


def test_a_request_can_be_declined_or_withdrawn_and_made_again(plant):
    first = ask(plant, by="execution")
    reject(first.approval, actor=plant.hse, subject_hash=first.approval.subject_hash, comment="No walk-down.")
    assert "No walk-down" in plant.program.messages.get(key=f"rejected:{first.approval.number}").body
    second = ask(plant, by="execution")
    with pytest.raises(Outdated):
        approve(second.approval, actor=plant.hse, subject_hash="0" * 64)
    with pytest.raises(Forbidden):
        withdraw_authorisation(second, actor=plant.assets)
    withdraw_authorisation(second, actor=plant.execution)
    with pytest.raises(Refused, match="no longer waiting"):
        withdraw_authorisation(second, actor=plant.manager)
    with pytest.raises(Refused, match="not in force"):
        revoke_authorisation(second, actor=plant.hse, reason="No.")
    assert [again(each).state for each in (first, second, ask(plant))] == ["rejected", "withdrawn", "pending"]


def test_a_signer_revokes_with_a_reason_and_the_area_can_be_authorised_again(plant):
    given = authorise(plant)
    for outsider in (plant.manager, plant.execution, plant.viewer):
        with pytest.raises(Forbidden):
            revoke_authorisation(given, actor=outsider, reason="No.")
    with pytest.raises(Refused, match="Say why"):
        revoke_authorisation(given, actor=plant.hse, reason=" ")
    revoke_authorisation(given, actor=plant.hse, reason="The fire main leaks.")
    with pytest.raises(Refused, match="not in force"):
        revoke_authorisation(given, actor=plant.director, reason="Twice.")

    revision = again(given).certificate.package
    assert "fire main" in plant.program.messages.get(key="revoked:SUA-001").body
    pages = printed(given)
    assert all("revoked" in page.lower() for page in pages)
    assert pages[0].index("The fire main leaks.") < pages[0].index("is authorised to start up")
    assert all("obsolete" in page.lower() for page in pages_of(download(revision).data))
    with pytest.raises(Refused, match="stays obsolete"):
        reinstate_document(revision.document, actor=plant.controller, reason="Tidying up.")
    anew = authorise(plant)
    assert (anew.number, anew.in_force, again(given).state) == ("SUA-002", True, "revoked")
    assert anew.certificate.package.number != revision.number
