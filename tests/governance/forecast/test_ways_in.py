"""The page, REST and the commands."""

import pytest

from governance.actions.estimates import set_estimate
from governance.models.forecast import Estimate
from orprogram.errors import Forbidden, Refused
from orprogram.programs.writing import history
from orprogram.web.templatetags.ui import day
from orprogram.work.actions.planning import cancel_task
from tests.rest import Rest, problems
from tests.shell import data, orprogram

PAGE = "/programs/SP/forecast/"


def test_the_page_rest_and_the_command_give_the_same_figures(team):
    rest = Rest.of(team, "viewer")

    answer = rest.get("forecast/?what_if=T-001=+14&what_if=plan=-2")

    assert answer == data("forecast --what-if T-001=+14 --what-if plan=-2 --as viewer")
    assert [(each["key"], each["days"]) for each in answer["what_if"]["changes"]] == [
        ("T-001", 14),
        ("T-003", -2),
    ]
    base, tried = answer["gates"][0], answer["what_if"]["gates"][0]
    assert 0 < tried["chance"] < base["chance"] == 100
    query = {"item": ["task:T-001", "task:T-003", ""], "days": [14, -2, 30]}
    page = team.client("viewer").get(PAGE, query).content.decode()
    text = orprogram("forecast --gate g0 --what-if T-001=+14").out
    for shown in (page, text):
        assert "T-001 Survey takes 14 working days more" in shown
        assert all(str(each) in shown for each in (base["p90"], tried["p90"], f"{tried['chance']}%"))
        assert "does not mean that a gate will pass" in shown
    assert "Chance that G0 is ready by each date" in page
    assert day(team.gate("G0").target_date) in page
    assert "G1" not in text
    assert [each["gate"] for each in rest.get("forecast/?gate=G1")["gates"]] == ["G1"]
    assert rest.get("forecast/")["what_if"] is None


def test_a_wrong_question_is_told_why(team):
    rest = Rest.of(team, "viewer")

    assert "has no “P-9”" in rest.get("forecast/?what_if=P-9=3", 400)["error"]["message"]
    assert list(problems(rest.get("forecast/?gate=G7", 400))) == ["gate"]
    assert orprogram("forecast --what-if T-001").status == 2
    page = team.client("viewer").get(PAGE, {"item": "task:T-001", "days": "9999"}).content.decode()
    assert "can move by at most 3650 days" in page
    assert "Chance on time" in page
    team.program.gates.update(passed_on=team.program.today())
    assert "G0 was passed on" in orprogram("forecast --gate G0").err
    assert b"No gate is still to pass" in team.client("viewer").get(PAGE).content


def test_an_estimate_is_set_and_cleared_in_each_way_and_is_audited(team):
    rest, client, form = Rest.of(team, "hse"), team.client("hse"), f"{PAGE}estimates/T-001/"
    assert form.encode() in client.get("/programs/SP/tasks/T-001/").content
    seen = client.get(form).context["form"]["seen"].value()

    made = rest.post("tasks/T-001/estimate/", optimistic=4, pessimistic=9)

    assert [made] == rest.rows("estimates/") == data("estimate list")["estimates"]
    assert made == {"task": "T-001", "optimistic": 4, "most_likely": 5, "pessimistic": 9}
    stale = client.post(form, {"optimistic": 3, "pessimistic": 12, "seen": seen})
    assert b"changed since you opened it" in stale.content
    assert client.post(form, {"optimistic": 3, "pessimistic": 12}).status_code == 302
    assert b"3 to 12 working days, most likely 5" in client.get(PAGE).content
    rest.delete("tasks/T-001/estimate/")
    assert data("estimate set survey --optimistic 5 --pessimistic 6")["pessimistic"] == 6
    assert client.post(f"{form}clear/").status_code == 302
    assert orprogram("estimate clear survey").err == "T-001 has no estimate of its own.\n"
    events = history(team.task("survey")).filter(action__startswith="task.estimate").order_by("sequence")
    assert [each.details["changes"]["pessimistic"] for each in events] == [
        ["", 9],
        [9, 12],
        [12, ""],
        ["", 6],
        [6, ""],
    ]


def test_an_estimate_holds_the_duration_and_comes_from_the_tasks_lead(team):
    survey = team.task("survey")
    for optimistic, pessimistic, says in [
        (6, 9, "from 0 to"),
        (-1, 9, "from 0 to"),
        (1, 4, "at least"),
        (1, 10**9, "cannot be used"),
    ]:
        with pytest.raises(Refused, match=says):
            set_estimate(survey, actor=team.hse, optimistic=optimistic, pessimistic=pessimistic)
    with pytest.raises(Forbidden):
        set_estimate(survey, actor=team.operations, optimistic=1, pessimistic=9)
    cancel_task(survey, actor=team.manager, reason="Not needed")
    with pytest.raises(Refused, match="cancelled"):
        set_estimate(survey, actor=team.manager, optimistic=1, pessimistic=9)
    assert not Estimate.objects.exists()


def test_the_form_keeps_an_item_that_the_address_names_by_its_title(team):
    page = team.client("viewer").get(PAGE, {"item": "survey", "days": "+14"}).content.decode()
    assert '<option value="task:T-001" selected>' in page
    assert 'name="days" value="14"' in page
