import io
import re
import zipfile
from datetime import date

import pytest
from django.test import Client
from pypdf import PdfReader

from documents.actions import register, replies
from documents.actions.distribution import save_list
from documents.actions.importing import import_register
from documents.actions.incoming import log_incoming, register_incoming
from documents.actions.transmittals import edit_transmittal, request_sending, withdraw_transmittal
from documents.queries.completeness import completeness
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.ledger.models import OutgoingMail
from orprogram.work.actions.approvals import approve, reject
from tests import admin_site
from tests import mailbox as mail
from tests.cast import as_upload, run_jobs
from tests.documents.support import (
    added,
    expected,
    issued,
    pdf_file,
    prepared,
    revised,
    sent,
    subjects,
    text_file,
    token_of,
    zipped,
)
from tests.rest import Rest, as_file
from tests.shell import data, orprogram, saved

ANA, TWO = "ana@example.com", ["ana@example.com", "bob@example.com"]


@pytest.fixture
def manual(team):
    return issued(team, added(team, upload=pdf_file("First")))


def link(transmittal, place=0):
    return f"/transmittal/{token_of(transmittal, place)}/"


def text_of(pdf):
    return " ".join(PdfReader(io.BytesIO(pdf)).pages[0].extract_text().split())


def test_recipients_are_addresses_members_and_lists_and_each_counts_once(team):
    save_list(
        team.program,
        actor=team.controller,
        name="Site office",
        people='"Soto, Inés" <INES@example.com>; ' + ANA,
    )
    transmittal = prepared(team, recipients=[f"site office, {ANA}", "@hse"])
    assert [str(each) for each in transmittal.recipients.all()] == [
        '"Soto, Inés" <ines@example.com>',
        ANA,
        "Hse <hse@example.com>",
    ]
    with pytest.raises(Refused, match="“ana at example” is not an email address"):
        prepared(team, recipients=["ana at example"])
    assert team.program.transmittals.count() == 1


def test_nothing_is_mailed_until_a_second_person_approves_those_very_words(team, manual, mailbox, settings):
    settings.SITE_URL = "https://or.example.com"
    transmittal = prepared(team, manual, by="manager", message="With\nour compliments", title="Two\nlines")
    approval = request_sending(transmittal, actor=team.manager)
    shown = team.client("director").get(approval.get_absolute_url()).text
    with pytest.raises(Forbidden, match="your own work"):
        approve(approval, actor=team.manager, subject_hash=approval.subject_hash)
    run_jobs()
    assert not mailbox
    team.approve(approval, "director")
    (envelope,) = mailbox
    words, address = mail.text_of(envelope).strip().split("\n\nOpen the transmittal:\n")
    assert (envelope.rcpt_tos, mail.parsed(envelope)["Subject"]) == ([ANA], "SP TOP-001 Two lines")
    assert words in shown
    assert address == f"https://or.example.com{link(transmittal)}"
    assert token_of(transmittal) not in team.client("manager").get(transmittal.get_absolute_url()).text


def test_an_edit_withdraws_the_request_and_a_sent_one_cannot_be_edited(team, manual):
    transmittal = prepared(team, manual)
    approval = request_sending(transmittal, actor=team.controller)
    edit_transmittal(transmittal, actor=team.manager, recipients=TWO)
    with pytest.raises(Refused, match="already been withdrawn"):
        team.approve(approval, "director")
    again = request_sending(transmittal, actor=team.controller)
    assert again.subject_hash != approval.subject_hash
    with pytest.raises(Forbidden):
        team.approve(again, "manager")
    reject(again, actor=team.director, subject_hash=again.subject_hash, comment="Not yet")
    team.approve(request_sending(transmittal, actor=team.controller), "director")
    with pytest.raises(Refused, match="is sent, so it cannot be changed"):
        edit_transmittal(transmittal, actor=team.controller, title="Other")


def test_the_completeness_check_stops_or_warns(team, manual, days, mailbox):
    assert completeness(prepared(team, recipients=[])).faults == [
        "It holds no document.",
        "It has no recipient.",
        "Its links would lead nowhere. The operator must set ORPROGRAM_URL.",
    ]
    draft = added(team, "Draft", tags=["300-PU-001"])
    expected(team, "Curve")
    check = completeness(prepared(team, draft, purpose="construction", respond_by=date(2026, 1, 1)))
    assert {
        "Its response date has passed.",
        f"{draft.head} is a draft, and this purpose needs approved revisions.",
    } < {*check.faults}
    assert check.warnings[-1] == "Pumps Ltd still owes VDR-001 Curve for 300-PU-001."


def test_a_revision_superseded_while_it_waits_does_not_go_out(team, manual):
    approval = request_sending(prepared(team, manual), actor=team.controller)
    revised(team, manual, "Second")
    with pytest.raises(Refused, match="R0 is superseded"):
        team.approve(approval, "manager")
    assert not OutgoingMail.objects.exists()


def test_opening_and_downloading_acknowledge_nothing(team, manual):
    transmittal, visitor = sent(team, manual), Client()
    events = team.program.chain.events.count()
    assert "Pump manual" in visitor.get(link(transmittal)).text
    assert team.program.chain.events.count() == events
    package = zipfile.ZipFile(io.BytesIO(visitor.post(link(transmittal), {"step": "download"}).content))
    assert package.namelist() == ["TOP-001 cover sheet.pdf", "SP-OPS-MAN-001-R0 manual.pdf"]
    assert package.read(package.namelist()[1]) == pdf_file("First").data
    for words in ("SP-OPS-MAN-001-R0", "Ana Rojas", "For information", "2027-01-04", "Approved by"):
        assert words in text_of(package.read("TOP-001 cover sheet.pdf"))
    ana = transmittal.recipients.get()
    assert (bool(ana.downloaded_at), ana.acknowledged_at) == (True, None)
    visitor.post(link(transmittal), {"step": "acknowledge"})
    assert team.program.transmittals.get().state == "answered"
    assert team.program.chain.events.get(action="transmittal.acknowledged").actor == f"link:{ANA}"


def test_each_gives_one_outcome_and_the_strictest_counts(team, manual):
    transmittal, visitor = sent(team, manual, recipients=TWO, purpose="review"), Client()
    replies.reply_by_link(token_of(transmittal), outcome="approved")
    replies.reply_by_link(token_of(transmittal, 1))
    assert team.program.transmittals.get().state == "sent"
    body = {"step": "respond", "outcome": "revise_and_resubmit"}
    assert "Say what should change" in visitor.post(link(transmittal, 1), body).text
    visitor.post(link(transmittal, 1), body | {"markup": as_file(text_file("Red ink"))})
    with pytest.raises(Refused, match="it stands"):
        replies.reply_by_link(token_of(transmittal, 1), outcome="approved")
    api = Rest.of(team, "viewer")
    assert [api.get("transmittals/TOP-001/")[name] for name in ("state", "outcome")] == [
        "answered",
        "revise_and_resubmit",
    ]
    assert api.get("transmittals/TOP-001/markup/?email=bob@example.com") == b"Red ink"
    assert [each["link"] for each in api.get("transmittals/TOP-001/correspondence/")["recipients"]] == [
        "",
        "",
    ]


def test_a_link_expires_and_can_be_revoked_or_replaced(team, manual, days):
    transmittal = sent(team, manual, recipients=TWO)

    def opens(address):
        return {
            Client().get(address).status_code,
            Client().post(address, {"step": "download"}).status_code,
        } == {200}

    first, bobs = link(transmittal), link(transmittal, 1)
    assert not opens(first[:-3] + "xx/")
    replies.revoke_link(transmittal, actor=team.controller, email=ANA)
    assert (opens(first), opens(bobs)) == (False, True)
    days.pass_by(44)
    assert opens(bobs)
    days.pass_by(1)
    replies.renew_link(transmittal, actor=team.controller, email=ANA)
    assert (opens(bobs), opens(first), opens(link(transmittal))) == (False, False, True)
    withdraw_transmittal(transmittal, actor=team.controller, reason="Wrong")
    assert not opens(link(transmittal))


def test_its_letter_is_in_the_programs_log_alone_and_stays_there_once_it_is_withdrawn(team, manual):
    transmittal = sent(team, manual)
    delivery = team.program.deliveries.get(kind="transmittal")
    assert (delivery.state, delivery.approval) == ("kept", transmittal.approval)
    assert token_of(transmittal) in team.client("manager").get(delivery.get_absolute_url()).text
    administrator = admin_site.as_administrator(team, "hse")
    assert administrator.get(admin_site.change_url(delivery.mail)).status_code == 404

    withdraw_transmittal(transmittal, actor=team.controller, reason="Wrong people")
    assert team.program.deliveries.get(kind="transmittal").state == "cancelled"


def test_only_the_late_are_chased_and_once_at_each_step(team, manual, days):
    transmittal = sent(team, manual, recipients=TWO)
    replies.enter_reply(transmittal, actor=team.controller, email=ANA, comment="By letter")
    counts = []
    for step in (14, 1, 0, 5, 1, 40):
        days.pass_by(step)
        counts.append(OutgoingMail.objects.filter(subject__startswith="Reminder").count())
    assert counts == [0, 1, 1, 1, 2, 2]
    assert {each.to for each in OutgoingMail.objects.filter(subject__startswith="Reminder")} == {
        "bob@example.com"
    }
    assert "their link is closed" in team.program.messages.get(key__endswith="late:30").body
    assert Rest.of(team, "viewer").rows("transmittals/?late=true", "days_late") == [47]


def test_whoever_holds_a_superseded_revision_is_shown_until_they_get_the_new_one(team, manual):
    old = sent(team, manual, recipients=TWO)
    withdraw_transmittal(
        sent(team, manual, recipients=["eve@example.com"]), actor=team.controller, reason="No"
    )
    revised(team, manual, "Second")
    assert [each["email"] for each in data("transmittal outdated")["holdings"]] == TWO
    assert sum("others hold it" in each for each in subjects(team, "controller")) == 1
    stale = zipfile.ZipFile(io.BytesIO(replies.download_by_link(token_of(old)).data))
    assert "SUPERSEDED" in text_of(stale.read(stale.namelist()[1]))
    form = (
        team.client("controller")
        .get("/programs/SP/transmittals/new/", {"holders_of": manual.number})
        .context["form"]
    )
    assert (form["recipients"].value().split(), form["documents"].value()) == (TWO, "SP-OPS-MAN-001-R1")
    sent(team, manual)
    assert Rest.of(team, "viewer").rows("transmittals/outdated/", "email") == ["bob@example.com"]


def test_a_restricted_document_hides_its_transmittal(team, manual):
    register.restrict_document(manual, actor=team.controller, restricted=True)
    transmittal, viewer = sent(team, manual, title="The claim"), team.client("viewer")
    edit_transmittal(prepared(team, manual), actor=team.controller, title="The claim again")
    run_jobs()
    for path in ("transmittals/", "search/?q=TOP-001", "audit/", f"approvals/{transmittal.approval.number}/"):
        assert not re.search("claim|Pump manual", viewer.get(f"/programs/SP/{path}").text), path
    with pytest.raises(Refused, match="There is no document"):
        prepared(team, manual, by="hse")


def test_a_stale_edit_is_refused(team, manual):
    transmittal, seen = prepared(team, manual), team.program.chain.events.count()
    edit_transmittal(transmittal, actor=team.controller, recipients=TWO)
    with pytest.raises(Outdated, match="recipients"):
        edit_transmittal(transmittal, actor=team.manager, title="Other", seen=seen)


def test_the_specifications_command_prepares_one_and_the_rest_send_it(team, manual, tmp_path):
    made = data(f"transmittal --create --package Manuals --recipients {ANA},bob@example.com")
    assert (made["number"], made["state"], made["faults"]) == ("TOP-001", "draft", ["It holds no document."])
    assert orprogram("transmittal submit TOP-001").status == 1
    data(f"transmittal edit TOP-001 --documents {manual.number}-R0")
    Rest.of(team, "manager").approve(data("transmittal submit TOP-001")["approval"])
    assert all("/transmittal/" in each["link"] for each in data("transmittal show TOP-001")["recipients"])
    data(f"transmittal download TOP-001 --out {tmp_path}/all.zip")
    assert len(zipfile.ZipFile(tmp_path / "all.zip").namelist()) == 2


def test_the_admin_site_puts_documents_in_a_transmittal(team, manual):
    page = admin_site.act(team.client("controller"), "transmit", [manual, added(team, "Other")])
    assert page.context["form"]["documents"].value().splitlines() == [
        "SP-OPS-MAN-001-R0",
        "SP-OPS-MAN-002-R0 (0.1)",
    ]


LISTING = as_upload(
    [
        {"Doc No": number, "Rev": "B", "Title": f"Sheet {number}"}
        for number in ("V-1", "V-2", "V-3", "V-4", "V-5", "V-6")
    ]
)
NAMES = ("V-1_B.txt", "V-2 Pump Rev A.txt", "V-4_B.pdf", "V-5.txt", "V-6_B.txt", "Extra.txt")
CAME = zipped({name: name for name in NAMES})


def test_an_incoming_transmittal_is_checked_against_its_list_and_then_registered(team):
    owed, known = expected(team, vendor_number="v-1"), added(team, originator_number="V-5")
    about = {"actor": team.controller, "sender": "Pumps Ltd", "senders_number": "T-9"}
    incoming = log_incoming(team.program, listing=LISTING, archive=CAME, **about)
    assert [each.result for each in incoming.lines.all()] == [
        *("as_listed", "other_revision", "missing", "unreadable", "as_listed", "as_listed", "unlisted")
    ]
    with pytest.raises(Refused, match="already logged, as INC-001"):
        log_incoming(team.program, listing=LISTING, **about)
    register_incoming(incoming, actor=team.controller)
    owed.refresh_from_db()
    assert (owed.stage, owed.document.draft.originator_revision, known.revisions.count()) == (
        "received",
        "B",
        2,
    )
    assert "Choose a workstream" in incoming.lines.get(number="V-6").problem
    register_incoming(incoming, actor=team.controller, workstream="hse", type_code="DWG")
    new = incoming.lines.get(number="V-6").registered_as.document
    assert (new.number, new.title, new.originator, known.revisions.count()) == (
        "SP-HSE-DWG-001",
        "Sheet V-6",
        "Pumps Ltd",
        2,
    )


def test_the_list_of_an_incoming_one_can_be_typed_or_given_to_the_command(team, tmp_path):
    body = {
        "sender": "V",
        "senders_number": "1",
        "typed": "V-1, B, Pump, large\nV-3",
        "archive": as_file(CAME),
    }
    page = team.client("controller").post("/programs/SP/transmittals/incoming/new/", body, follow=True)
    lines = [(each.title, each.result) for each in page.context["incoming"].lines.all()]
    assert lines[:2] == [("Pump, large", "as_listed"), ("", "missing")]
    files = f"{saved(LISTING, tmp_path)} --files {saved(CAME, tmp_path)}"
    result = orprogram(f"transmittal receive {files} --sender V --senders-number 2 --format json")
    assert (result.status, result.json["discrepancies"]) == (1, 4)


def test_an_incoming_revision_that_is_older_than_ours_is_not_registered(team, manual):
    rows = as_upload([{"number": "A-OPS-1", "rev": "10", "title": "Old", "vendor number": "V-1"}])
    import_register(team.program, actor=team.controller, table=rows, archive=text_file("Ten", "A-OPS-1.txt"))
    listing = as_upload([{"number": "V-1", "rev": "8"}, {"number": manual.number, "rev": "0"}])
    came = zipped({"V-1_Rev8.txt": "Eight", f"{manual.number}.txt": "Zero"})
    incoming = log_incoming(
        team.program, actor=team.controller, sender="V", senders_number="1", listing=listing, archive=came
    )
    assert [each.problem for each in register_incoming(incoming, actor=team.controller).lines.all()] == [
        "The originator's revision 8 is not later than 10, which is already here.",
        "It is outdated: SP-OPS-MAN-001-R0 is in force.",
    ]


def test_a_file_that_does_not_open_is_pointed_out(team):
    broken = issued(team, added(team, upload=text_file("%PDF-1.4 and no more", "broken.pdf")))
    assert completeness(prepared(team, broken)).warnings == [
        "SP-OPS-MAN-001-R0 is damaged, or needs a password."
    ]
