import csv
import io
from datetime import date

import pytest
from django.conf import settings
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from orprogram.work.actions import planning, progress, states
from orprogram.work.gantt import Scale
from orprogram.work.queries.task_page import activity, next_steps
from tests.cast import Team, small_project


def url(name, *arguments):
    return reverse(name, args=["SP", *arguments])


def listed(client, **query):
    return [task.key for task in client.get(url("tasks"), query).context["page"]]


def edit_data(task, **changes):
    return {
        "title": task.title,
        "priority": task.priority,
        "gate": task.gate.code,
        "duration_days": task.duration_days,
        "depends_on": [each.number for each in task.upstream.all()],
    } | changes


def test_each_filter_narrows_the_list(team, days):
    client = team.client("operations")
    planning.edit_task(team.task("report"), actor=team.manager, priority="low")
    progress.block_task(team.task("survey"), actor=team.hse, reason="No site access")
    states.send_back(team.task("plan"), actor=team.manager, comments="A fact changed.")

    assert listed(client, status="blocked") == ["survey"]
    assert listed(client, workstream="execution") == ["report"]
    assert listed(client, priority="low") == ["report"]
    assert listed(client, gate="G1", workstream="operations") == ["plan"]
    assert listed(client, mine=1) == ["charter", "plan"]
    assert listed(client, stale=1) == ["plan"]
    assert listed(client, stale=0) == listed(client)
    assert listed(client, q="SURV") == ["survey"]
    assert "report" not in listed(client, critical=1)
    assert listed(client, overdue=1) == []
    days.pass_by(28)  # 18 January. The survey was due on the 15th, ten working days before G0.
    assert listed(team.client("operations"), overdue=1) == ["survey"]


@pytest.mark.parametrize("page", ["tasks", "task-board", "task-gantt"])
def test_an_unreadable_filter_says_so_and_shows_no_tasks(team, page):
    text = team.client("viewer").get(url(page), {"status": "asleep"}).text

    assert "asleep is not one of the available choices" in text
    assert team.task("survey").get_absolute_url() not in text


def test_the_list_puts_closed_work_last_says_why_work_is_held_and_exports(team):
    client = team.client("viewer")
    assert team.task("charter").hold_reason in client.get(url("tasks")).text
    planning.cancel_task(team.task("survey"), actor=team.manager, reason="Done by the EPC.")
    planning.edit_task(team.task("report"), actor=team.manager, priority="low")

    assert listed(client)[-1] == "survey"
    assert listed(client, sort="due")[0] == "survey"
    assert listed(client, sort="-priority")[0] == "report"
    file = client.get(url("tasks"), {"q": "plan", "workstream": "operations", "export": "csv"})
    [row] = csv.DictReader(io.StringIO(file.getvalue().decode("utf-8-sig")))
    assert (row["Owner"], row["Waits for"]) == ("Operations lead", team.task("charter").number)


@pytest.mark.parametrize("page", ["tasks", "task-board", "task-gantt", "task-add"])
def test_more_tasks_cost_no_more_queries(team, page):
    client = team.client("manager")
    client.get(url(page))
    with CaptureQueriesContext(connection) as before:
        client.get(url(page))
    count = len(before)
    for title in "ABC":
        planning.add_task(
            team.program,
            actor=team.manager,
            title=title,
            workstream="hse",
            gate=team.gate("G1"),
            assignee=team.contributor.user,
        )
    with CaptureQueriesContext(connection) as after:
        client.get(url(page))

    assert len(after) == count


def test_the_board_has_a_column_for_each_status_in_use(team):
    progress.block_task(team.task("survey"), actor=team.hse, reason="No site access")
    response = team.client("viewer").get(url("task-board"), {"workstream": "hse"})

    counts = {column["status"].value: column["count"] for column in response.context["columns"]}
    assert counts == {"pending": 0, "in_progress": 0, "blocked": 1, "review": 0, "completed": 0}
    assert "Blocked: No site access" in response.text


def test_a_bar_covers_its_last_day_and_long_plans_label_fewer_months():
    april = Scale([date(2027, 4, 10)])
    bar = april.bar(date(2027, 4, 4), date(2027, 4, 9))
    assert (bar.x, bar.width, bar.end) == ("10.00%", "20.00%", "30.00%")
    assert not april.holds(date(2027, 5, 1))

    two_years = Scale([date(2026, 1, 15), date(2027, 12, 1)])
    assert [first.month for first, _x in two_years.months()] == [1, 4, 7, 10, 1, 4, 7, 10]


def test_the_gantt_says_by_how_much_the_plan_misses_a_gate_ahead(team):
    client = team.client("viewer")
    assert "The plan does not fit" not in client.get(url("task-gantt")).text
    # 21 December to 31 March holds 73 working days.
    planning.edit_task(team.task("report"), actor=team.manager, duration_days=80)

    assert "The work for G1 needs 7 more working days" in client.get(url("task-gantt")).text


def test_the_gantt_leaves_out_a_passed_gate_until_asked(db, days):
    project = small_project()
    project["timeline"]["or_start"] = "2026-12-01"
    project["gates"][0] |= {"target_date": "2026-12-04", "passed_on": "2026-12-04"}
    team = Team(project)
    client, survey = team.client("viewer"), team.task("survey").get_absolute_url()

    text = client.get(url("task-gantt")).text
    assert survey not in text
    assert "The plan does not fit" not in text
    assert survey in client.get(url("task-gantt"), {"history": 1}).text


def test_a_lead_adds_a_task_only_to_their_own_workstream(team):
    client = team.client("hse")
    data = {
        "title": "Noise map",
        "workstream": "hse",
        "type": "document",
        "priority": "high",
        "gate": "G1",
        "duration_days": 4,
        "assignee": "contributor",
        "depends_on": [team.task("survey").number],
    }
    assert (
        "workstream"
        in client.post(url("task-add"), data | {"workstream": "execution"}).context["form"].errors
    )
    assert "gate" in client.post(url("task-add"), data | {"gate": ""}).context["form"].errors

    response = client.post(url("task-add"), data)

    task = team.program.tasks.get(title="Noise map")
    assert response.url == task.get_absolute_url()
    assert (task.assignee.username, task.due_date) == ("contributor", date(2027, 3, 31))
    assert [each.key for each in task.upstream.all()] == ["survey"]


def test_editing_keeps_dependencies_ticked_and_names_a_loop(team):
    client, survey, charter = team.client("manager"), team.task("survey"), team.task("charter")
    assert f'value="{survey.number}" checked' in client.get(url("task-edit", charter.number)).text

    data = edit_data(survey, title="Site survey", depends_on=[charter.number])
    text = client.post(url("task-edit", survey.number), data).text

    assert f"form a loop: {survey.number} → {charter.number} → {survey.number}" in text
    assert f'value="{charter.number}" checked' in text
    assert team.task("survey").title == "Survey"
    client.post(url("task-edit", charter.number), edit_data(charter, depends_on=[]))
    assert not charter.upstream.exists()


def test_a_stale_edit_is_refused_with_what_changed(team):
    client, task = team.client("manager"), team.task("report")
    seen = client.get(url("task-edit", task.number)).context["form"]["seen"].value()
    planning.edit_task(task, actor=team.execution, title="Monthly report")

    response = client.post(url("task-edit", task.number), edit_data(task, title="Mine", seen=seen))

    assert "Execution changed title from “Report” to “Monthly report”" in response.text
    assert team.task("report").title == "Monthly report"


def test_each_change_returns_to_the_task_and_shows_in_its_activity(team, days):
    task = team.task("report")

    def post(who, name, **data):
        days.pass_by(minutes=1)
        assert team.client(who).post(url(name, task.number), data).url == task.get_absolute_url()
        return team.task("report")

    assert post("execution", "task-reassign", workstream="execution", assignee="contributor").assignee
    reported = post("contributor", "task-progress", progress=40, expected_finish="2027-02-01")
    assert (reported.progress, reported.expected_finish) == (40, date(2027, 2, 1))
    assert post("contributor", "task-block", reason="No data").status == "blocked"
    post("controller", "task-comment", text="Sent today")
    assert post("contributor", "task-unblock", note="Got it").status == "in_progress"
    assert post("execution", "task-cancel", reason="Merged").status == "cancelled"
    assert [each.text for each in activity(task)][-4:] == ["No data", "Sent today", "Got it", "Merged"]

    again = team.client("execution").post(url("task-block", task.number), {"reason": "Late"})
    assert f"cannot be done while {task.number} is cancelled" in again.text


def test_only_the_steps_that_would_be_allowed_are_offered(team):
    def steps(who, key):
        return next_steps(team.member(who), team.task(key))

    assert steps("viewer", "survey") == set()
    assert steps("operations", "survey") == {"discuss"}
    assert steps("hse", "survey") == {"progress", "block", "edit", "reassign", "cancel", "discuss"}
    # The charter is a gate's deliverable, which only the director may drop.
    assert "cancel" not in steps("manager", "charter")
    assert steps("director", "charter") == {"edit", "reassign", "cancel", "discuss"}
    assert team.client("manager").get(url("task-cancel", team.task("charter").number)).status_code == 403
    progress.block_task(team.task("survey"), actor=team.hse, reason="No site access")
    assert steps("hse", "survey") & {"block", "unblock"} == {"unblock"}


@pytest.mark.browser
def test_dependencies_are_found_by_typing(chromium, transactional_db, live_server, days):
    team = Team(small_project())
    page = chromium.new_page()
    session = team.client("manager").cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
    page.goto(live_server.url + url("task-edit", team.task("plan").number))

    page.get_by_label("Find a task").fill("survey hse")

    shown = page.locator(".picker label:visible input").evaluate_all("boxes => boxes.map(box => box.value)")
    page.close()
    assert shown == [team.task("charter").number, team.task("survey").number]


def test_the_task_fragments_show_state_history_and_only_allowed_controls(team, days):
    progress.block_task(team.task("survey"), actor=team.hse, reason="No site access")
    progress.comment_on_task(team.task("survey"), actor=team.manager, text="Calling the EPC")
    days.pass_by(28)  # Three days after it was due.
    task = team.task("survey")

    def shown(name, who):
        context = {"task": task, "tasks": [task], "membership": team.member(who), "csrf_token": "token"}
        return render_to_string(f"work/task_{name}.html", context)

    assert "3 days late" in shown("items", "viewer")
    assert url("task-unblock", task.number) in shown("actions", "hse")
    assert not shown("actions", "viewer").strip()
    history = shown("activity", "viewer")
    assert history.index("No site access") < history.index("Calling the EPC")
    assert "<form" not in history
    assert url("task-comment", task.number) in shown("activity", "contributor")
