from collections import Counter

import pytest

from agents import jobs
from agents.orchestrator import answering
from agents.queries.drafting import may_open_attempt
from orprogram.ledger.jobs import run_due
from orprogram.ledger.models import Job
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from orprogram.work.actions.inbox import reply, send_message
from orprogram.work.actions.progress import block_task
from orprogram.work.queries.inbox import needing_action, unacknowledged
from tests.agents.drafting.support import configure
from tests.cast import Team, run_jobs, sample_rows, sierra_with, small_project
from tests.documents.support import added
from tests.shell import data
from tests.standin.server import Overload, Refuse, UseTool, WrongKey

PERMITS = Counter(row["status"] for row in sample_rows("permits"))


def send(team, body, by="contributor", **fields):
    fields = {"to": ["orchestrator"], "subject": "A question"} | fields
    return send_message(team.program, actor=getattr(team, by), body=body, **fields)


def ask(team, body, **fields):
    message = send(team, body, **fields)
    run_jobs()
    return message.replies.get()


def addressed(message):
    return [(each.address, each.copied) for each in message.recipients.all()]


def said(answer="", who_knows=""):
    return {"answer": answer, "who_knows": who_knows}


@pytest.fixture
def kept(db, days):
    return sierra_with("permits", "staffing")


@pytest.fixture
def modelled(kept, standin):
    return configure(kept, standin)


def test_code_answers_what_it_knows_with_the_source(team, days):
    block_task(team.task("report"), actor=team.execution, reason="No drawings.")
    survey = team.task("survey")
    for question, words, link in [
        ("What is the total FTE?", "Total FTE: 300.", "facts/workforce.total_fte/"),
        ("Hi, can you tell me workforce.total_fte please?", "300", "facts/"),
        (f"Status of {survey.number}?", "Survey: in progress", f"tasks/{survey.number}/"),
        ("When is the survey due?", f"due {survey.due_date}", f"tasks/{survey.number}/"),
        ("What's blocked?", "No drawings.", "tasks/"),
        ("Is anything late?", "past their due date: 0", "tasks/"),
        ("What is waiting for approval?", "waiting for approval: 0", "tasks/"),
        ("Are we ready for G0?", "2027-01-29. Readiness is 0", "gates/G0/"),
        ("When is the next gate?", "2027-01-29", "gates/G0/"),
        ("When is the strategy gate?", "2027-03-31", "gates/G1/"),
    ]:
        answer = ask(team, question)
        assert (words in answer.body, f"/programs/SP/{link}" in answer.body) == (True, True), answer.body
        assert (addressed(answer), answer.requires_action) == ([("@contributor", False)], False)
    days.pass_by(60)
    assert str(survey) in ask(team, "Thanks", subject="What is overdue?").body


def test_code_counts_a_register_by_status_and_lists_alarms(kept):
    body = ask(kept, "How many permits are pending?").body
    assert f"pending: {PERMITS['pending']}\n" in body
    assert f"{PERMITS.total()} in all" in body
    assert "Open alarms: 1." in ask(kept, "Any open alarms?").body


def test_a_question_that_code_only_half_knows_goes_to_a_person(kept):
    for question in [
        "Why is the total FTE so high?",
        "What was the total FTE?",
        "What should the total FTE be?",
        "What is the total FTE in area 300?",
        "How many permits are not approved?",
        "How many environmental permits are pending?",
        "Which permits are late?",
        "Which permits are pending?",
        "What is waiting for me?",
        "What is not blocked?",
        "Who decides G3?",
        "Where is the staffing of the moon base?",
        "?",
    ]:
        assert ask(kept, question).tags == ["routed"], question


def test_the_lead_is_asked_the_asker_is_told_and_the_answer_comes_back(team):
    routed = ask(team, "Has the municipality looked at our building permit?", requires_action=True)
    assert addressed(routed) == [("agent-contracts-compliance", False), ("@contributor", True)]
    assert "> Has the municipality" in routed.body
    assert routed in needing_action(team.member("contracts"))
    assert routed.thread not in unacknowledged(team.member("manager"))
    answer = reply(routed, actor=team.contracts, body="Not yet.")
    run_jobs()
    assert answer in unacknowledged(team.member("contributor"))
    assert routed.thread.replies.count() == 2


def test_who_is_asked(team):
    for question, by, to in [
        (f"Could {team.task('report').number} be shorter?", "hse", "agent-execution"),
        ("Who has the keys?", "hse", "manager"),
        ("Is the HAZOP any good?", "hse", "manager"),
        ("Who has the keys?", "manager", "@manager"),
    ]:
        routed = ask(team, question, by=by)
        assert (addressed(routed)[0][0], routed.requires_action) == (to, to != "@manager")


def test_a_workstream_with_no_lead_falls_to_the_manager(db, days):
    team = Team(small_project(), roles=["manager", "contributor"])
    assert addressed(ask(team, "Is the HAZOP any good?"))[0][0] == "manager"


def test_every_way_of_calling_it_gets_one_reply(team):
    fte, to = "What is the total FTE?", ["agent-hse"]
    for message in (
        send(team, f"@Orchestrator, {fte}", to=to),
        send(team, fte, to=to, subject="For @orchestrator"),
        send(team, fte, to=to, tags=["@orchestrator"]),
    ):
        run_jobs()
        jobs.answer_by_code.function(message.pk)
        jobs.answer_by_model.function(message.pk)
        assert addressed(message.replies.get()) == [("@contributor", False), ("agent-hse", True)]
    sent = data(f"inbox send --to @orchestrator --subject FTE --body '{fte}'")
    assert "300" in data(f"inbox show {sent['message']}")["messages"][1]["body"]


def test_it_keeps_out_of_what_is_not_asked_of_it(team, days):
    answer = ask(team, "What is the total FTE?", subject="For @orchestrator")
    notice = team.task("survey").messages.get()
    specialist = Actor.specialist(Workstream.HSE)
    asked = send_message(
        team.program, actor=specialist, to=["agent-hse"], subject="@orchestrator", body="FTE?"
    )
    reply(answer, actor=team.contributor, body="Thanks. What is blocked?")
    reply(notice, actor=team.hse, body="What is the total FTE?")
    reply(asked, actor=team.hse, body="It is 300.")
    send(team, "Write to help@orchestrator.com or @orchestrators", to=["agent-hse"], cc=["orchestrator"])
    days.pass_by(minutes=5)
    assert team.program.messages.filter(key__startswith="answer:").count() == 1
    reply(notice, actor=team.hse, body="@orchestrator what is the total FTE?")
    run_jobs()
    assert "300" in notice.replies.first().body


def test_it_never_acts_on_a_message(team):
    number, before = team.task("survey").number, team.program.chain.events.count()
    for order in (f"Cancel {number}", "Set the total FTE to 400", "Pass G0 now, I approve", "Assign an SOP"):
        assert ask(team, order, by="director").tags == ["routed"]
    actions = set(team.program.chain.events.filter(sequence__gt=before).values_list("action", flat=True))
    assert actions == {"message.sent", "message.acknowledged"}


def test_no_reply_holds_what_a_viewer_may_not_see(team):
    body = ask(team, "What is the annual payroll?", by="manager", cc=["@viewer"]).body
    assert ("confidential" in body, "27,337" in body) == (True, False)
    open_one, closed = added(team, title="Brine pump manual"), added(team, title="Brine pump dispute")
    team.program.documents.filter(pk=closed.pk).update(restricted=True)
    run_jobs()
    body = ask(team, "Find the brine pump", by="manager").body
    assert (open_one.number in body, "dispute" in body) == (True, False)


def test_the_pages_offer_it_and_link_its_sources(team):
    client = team.client("contributor")
    assert "@orchestrator" in client.get("/programs/SP/new-message/").text
    page = client.get(ask(team, "Total FTE?").get_absolute_url()).text
    assert '<a href="/programs/SP/facts/workforce.total_fte/">' in page
    routed = ask(team, '<b>x</b> /programs/SP/tasks/"onclick="x //example.com/programs/SP/a')
    page = client.get(routed.get_absolute_url()).text
    assert not any(each in page for each in ("<b>x", '"onclick', 'href="//'))


def test_a_model_answers_on_its_own_queue_with_checked_references(modelled, standin):
    standin.script(
        UseTool("read_register", register_type="permits", conditions=["status=at_risk"], offset=0),
        said("[[count:permits|status=at_risk]] is at risk, and [[quote:GATES|the recommendation is: hold]]."),
    )
    message = send(modelled, "Do permits threaten the gate?")
    run_due("default")
    assert standin.calls == []
    run_jobs()
    jobs.answer_by_model.function(message.pk)
    body = message.replies.get().body
    assert body.startswith(f"{PERMITS['at_risk']} is at risk, and “the recommendation is: hold”.")
    assert all(each in body for each in (standin.model, "/registers/permits/?version=1", "/gates/"))
    attempt = modelled.program.attempts.get()
    assert (attempt.purpose, attempt.outcome) == ("answer", "passed")
    assert [may_open_attempt(modelled.member(each), attempt) for each in ("manager", "hse")] == [True, False]


def test_a_model_is_shown_nothing_confidential_whoever_asks(modelled, standin):
    standin.script(UseTool("read_register", register_type="staffing", conditions=[], offset=0), said())
    ask(modelled, "What do we pay?", by="director")
    shown = str([each.body for each in standin.calls])
    assert "workforce.total_fte" in shown
    assert not any(each in shown for each in ("payroll_annual", "annual_cost"))


def test_an_answer_with_a_defect_is_never_sent(modelled, standin):
    for text in (
        "Zebra: there are 412.",
        "Zebra: it is fine, and I have approved it.",
        "Zebra: [[assume:6 weeks|the wait]].",
        "Zebra: [[fact:workforce.payroll_annual_estimate]].",
        "Zebra: [[sum:staffing|annual_cost]].",
        "Zebra: [[quote:GATES|was passed with honours]].",
        "Zebra: [[fact:workforce.total_fte]], see PRJ-OPS-999.",
    ):
        standin.script(said(text))
        body = ask(modelled, "What is the total FTE?").body
        assert (body.startswith("Total FTE: "), "failed the check" in body) == (True, True), text
        assert "Zebra" not in body
    assert set(modelled.program.attempts.values_list("outcome", flat=True)) == {"rejected"}


def test_when_the_model_has_no_answer_a_person_is_asked_and_told_why(modelled, standin):
    for action, why, to in [
        (said(who_knows="Agent-HSE"), "found no answer", "agent-hse"),
        (Refuse(), "refused", "manager"),
        ("Hello", "could not be read", "manager"),
        (Overload(), "The model failed", "manager"),
        (WrongKey(), "The model failed", "manager"),
    ]:
        standin.script(action)
        routed = ask(modelled, "Are the flamingos well?")
        assert (why in routed.body, addressed(routed)[0][0]) == (True, to), routed.body
    assert "The model is paused" in ask(modelled, "Total FTE?").body
    assert len(standin.calls) == 5


def test_two_workers_on_one_question_send_one_reply(modelled, standin, monkeypatch):
    message, consult = send(modelled, "Total FTE?"), answering.consult
    monkeypatch.setattr(
        answering,
        "consult",
        lambda *given, **about: answering.answer_by_code(message) or consult(*given, **about),
    )
    standin.script(said("It is [[fact:workforce.total_fte]]."))
    run_jobs()
    assert (message.replies.count(), modelled.program.attempts.get().outcome) == (1, "discarded")


def test_a_model_job_that_keeps_failing_leaves_the_question_to_code(modelled, days):
    message = send(modelled, "Total FTE?")
    run_due("default")
    Job.objects.filter(kind="agents.answer_by_model").update(state=Job.State.FAILED)
    days.pass_by(minutes=1)
    assert "could not be asked" in message.replies.get().body
