"""The pages of specialists, runs and attempts, and what a task's page says of drafting."""

import io
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import escape
from openpyxl import load_workbook

from agents.actions.runs import retry_run
from agents.deliverables.types import deliverable_type, deliverable_types
from agents.drafting.guidance import specialist
from agents.models import Attempt
from documents.uploads import Upload
from orprogram.programs.actions.programs import change_settings
from orprogram.programs.workstreams import Workstream
from orprogram.work.actions.approvals import reject
from orprogram.work.actions.planning import add_task
from tests.access.figures import text_of
from tests.agents.drafting.cases import ASKING, BARE, QUESTION
from tests.agents.drafting.support import configure, one_task, plant, pump, run_of
from tests.cast import as_upload, run_jobs, user_named
from tests.rest import as_file
from tests.standin import author, examinee
from tests.standin.actions import Overload, UseTool, WrongKey

pytestmark = pytest.mark.usefixtures("db", "days")

SOURCED = "We will employ [[fact:workforce.total_fte]] people in all."


def url(name, *arguments):
    return reverse(name, args=["SP", *arguments])


def page(team, who, name, *arguments, **query):
    response = team.client(who).get(url(name, *arguments), query)
    assert response.status_code == 200
    return response


def task_page(team, who="operations", key="work"):
    return page(team, who, "task", team.task(key).number).text


def as_shown(form, **changes):
    """What a browser would send back."""
    return {field.name: field.value() for field in form} | changes


@pytest.fixture
def escalated(drafting, standin):
    standin.script(BARE, BARE, BARE)
    return run_of(drafting)


def test_with_no_model_the_pages_say_who_has_the_work_and_what_to_do(team):
    assert "Name the model that this program allows" in page(team, "manager", "specialists").text
    assert "The OR manager or the director can name one" in page(team, "viewer", "specialists").text
    text = task_page(team, "hse", "survey")
    assert "No model is configured to draft this. The work is with the HSE lead." in text
    assert "Draft it" not in text
    assert team.client("hse").get(url("task-draft", "T-001")).status_code == 400


def test_the_settings_say_that_anthropic_means_sending_data_out(team):
    for response in (
        page(team, "viewer", "program-settings"),
        page(team, "director", "policy-edit", "drafting"),
    ):
        assert "data out" in response.text
        assert "ORPROGRAM_ANTHROPIC_API_KEY" in response.text


def test_a_pause_shows_its_reason_and_a_manager_resumes_it(drafting, standin):
    standin.script(WrongKey())
    run, reason = run_of(drafting), escape(drafting.program.pauses.get().reason)

    assert reason in page(drafting, "operations", "specialists").text
    assert url("program-resume-agents") not in page(drafting, "operations", "specialists").text
    assert url("program-resume-agents") in page(drafting, "manager", "specialists").text
    assert "Drafting is paused." in task_page(drafting)
    assert "Drafting is paused." in page(drafting, "viewer", "run", run.number).text
    drafting.client("manager").post(url("program-resume-agents"))

    assert run_of(drafting).state == "submitted"
    assert (
        "Drafting is not paused"
        in drafting.client("manager").post(url("program-resume-agents"), follow=True).text
    )


def test_the_list_opens_with_what_needs_this_person_and_adds_up_the_attempts(standin):
    team = configure(one_task(count=3), standin, parallel_drafts=1, input_price=3, output_price=15)
    standin.script(BARE, BARE, BARE, ASKING)
    run_jobs()
    made = list(team.program.attempts.filter(workstream="operations"))

    context = page(team, "operations", "specialists").context

    assert [run.state for run in context["needing"]] == ["escalated", "waiting"]
    assert page(team, "hse", "specialists").context["needing"] == []
    own, *_others, orchestrator = context["specialists"]
    tokens = sum(a.input_tokens + a.output_tokens + a.cache_read_tokens + a.cache_write_tokens for a in made)
    assert (own.open_runs, own.attempts, own.tokens, own.unpriced) == (2, 3 + 5, tokens, 0)
    assert round(own.cost, 4) == round(sum(each.cost for each in made), 4)
    assert (orchestrator.title, orchestrator.tokens, orchestrator.cost) == ("Orchestrator", 0, None)
    assert sum(run.tokens for run in context["page"]) == tokens
    assert [run.attempt_count for run in context["page"]] == [1 + 1, 1 + 1, 1 + 3]

    def listed(**query):
        return [run.number for run in page(team, "viewer", "specialists", **query).context["page"]]

    assert listed() == ["RUN-003", "RUN-002", "RUN-001"]
    assert listed(state="open", sort="-attempts") == ["RUN-001", "RUN-002"]
    assert (listed(q="work 3"), listed(workstream="hse"), listed(state="nonsense")) == (["RUN-003"], [], [])
    assert "RUN-002,T-002,Work 2" in page(team, "viewer", "specialists", export="csv", state="waiting").text
    assert page(team, "viewer", "attempts", export="csv", outcome="rejected").text.count("ATT-") == 3


def test_the_lists_cost_no_more_queries_for_more_runs(standin):
    def queries():
        run_jobs()
        counts = []
        for address in (url("specialists"), url("attempts"), url("specialist", "operations")):
            with CaptureQueriesContext(connection) as made:
                client.get(address)
            counts.append(len(made))
        return counts

    team = configure(one_task(count=2), standin, canary_tasks=1)
    client = team.client("manager")
    few = queries()
    for each in range(3):
        add_task(
            team.program,
            actor=team.manager,
            title=f"More {each}",
            gate=team.gate("G1"),
            workstream="operations",
            type="staffing_plan",
        )
    assert all(now <= then for now, then in zip(queries(), few, strict=True))
    assert team.program.runs.count() == 5


@pytest.mark.parametrize("workstream", Workstream)
def test_a_specialists_page_has_all_its_guidance_as_readable_text(team, workstream):
    text, own = page(team, "viewer", "specialist", workstream.value).text, specialist(workstream)

    assert "written by a model" in text
    assert "## " not in text
    for guidance in (own.base, *own.groups.values()):
        assert guidance.stamp in text
        for line in filter(None, guidance.text.splitlines()):
            assert escape(line.removeprefix("## ").removeprefix("- ").strip()) in text
    for kind in deliverable_types().values():
        assert kind.workstream != workstream or escape(kind.title) in text


def test_enhanced_monitoring_shows_its_reason_and_the_canary_unless_that_is_confidential(standin):
    team = configure(one_task(), standin, canary_tasks=1)
    standin.script(author.sound, lambda call: examinee.answer(call.prompt, wrong=2))
    canary = run_of(team).canaries.get()
    expected = escape(canary.answers[0]["expected"])
    places = [("specialist", "operations"), ("run", "RUN-001"), ("attempt", canary.attempt.number)]

    text = page(team, "viewer", "specialist", "operations").text
    assert "The latest canary found a significant discrepancy." in text
    assert "self-audit" in text
    assert all(expected in page(team, "viewer", *place).text for place in places)

    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {Attempt._meta.db_table} SET confidential = true")
    assert not any(expected in page(team, "viewer", *place).text for place in places[:2])
    assert team.client("viewer").get(url(*places[2])).status_code == 403
    assert expected in page(team, "manager", *places[0]).text
    assert team.api("viewer").get("/api/v1/programs/SP/canaries/").json()["results"][0]["answers"] is None


def test_a_confidential_run_is_listed_but_not_opened(drafting, standin, monkeypatch):
    standin.script(ASKING)
    run = run_of(drafting)
    secret = replace(deliverable_type("staffing_plan"), confidential=True)
    monkeypatch.setitem(deliverable_types(), "staffing_plan", secret)

    for address in (url("run", run.number), url("run-download", run.number)):
        assert drafting.client("viewer").get(address).status_code == 403
    for path in ("", "draft/", "rows/"):
        assert drafting.api("viewer").get(f"/api/v1/programs/SP/runs/{run.number}/{path}").status_code == 403
    for text in (task_page(drafting, "viewer"), page(drafting, "viewer", "specialists").text):
        assert run.number in text
        assert QUESTION not in text
        assert run.get_absolute_url() not in text


def test_an_attempt_shows_what_went_in_and_out_as_text(drafting, standin):
    standin.script(
        UseTool("search_documents", query="<i>acid</i>"), author.saying("<script>alert(285)</script>")
    )
    attempt = run_of(drafting).attempts.first()

    text = page(drafting, "viewer", "attempt", attempt.number).text

    for part in (*standin.calls[0].system, standin.calls[0].prompt, "<i>acid</i>", "<script>alert(285)"):
        assert escape(part) in text
    assert "<script>alert" not in text
    for part in (
        standin.model,
        *attempt.prompt_version.split(),
        "This figure has no source",
        "No price was set",
    ):
        assert part in text


@pytest.mark.parametrize(
    "output", ["not JSON", "[" * 100_000, '{"text": "\\ud800"}'], ids=["words", "deep", "half"]
)
def test_an_attempt_opens_whatever_came_back(drafting, standin, output):
    standin.script(output)
    page(drafting, "viewer", "attempt", run_of(drafting).attempts.first().number)


def test_a_run_that_backs_off_says_why_and_until_when(drafting, standin):
    standin.script(Overload())
    run = run_of(drafting)

    text = page(drafting, "operations", "run", run.number).text

    assert "It tries again on 21 Dec 2026, 12:00" in text
    assert escape(run.reason) in text
    assert "Its specialist is drafting it." in task_page(drafting)


def test_a_question_leads_from_the_inbox_to_its_run_where_the_answer_becomes_a_note(drafting, standin):
    standin.script(ASKING)
    run, client = run_of(drafting), drafting.client("operations")
    link = url("question-run", run.question.number)

    assert link in client.get(run.question.get_absolute_url()).text
    assert client.get(link).url == run.get_absolute_url()
    assert "until a person gives it a record" in task_page(drafting)
    assert url("run-answer", run.number) in page(drafting, "operations", "run", run.number).text
    assert url("run-answer", run.number) not in page(drafting, "director", "run", run.number).text
    assert client.post(url("run-answer", run.number), {"text": " "}).context["form"].errors
    client.post(url("run-answer", run.number), {"text": "Four <so far>."})

    assert run_of(drafting).state == "submitted"
    text = page(drafting, "viewer", "run", run.number).text
    assert 'id="NOTE-1"' in text
    assert "Four &lt;so far&gt;." in text
    assert client.get(link).url == run.get_absolute_url()


def test_a_run_that_waits_for_regulations_links_to_adding_a_document(standin):
    team = configure(one_task("hse_obligations", "agent-hse"), standin)

    text = page(team, "hse", "run", run_of(team).number).text

    assert url("document-add") in text
    assert "Send the answer" not in text


def test_an_escalation_shows_its_package_and_the_choices_to_those_who_have_them(drafting, escalated):
    choices = [url(f"run-{each}", escalated.number) for each in ("edit", "retry", "take-over")]

    own, other = (page(drafting, who, "run", escalated.number).text for who in ("operations", "viewer"))

    package = (escalated.reason, "Edit the draft: give each", "This figure has no source", "ATT-0003")
    for part in (*package, url("fact", "workforce.total_fte")):
        assert part in own
        assert part in other
    assert [each in own for each in choices] == [True] * 3
    assert [each in other for each in choices] == [False] * 3
    assert "A person must edit, retry or take over." in task_page(drafting)


def test_an_edit_starts_from_the_draft_and_keeps_what_was_typed_until_it_passes(drafting, escalated):
    client, address = drafting.client("operations"), url("run-edit", escalated.number)
    form = client.get(address).context["form"]
    assert form["section1"].value().endswith("The total FTE will be 285.")
    assert [[each.found for each in findings] for _field, findings in form.sections()] == [["285"], *[[]] * 4]

    refused = client.post(
        address, as_shown(form, section1=SOURCED, section2="Hire 12 more\r\nby the spring.")
    )
    assert list(refused.context["form"].errors) == ["__all__", "section2"]
    assert "Hire 12 more" in refused.text

    done = client.post(address, as_shown(form, section1=SOURCED), follow=True)
    for part in ("Drafted by claude-stand-in", "Edited by Operations.", escalated.get_absolute_url()):
        assert part in done.text


def test_an_edit_of_a_draft_that_has_moved_on_is_refused_once(drafting, standin, escalated):
    client, address = drafting.client("operations"), url("run-edit", escalated.number)
    typed = as_shown(client.get(address).context["form"], section1=SOURCED)
    retry_run(escalated, actor=drafting.manager, guidance="Again.")
    assert SOURCED in client.post(address, typed).text
    run_jobs()

    refused = client.post(address, typed)

    assert "This draft has changed since you opened it." in refused.text
    assert client.post(address, as_shown(refused.context["form"])).status_code == 302


def test_an_edit_keeps_the_drafts_failure_modes(standin):
    team = configure(one_task("maintenance_strategy", "agent-asset-management"), standin)
    client, address = team.client("assets"), url("run-edit", run_of(team).number)
    form = client.get(address).context["form"]

    assert form["failure_modes"].value() == author.sound(standin.calls[0])["failure_modes"]
    assert client.post(address, as_shown(form, section1=SOURCED)).url == url("submission", "SUB-002")
    assert team.task("work").submissions.first().header["fm_table_verified"] is True
    assert url("run", "RUN-001") in page(team, "assets", "submission", "SUB-001").text


def test_a_retry_needs_guidance(drafting, escalated):
    client, address = drafting.client("operations"), url("run-retry", escalated.number)

    assert client.post(address, {"guidance": ""}).context["form"].errors
    assert client.post(address, {"guidance": "Use the fact."}).url == escalated.get_absolute_url()
    assert run_of(drafting).state == "submitted"


def test_after_a_take_over_the_draft_can_still_be_read_and_downloaded(drafting, escalated):
    after = drafting.client("operations").post(url("run-take-over", escalated.number), follow=True)

    assert "Taken over by Operations." in after.text
    assert "The total FTE will be 285." in after.text
    printed = text_of(page(drafting, "operations", "run-download", escalated.number))
    assert "285" in printed
    assert "drafted by claude-stand-in" in printed.casefold()
    assert "Its specialist drafts it only if asked. It is assigned to Operations." in task_page(drafting)


def test_escalated_rows_are_downloaded_mended_and_uploaded(standin):
    team = plant(standin, "fmeca", items=6)
    standin.script(author.sound, *[author.changed(lambda answer: answer["rows"][0].update(severity=11))] * 3)
    run = run_of(team, "fmeca")
    text = page(team, "assets", "run", run.number).text
    assert url("run-download", run.number) in text
    assert url("run-edit", run.number) not in text

    book = load_workbook(io.BytesIO(page(team, "assets", "run-download", run.number).content))
    headings, *rows = book.active.values
    assert {row[headings.index("equipment_tag")] for row in rows} == {pump(n) for n in range(1, 7)}
    for row in book.active.iter_rows(min_row=2):
        cells = dict(zip(headings, row, strict=True))
        if cells["severity"].value == 11:
            cells["severity"].value, cells["rpn"].value = 9, 9 * 4 * 3
    book.save(mended := io.BytesIO())
    upload = as_file(Upload("fmeca.xlsx", mended.getvalue()))
    response = team.client("assets").post(url("register-upload", "fmeca"), {"file": upload}, follow=True)

    assert "Includes work drafted by claude-stand-in" in response.text
    assert run_of(team, "fmeca").state == "ended"


def test_an_assigned_task_is_drafted_when_asked_with_guidance(drafting, standin):
    plan = {"workstream": "operations", "type": "training_plan", "gate": drafting.gate("G1")}
    task = add_task(
        drafting.program, actor=drafting.manager, title="Mine", assignee=user_named("contributor"), **plan
    )
    run_jobs()
    assert "only if asked. It is assigned to Contributor." in task_page(drafting, "viewer", task.key)
    assert url("task-draft", task.number) not in task_page(drafting, "viewer", task.key)
    assert url("task-draft", task.number) in task_page(drafting, "contributor", task.key)

    response = drafting.client("contributor").post(url("task-draft", task.number), {"guidance": "Be brief."})

    run = run_of(drafting, task.key)
    assert (response.url, run.state, run.notes[0]["text"]) == (
        run.get_absolute_url(),
        "submitted",
        "Be brief.",
    )


def test_a_task_says_what_its_specialist_waits_for_and_that_no_model_drafts_a_record(standin):
    types = ("completion_report", "permits", "spares")
    team = configure(
        one_task(tasks=[{"key": each, "type": each, "gate": "G1", "duration_days": 5} for each in types]),
        standin,
    )
    run_jobs()

    texts = [task_page(team, "manager", key) for key in types]

    assert ["This is a record, which no model drafts." in text for text in texts] == [True, True, False]
    assert "Its specialist will draft it. It is drafted from a register that has no accepted" in texts[2]
    assert not any("Draft it" in text for text in texts)


def test_a_register_offers_drafting_for_what_has_no_rows_yet(standin):
    team = plant(standin, "fmeca", items=2)
    own = {"tag": pump(1), "component": "Shaft", "mechanism": "Wear", "cause": "Abrasive particles"}
    team.submit("fmeca", as_upload([own | {"severity": 3, "occurrence": 3, "detection": 3}]), "assets")
    team.approve_deliverables()
    address = url("task-draft", team.task("fmeca").number)
    assert address in task_page(team, "assets", "fmeca")

    team.client("assets").post(address)
    team.approve(run_of(team, "fmeca").submission.standing.approval, "assets")

    assert address not in task_page(team, "assets", "fmeca")


def test_drafted_work_is_marked_wherever_it_is_read_and_is_mended_through_its_run(drafting):
    run = run_of(drafting)
    approval, edit = run.submission.standing.approval, url("run-edit", run.number)
    places = [("task", run.task.number), ("submission", run.submission.number), ("approval", approval.number)]
    for place in places:
        text = page(drafting, "viewer", *place).text
        assert "Drafted by claude-stand-in" in text
        assert run.get_absolute_url() in text
        assert edit not in text

    reject(approval, actor=drafting.operations, subject_hash=approval.subject_hash, comment="Too thin.")
    assert "Its specialist will rework its draft." in task_page(drafting)
    change_settings(drafting.program, actor=drafting.manager, values={"model_provider": None})
    run_jobs()

    assert f'href="{edit}">Mend it' in page(drafting, "operations", *places[1]).text
    assert edit in task_page(drafting)


def test_the_approver_sees_the_drafted_rows_of_a_first_version(standin):
    team = plant(standin, "fmeca", items=2)
    submission = run_of(team, "fmeca").submission

    for shown in (
        team.client("assets").get(submission.standing.approval.get_absolute_url()),
        page(team, "assets", "submission-changes", submission.number),
    ):
        assert "Drafted rows" in shown.text
        assert shown.text.partition("Drafted rows")[2].count("The unit stops.") >= 4
    assert (
        submission.header["skills_invoked"]
        == submission.task.runs.get().attempts.first().prompt_version.split()[1:]
    )
