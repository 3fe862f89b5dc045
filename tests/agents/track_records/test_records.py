"""Figures that were worked out by hand, for work that went through the real jobs."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.actions.returns import send_back_accepted
from agents.queries.track_records import track_records
from agents.track_records.figures import Period
from tests.agents.drafting.support import plant, run_of
from tests.agents.reviews.support import another, trusted
from tests.agents.track_records.support import three_tasks
from tests.rest import Rest
from tests.shell import data, orprogram
from tests.standin import author
from tests.standin.server import Overload


def values(record):
    return {each["key"]: each["value"] for each in record["figures"]}


def some(counts):
    return {key: count for key, count in counts.items() if count}


def test_ten_days_of_work(db, days, standin):
    team = three_tasks(standin, days)
    viewer = Rest.of(team, "viewer")
    record = viewer.get("specialists/operations/track-record/")
    spent = team.program.attempts.filter(workstream="operations")
    given = sum(each.input_tokens + each.cache_read_tokens + each.cache_write_tokens for each in spent)
    assert values(record) == {
        "first_pass_yield": 33,
        "trust": 0.22,  # 1/3 passed at once, and 2/3 were upheld.
        "drift": None,
        "retry_success": 50,
        "escalation_rate": 25,  # One of four runs.
        "time_to_acceptance": 3,
        "fm_rejections": 0,
        "canaries": None,
        "errors_caught": 6,
        "interventions": 4,
        "tokens": given + sum(each.output_tokens for each in spent),
        "cost": pytest.approx(float(sum(each.cost for each in spent))),
    }
    assert some(record["errors_caught"]) == {"plan": 1, "own_checks": 3, "peer_review": 1, "person": 1}
    assert some(record["interventions"]) == {"retried": 1, "returned": 1, "rescoped": 1, "paused": 1}
    assert [each["trust"] for each in record["history"]] == [0] * 6 + [0.22]
    assert ("Run retried", "Operations") in [(each["what"], each["by"]) for each in record["timeline"]]

    week = values(data("specialist record agent-operations --period 7"))
    assert [week[key] for key in ("drift", "retry_success", "escalation_rate")] == [0.22, 0, 33]
    assert (week["time_to_acceptance"], week["errors_caught"], week["trust"]) == (None, 4, 0.22)

    compared = {each["workstream"]: each for each in viewer.get("track-records/")["specialists"]}
    assert compared["operations"]["figures"] == record["figures"]
    assert (set(values(compared["governance"]).values()), compared["governance"]["errors_caught"]) == (
        {None},
        None,
    )
    client = team.client("viewer")
    assert "1 of 4" in client.get("/programs/SP/specialists/").content.decode()
    page = client.get("/programs/SP/specialists/operations/?period=7").content.decode()
    assert all(each in page for each in ("+0.22", "What people had to do", "<svg", "Run escalated"))
    assert "33%" in orprogram("specialist record").out


def test_failure_modes_and_canaries_count_but_an_outage_does_not(db, days, standin):
    team = plant(standin, "fmeca", items=1, canary_tasks=1)

    def misname(answer):
        answer["rows"][0]["failure_mode"] = "Gremlins / Bad luck"

    standin.script(author.changed(misname), Overload())
    run_of(team, "fmeca")
    days.pass_by(minutes=1)
    found = values(data("specialist record asset_management"))
    assert [found[key] for key in ("fm_rejections", "retry_success", "canaries", "errors_caught")] == [
        1,
        100,
        100,
        1,
    ]


def test_an_error_after_acceptance_is_counted_there_and_more_work_costs_no_more_queries(db, days, standin):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert all(each.figures for each in track_records(team.program, Period.ALL).values())
        return len(made)

    team = trusted(standin)
    team.program.refresh_from_db()
    before = queries()
    send_back_accepted(another(team, "second"), actor=team.operations, reason="No night shift.")
    assert some(data("specialist record operations")["errors_caught"]) == {"after_acceptance": 1}
    assert queries() == before

    refused = team.program.submissions.first()
    refused.pk, refused._state.adding, refused.number = None, True, "SUB-999"
    refused.findings = [{"kind": "defect"}, {"kind": "defect"}]
    refused.save()
    assert track_records(team.program, Period.ALL)["operations"].tally.caught["gateway"] == 1


def test_with_no_model_there_is_no_data_and_a_wrong_period_is_named(team):
    assert "No data" in team.client("viewer").get("/programs/SP/specialists/hse/").content.decode()
    assert team.client("viewer").get("/programs/SP/specialists/?period=8").status_code == 400
    Rest.of(team, "viewer").get("track-records/?period=8", 400)
    assert "7, 30, 90, all" in orprogram("specialist record --period 8").err
