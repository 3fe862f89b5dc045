from datetime import date

import pytest
from django.test import Client

from communications.actions.rfi_answers import propose_from_answer, record_answer
from communications.actions.rfi_ending import ask_again, cancel_rfi, close_rfi
from communications.actions.rfi_issuing import renew_link, revoke_link
from communications.actions.rfis import edit_rfi
from documents.uploads import Upload
from orprogram.errors import Forbidden, Refused
from orprogram.work.actions.progress import block_task, unblock_task
from tests.cast import PDF, run_jobs
from tests.communications.rfis.support import (
    VENDOR,
    answer,
    blocking,
    drafted,
    fresh,
    go_to,
    issue,
    issued,
    link,
    pdf_text,
)
from tests.rest import Rest, as_file


def test_an_outsider_answers_with_an_attachment_and_the_task_goes_on_with_it(team, client):
    rfi, events = blocking(team), team.program.chain.events
    assert team.task("survey").blocker == "Waiting for the answer to RFI-001."
    before = events.count()
    assert "Which pressure?" in client.get(link(rfi)).text
    assert events.count() == before

    for _twice in range(2):
        sent = client.post(link(rfi), {"text": "3 <i>bar</i>.", "files": [as_file(PDF)]}, follow=True)
    assert "Your response is recorded" in sent.text
    rfi, task = fresh(rfi), team.task("survey")
    assert (rfi.state, rfi.answers.get().name, task.status) == ("answered", "Ana Rojas", "in_progress")
    page = team.client("viewer").get(task.get_absolute_url()).text
    assert "3 &lt;i&gt;bar&lt;/i&gt;." in page
    rest = Rest.of(team, "viewer")
    [given] = rest.get(f"tasks/{task.number}/input-package/")["rfis"][0]["answers"]
    assert rest.get(f"rfis/RFI-001/files/{given['attachments'][0]['sha256']}/") == PDF.data
    assert "is no longer blocked" in team.program.messages.get(key="rfi:RFI-001:answer:1").body

    close_rfi(rfi, actor=team.hse, resolution="Use 3 bar.")
    assert "Use 3 bar." in pdf_text(rest.get("rfis/RFI-001/pdf/"))
    assert "bar" not in pdf_text(rest.get("rfis/RFI-001/pdf/?as_issued=true"))
    closed = client.post(link(rfi), {"text": "An afterthought."})
    assert (closed.status_code, "An afterthought." in closed.text, rfi.answers.count()) == (404, True, 1)


def test_a_refused_answer_keeps_its_text_and_records_nothing(team, client):
    rfi = issued(team)
    cases = {
        "is over 25 MB": [Upload("big.txt", b"x" * (25 * 2**20 + 1))],
        "cannot be used here": [PDF, Upload("page.html", b"<script>")],
        "is not a PDF file": [Upload("scan.pdf", b"words")],
        "At most 10 files": [PDF] * 11,
    }
    for cause, uploads in cases.items():
        page = client.post(link(rfi), {"text": "My long answer.", "files": [*map(as_file, uploads)]}).text
        assert all(words in page for words in (cause, "My long answer.", "Choose the files again"))
    assert "Write the response, or attach it" in client.post(link(rfi), {"text": " "}).text
    assert (fresh(rfi).state, rfi.files.count()) == ("issued", 0)


def test_a_link_opens_only_what_was_approved_and_only_while_it_stands(team, client, days, mailbox):
    rfi = issued(team, files=[PDF])
    first = link(rfi)
    record_answer(rfi, actor=team.hse, text="A private remark.", files=[Upload("ours.txt", b"Ours")])
    sent, entered = rfi.files.all()
    assert client.get(f"{first}{sent.file_id}/").content == PDF.data
    assert client.get(f"{first}{entered.file_id}/").status_code == 404
    assert "private remark" not in client.get(first).text
    assert first not in team.client("hse").get(rfi.get_absolute_url()).text

    renew_link(rfi, actor=team.hse)
    run_jobs()
    assert [client.get(each).status_code for each in (first, link(rfi))] == [404, 200]
    assert len(mailbox.to(VENDOR)) == 2
    revoke_link(rfi, actor=team.hse)
    assert "revoked" in client.get(link(rfi)).text
    renew_link(rfi, actor=team.hse)
    days.pass_by(15 + team.program.policy.link_days)
    assert client.get(link(rfi)).status_code == 404


def test_with_no_mail_server_only_those_who_handle_it_are_shown_the_link(team):
    rfi = issued(team)
    shown = {
        name: link(rfi) in team.client(name).get(rfi.get_absolute_url()).text for name in ("hse", "assets")
    }
    assert shown == {"hse": True, "assets": False}


def test_a_letter_is_entered_with_its_day_and_a_member_answers_for_themselves(team, days):
    rfi, inside = issued(team), issued(team, to="@viewer")
    days.pass_by(3)
    with pytest.raises(Forbidden):
        record_answer(rfi, actor=team.assets, text="Yes.")
    with pytest.raises(Refused, match="between its issue"):
        record_answer(rfi, actor=team.hse, text="Yes.", received_on=date(2026, 12, 20))
    day = date(2026, 12, 22)
    assert record_answer(rfi, actor=team.hse, text="Yes.", received_on=day).answered_on == day
    assert record_answer(inside, actor=team.viewer, text="No.", received_on=day).answered_on.day == 24


def test_a_task_goes_on_only_when_nothing_else_blocks_it(team):
    first, second = blocking(team), blocking(team)
    answer(first)
    assert team.task("survey").blocker == "Waiting for the answer to RFI-002."
    cancel_rfi(second, actor=team.hse, reason="Not needed.")
    assert team.task("survey").status == "in_progress"

    block_task(team.task("survey"), actor=team.hse, reason="No access road.")
    answer(blocking(team))
    assert (team.task("survey").status, team.task("survey").blocker) == ("blocked", "No access road.")
    assert "still blocked" in team.program.messages.get(key="rfi:RFI-003:answer:1").body


def test_an_answer_does_not_undo_what_a_person_has_since_done_to_the_task(team):
    rfi = blocking(team)
    block_task(unblock_task(team.task("survey"), actor=team.hse), actor=team.hse, reason="Snow.")
    answer(rfi)
    assert team.task("survey").blocker == "Snow."


def test_a_draft_takes_its_block_with_it(team):
    rfi = drafted(team, by="manager", task=team.task("survey"), blocks=True)
    edit_rfi(rfi, actor=team.manager, task=team.task("plan"))
    assert [team.task(key).status for key in ("survey", "plan")] == ["in_progress", "blocked"]
    edit_rfi(rfi, actor=team.manager, blocks=False)
    assert team.task("plan").status == "pending"


def test_asking_again_closes_it_and_blocks_the_task_with_a_new_draft(team):
    rfi = answer(issued(team, task=team.task("survey"), blocks=True, files=[PDF]))
    sequel = ask_again(rfi, actor=team.hse, reason="The flow is missing.")
    assert (rfi.state, rfi.resolution) == ("closed", "Asked again as RFI-002. The flow is missing.")
    assert (sequel.state, sequel.to_email, [*map(str, sequel.enclosures)]) == ("draft", VENDOR, [PDF.name])
    assert team.task("survey").blocker == "Waiting for the answer to RFI-002."


def test_asking_someone_else_cancels_it_and_the_task_is_never_free_meanwhile(team):
    ask_again(rfi := blocking(team), actor=team.hse, reason="Wrong person.")
    task = team.task("survey")
    assert (rfi.state, task.blocker) == ("cancelled", "Waiting for the answer to RFI-002.")
    assert [each.status for each in task.transitions.all()][-3:] == ["blocked"] * 3


def test_a_fact_change_from_the_answer_has_the_rfi_as_its_source(team):
    rfi, values = issued(team), {"workforce.total_fte": 310}
    with pytest.raises(Refused, match="no answer yet"):
        propose_from_answer(rfi, actor=team.hse, values=values)
    change = propose_from_answer(answer(rfi), actor=team.hse, values=values)
    assert change.number in team.client("viewer").get(rfi.get_absolute_url()).text
    team.approve(change.approval, "manager")
    fact = team.fact("workforce.total_fte")
    assert (fact.value, fact.current.source) == (310, "RFI-001")


def test_an_answer_with_prices_is_kept_from_contributors_and_viewers(team):
    rfi = issued(team, by="contributor", task=team.task("survey"))
    Client().post(link(rfi), {"text": "It costs 987654.", "confidential": "on"})
    run_jobs()
    task, root = team.task("survey"), "/programs/SP/"
    paths = [
        rfi.get_absolute_url(),
        task.get_absolute_url(),
        f"{root}rfis/?export=csv",
        f"{root}search/?q=costs",
    ]
    for name, sees in (("contributor", False), ("assets", True)):
        assert ["987654" in team.client(name).get(path).text for path in paths] == [sees] * 4
    assert not team.program.chain.events.filter(text__contains="987654").exists()
    told = team.program.messages.get(key="rfi:RFI-001:answer:1")
    assert (told.subject, told.recipients.first().address) == ("Answered: RFI-001", "manager")


@pytest.mark.parametrize("to", [VENDOR, f"Ana Rojas <{VENDOR}>"])
def test_the_audit_log_holds_no_recipients_address(team, days, to):
    rfi = issue(team, edit_rfi(drafted(team, to="first@example.com"), actor=team.hse, to=to))
    renew_link(rfi, actor=team.manager)
    go_to(days, team, date(2027, 1, 6))
    answer(rfi)
    events = team.program.chain.events.filter(subject=rfi.number)
    assert {"rfi.edited", "rfi.link_renewed", "rfi.chased"} <= {each.action for each in events}
    assert events.get(action="rfi.answered").actor == "link:RFI-001"
    assert not team.program.chain.events.filter(text__contains="@example.com").exists()
