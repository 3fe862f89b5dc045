from datetime import date

import pytest

from communications.actions.rfi_issuing import submit_rfi, withdraw_rfi
from communications.actions.rfis import draft_rfi, edit_rfi
from communications.actions.stakeholders import add_group, add_stakeholder, edit_stakeholder
from documents.uploads import Upload
from orprogram.errors import Forbidden, Outdated, Refused, UserError
from orprogram.ledger import files
from orprogram.work.actions.approvals import reject
from tests.cast import PDF
from tests.communications.rfis.support import VENDOR, drafted, fresh, issue, issued, link, pdf_text
from tests.documents import support as documents
from tests.mailbox import parsed, text_of


def stakeholder(team, name="Ana Rojas", email=VENDOR):
    group = team.program.stakeholder_groups.first() or add_group(
        team.program, actor=team.manager, name="Vendors", audience="external"
    )
    return add_stakeholder(team.program, actor=team.manager, name=name, group=group, email=email)


def test_a_bare_draft_says_what_it_lacks_and_gets_the_default_deadline_on_submission(team):
    rfi = draft_rfi(team.program, actor=team.contributor, subject="Seal water", to="client")
    with pytest.raises(Refused) as refusal:
        submit_rfi(rfi, actor=team.contributor)
    assert [each.key for each in refusal.value.problems] == ["email", "context", "questions", "impact"]

    edit_rfi(rfi, actor=team.contributor, email=VENDOR, context="Why.", questions=["What?"], impact="Late.")
    submit_rfi(rfi, actor=team.contributor)
    assert (rfi.number, rfi.recipient, rfi.due_on) == ("RFI-001", f"client <{VENDOR}>", date(2027, 1, 4))


def test_a_recipient_is_found_by_number_name_or_address(team):
    ana = stakeholder(team)
    for typed in (ana.number.lower(), "ana rojas", VENDOR.upper()):
        assert drafted(team, to=typed).to_stakeholder == ana
    for typed in ("@assets", "assets", "assets@example.com"):
        assert drafted(team, to=typed).to_user == team.assets.user
    with pytest.raises(Refused, match=f"reached at {VENDOR}"):
        drafted(team, to="Ana Rojas", email="other@example.com")
    stakeholder(team, email="rojas@example.org")
    with pytest.raises(Refused, match="any of STK-001, STK-002"):
        drafted(team, to="Ana Rojas")


def test_bad_input_is_refused_by_its_field_and_uses_up_no_number(team):
    cases = [
        ("subject", {"subject": "  "}),
        ("to", {"to": "@nobody"}),
        ("to", {"to": "a@example.com, b@example.com"}),
        ("due_on", {"due_on": date(2026, 12, 20)}),
        ("questions", {"questions": ["Why?"] * 31}),
        ("context", {"context": "x" * 20_001}),
        ("task", {"blocks": True}),
        ("blocks", {"blocks": True, "task": team.task("report")}),
        ("files", {"files": [Upload("run.exe", b"MZ")]}),
        ("files", {"files": [PDF, Upload(PDF.name, PDF.data + b"more")]}),
        ("documents", {"documents": ["NO-SUCH"]}),
    ]
    for field, values in cases:
        with pytest.raises(UserError) as refusal:
            drafted(team, **values)
        assert refusal.value.field == field
    assert drafted(team).number == "RFI-001"


def test_approval_sends_the_stored_pdf_with_a_personal_link_and_nothing_goes_before(team, mailbox):
    rfi = submit_rfi(
        drafted(team, by="manager", files=[PDF], subject="Seal <b>water</b>"), actor=team.manager
    )
    with pytest.raises(Forbidden, match="second person"):
        team.approve(rfi.approval, "manager")
    page = team.client("director").get(rfi.approval.get_absolute_url()).text
    assert all(
        words in page for words in ("Which flow?", VENDOR, PDF.name, "by [deadline], and has not had it")
    )
    assert "<b>" not in page
    assert mailbox.to(VENDOR) == []

    team.approve(rfi.approval, "director")
    rfi, [mail] = fresh(rfi), mailbox.to(VENDOR)
    [attached] = parsed(mail).iter_attachments()
    assert attached.get_content() == files.read(rfi.pdf_id)
    text = pdf_text(attached.get_content())
    template = ("RFI-001", "Small plant", "2026-12-21", "2027-01-04", "Manager", "Ana Rojas", "<b>water</b>")
    assert all(each in text for each in (*template, "is silent", "2. Which flow?", "cannot start", PDF.name))
    assert f"https://or.example.com{link(rfi)}" in text_of(mail)
    assert not team.program.chain.events.filter(text__contains=rfi.link.key).exists()
    with pytest.raises(Refused, match="Issued"):
        edit_rfi(rfi, actor=team.manager, subject="Another")


def test_any_change_takes_it_out_of_the_queue_and_makes_its_editor_an_author(team):
    rfi, hashes = drafted(team), set()
    for change in ({"questions": ["Other?"]}, {"to": "b@example.com"}, {"files": [PDF]}, {"impact": "None."}):
        approval = submit_rfi(rfi, actor=team.hse).approval
        hashes.add(approval.subject_hash)
        assert edit_rfi(rfi, actor=team.hse, subject=rfi.subject).state == "in_approval"
        assert edit_rfi(rfi, actor=team.manager, **change).state == "draft"
        with pytest.raises(Refused, match="withdrawn"):
            team.approve(approval, "director")
    assert len(hashes) == 4
    with pytest.raises(Forbidden, match="second person"):
        team.approve(submit_rfi(rfi, actor=team.hse).approval, "manager")


def test_a_stale_form_is_refused(team):
    rfi, seen = drafted(team), team.program.chain.events.count()
    edit_rfi(rfi, actor=team.manager, subject="Gland water")
    with pytest.raises(Outdated, match="Gland water"):
        edit_rfi(rfi, actor=team.hse, subject="Flush water", seen=seen)


def test_it_can_be_rejected_or_withdrawn_and_then_submitted_again(team):
    approval = submit_rfi(rfi := drafted(team), actor=team.hse).approval
    reject(approval, actor=team.manager, subject_hash=approval.subject_hash, comment="Too curt.")
    assert "Too curt." in team.client("hse").get(rfi.get_absolute_url()).text
    assert withdraw_rfi(submit_rfi(rfi, actor=team.hse), actor=team.hse).state == "draft"
    assert not team.program.deliveries.filter(kind="rfi").exists()
    assert issue(team, rfi).state == "issued"


def test_it_is_not_issued_to_an_address_that_has_changed_or_after_its_deadline(team, days):
    ana = stakeholder(team)
    rfi = submit_rfi(drafted(team, to=ana.number), actor=team.hse)
    edit_stakeholder(ana, actor=team.manager, email="new@example.com")
    with pytest.raises(Refused, match="address of Ana Rojas has changed"):
        team.approve(rfi.approval, "manager")
    assert issue(team, withdraw_rfi(rfi, actor=team.hse)).to_email == "new@example.com"

    late = submit_rfi(drafted(team), actor=team.hse)
    days.pass_by(15)
    with pytest.raises(Refused, match="deadline has passed"):
        team.approve(late.approval, "manager")


def test_a_confidential_document_needs_a_confidential_rfi(team):
    prices = documents.issued(team, documents.added(team, "Prices", confidential=True))
    with pytest.raises(Forbidden):
        drafted(team, by="contributor", documents=[prices.number])
    with pytest.raises(Refused, match="so the RFI must be too"):
        drafted(team, documents=[prices.number])
    [attached] = issued(team, documents=[prices.number], confidential=True).enclosures
    assert attached.file_id == prices.current.file_id
