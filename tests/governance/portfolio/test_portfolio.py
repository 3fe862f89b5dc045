"""Today is Monday 21 December 2026. SP is the team's own program; only some of them are in the other."""

import re
from datetime import date
from types import SimpleNamespace

import pytest
from django.db import connection

from governance.actions.dependencies import add_dependency, remove_dependency
from governance.actions.estimates import set_estimate
from governance.models.portfolio import ProgramDependency
from governance.portfolio.timeline import timeline_svg
from governance.queries.forecast import forecast_of
from governance.queries.portfolio import portfolio_of
from governance.queries.records import Records
from governance.queries.scorecard import scorecard_of
from orprogram.errors import Forbidden, Refused
from orprogram.ledger import chain
from orprogram.programs.actions.members import add_member, change_member
from orprogram.programs.models import Actor, User
from orprogram.work.actions.planning import cancel_task
from orprogram.work.actions.progress import block_task
from tests.cast import Team, small_project, user_named
from tests.rest import Rest
from tests.shell import data, orprogram

NOTE = "Shared xylophone crane"
# Whatever would tell of the other program.
SECRETS = ["ZQ-77", "Zanzibar", "Quarry", "Dredge", "xylophone", "2027-02-17", "17 Feb 2027"]


def elsewhere(code="ZQ-77", name="Zanzibar works", roles=("manager", "hse")):
    gates = [
        {"gate": "G0", "name": "Quarry open", "target_date": "2027-02-17"},
        {"gate": "G1", "name": "Quarry full", "target_date": "2027-05-19"},
    ]
    tasks = [{"key": "dredge", "title": "Dredge", "agent": "agent-hse", "gate": "G0", "duration_days": 20}]
    return Team(small_project(code=code, name=name, gates=gates, tasks=tasks), roles=list(roles))


@pytest.fixture
def other(team):
    return elsewhere()


def depend(waiter, waiting, on, awaited, by="manager"):
    terms = {"waiting": waiting, "on_program": on.program.code, "awaited": awaited, "note": NOTE}
    return add_dependency(waiter.program, actor=getattr(waiter, by), **terms)


def standings(team):
    return {each.number: each for each in portfolio_of(team.manager).dependencies}


def test_each_program_shows_what_its_own_dashboard_does(team, other):
    depend(team, "G1", other, "G0")

    answer = Rest.of(team, "manager").get("/portfolio/")

    assert answer == data("portfolio --status --as manager") == data("portfolio status")
    assert [each["code"] for each in answer["programs"]] == ["SP", "ZQ-77"]
    for line, cast in zip(answer["programs"], (team, other), strict=True):
        rest, gate = Rest.of(cast, "manager"), line["gates"][0]
        status, forecast = rest.get("status/"), rest.get("forecast/")["gates"][0]
        assert (line["health"], line["progress"]) == (status["health"], status["overall_progress"])
        assert [line["next_gate"], line["days_to_gate"], gate["readiness"]] == [
            status["governance"][name] for name in ("next_gate", "days_to_gate", "gate_readiness")
        ]
        assert gate["forecast"].items() <= forecast.items()
        assert line["kpis"] == scorecard_of(Records(cast.program)).summary
    page = team.client("manager").get("/portfolio/").content.decode()
    assert all(
        each in page for each in ("Small plant", "Zanzibar works", NOTE, "Slack +42 days", "<svg xmlns")
    )
    assert re.search(
        r"DEP-001 +SP G1 +ZQ-77 G0 +2027-03-31 +2027-02-17 +42", orprogram("portfolio --status").out
    )


def test_slack_is_against_the_plan_and_the_forecast_and_neither_is_moved(team, other):
    before = forecast_of(Records(team.program))
    for waiting, awaited in [("G1", "G0"), ("G0", "G0"), ("T-003", "T-001")]:
        depend(team, waiting, other, awaited)
    ready = forecast_of(Records(other.program)).of("G0").p50

    fine, planned_late, task = (standings(team)[f"DEP-00{n}"] for n in (1, 2, 3))

    assert (fine.state, fine.planned_slack) == ("on_track", 42)
    assert (fine.forecast.p50, fine.forecast_slack) == (ready, (date(2027, 3, 31) - ready).days)
    assert (planned_late.state, planned_late.planned_slack, planned_late.forecast.chance) == (
        "at_risk",
        -19,
        100,
    )
    # The plan's 20 days start on 4 March.
    assert (task.state, task.needed_by, task.planned_slack) == ("on_track", date(2027, 3, 3), 14)
    assert next(iter(standings(team))) == "DEP-002"
    assert forecast_of(Records(team.program)) == before

    dredge = other.task("dredge")
    set_estimate(dredge, actor=other.hse, optimistic=20, pessimistic=200)
    assert re.fullmatch(r"The chance that it is in time is [45]\d\.\d%\.", standings(team)["DEP-001"].why)
    block_task(dredge, actor=other.hse, reason="No barge")
    assert "blocked" in standings(team)["DEP-003"].why
    cancel_task(dredge, actor=other.manager, reason="Not needed")
    assert (standings(team)["DEP-003"].state, standings(team)["DEP-003"].why) == (
        "at_risk",
        "The task was cancelled.",
    )


def test_a_dependency_is_met_or_lapses(team, other):
    depend(team, "G1", other, "G0")
    depend(team, "T-004", other, "G1")
    cancel_task(team.task("report"), actor=team.manager, reason="Not needed")
    cancel_task(other.task("dredge"), actor=other.manager, reason="Not needed")
    Rest.of(other, "manager").post("gates/G0/earlier-pass/", passed_on="2026-12-21")

    assert {number: each.state for number, each in standings(team).items()} == {
        "DEP-001": "met",
        "DEP-002": "lapsed",
    }
    assert "ZQ-77 G0 was passed on 2026-12-21." in team.client("manager").get("/portfolio/").content.decode()


def test_it_is_made_and_removed_in_each_way_and_is_audited(team, other):
    rest, client = Rest.of(team, "manager"), team.client("manager")
    length = other.program.chain.events.count()

    made = rest.post("dependencies/", 201, waiting="g0", on_program="zq-77", awaited="t-001", note=NOTE)
    assert (
        client.post("/programs/SP/new-dependency/", {"waiting": "T-003", "awaited": "ZQ-77:G0"}).status_code
        == 302
    )
    assert data("portfolio depend G1 --project SP --on ZQ-77 G1 --as manager")["number"] == "DEP-003"

    assert (made["awaited"]["title"], made["note"], made["made_by"]) == ("T-001 Dredge", NOTE, "@manager")
    assert len(standings(team)) == 3
    assert client.post("/programs/SP/dependencies/DEP-001/remove/").status_code == 302
    assert data("portfolio remove DEP-002 --project SP --as manager")["removed_at"]
    rest.delete("dependencies/DEP-003/")
    rest.delete("dependencies/DEP-003/", 404)
    assert standings(team) == {}
    assert len(list(filter(None, rest.rows("dependencies/", "removed_at")))) == 3
    events = team.program.chain.events.filter(action__startswith="dependency.").order_by("sequence")
    assert [(each.action, each.subject, each.details) for each in events][::3] == [
        ("dependency.added", "DEP-001", {"waiting": "G0"}),
        ("dependency.removed", "DEP-001", {"waiting": "G0"}),
    ]
    assert other.program.chain.events.count() == length


def test_what_cannot_be_waited_for_is_refused(team, other):
    depend(team, "G0", other, "G0")
    cancel_task(team.task("report"), actor=team.manager, reason="Not needed")
    for terms, says in [
        ((team, "G0", other, "G0"), "already"),
        ((team, "G9", other, "G0"), "SP has no gate or task “G9”"),
        ((team, "G0", other, "T-009"), "ZQ-77 has no gate or task"),
        ((team, "G1", team, "G0"), "another program"),
        ((team, "T-004", other, "G0"), "is over"),
        ((other, "G1", team, "T-004"), "is cancelled"),
        ((team, "G1", other, "G0", "director"), "not a member"),
    ]:
        with pytest.raises(Refused, match=says):
            depend(*terms)
    for actor in (team.hse, Actor.operator()):
        with pytest.raises(Forbidden):
            add_dependency(team.program, actor=actor, waiting="G1", on_program="ZQ-77", awaited="G1")
        with pytest.raises(Forbidden):
            remove_dependency(team.program, actor=actor, number="DEP-001")
    assert ProgramDependency.objects.filter(removed_at=None).count() == 1


def test_a_loop_is_refused_by_any_way_round_and_names_no_third_program(team, other):
    depend(team, "T-002", other, "G0")
    # The charter waits for G0 there, which waits for the dredging.
    for waiting, awaited in [("G0", "T-002"), ("T-001", "T-003"), ("T-001", "G1")]:
        with pytest.raises(Refused, match="loop"):
            depend(other, waiting, team, awaited)
    # Programs may wait for each other, as long as nothing waits for itself.
    depend(other, "G1", team, "G0")
    depend(other, "T-001", team, "T-001")

    third = elsewhere("TH", "Third", roles=["manager", "director"])
    depend(other, "T-001", third, "G1")
    with pytest.raises(Refused) as refusal:
        depend(third, "G0", team, "G0", by="director")
    assert str(refusal.value) == "That would make a loop: SP G0 cannot be done before G0."
    remove_dependency(team.program, actor=team.manager, number="DEP-001")
    depend(third, "G0", team, "G0", by="director")


def test_the_locks_are_taken_in_one_order_whichever_program_waits(team, other):
    def locks_of(*terms):
        taken = []

        def note(execute, sql, params, *rest):
            if sql.startswith('SELECT "ledger_chain"') and '"ledger_chain"."id" =' in sql:
                taken.append(params[0])
            return execute(sql, params, *rest)

        with connection.execute_wrapper(note):
            depend(*terms)
        return list(dict.fromkeys(taken))

    order = [chain.installation_chain().pk, team.program.chain_id, other.program.chain_id]
    assert locks_of(team, "G0", other, "G0") == locks_of(other, "G1", team, "G0") == order


def everything_told(team, name):
    """Whole responses, without the token that each page draws anew."""
    client, api, told = team.client(name), team.api(name), []
    pages = ["", "forecast/", "audit/", "audit/?export=csv", "gates/G0/", "tasks/T-003/", "new-dependency/"]
    for path in ["/portfolio/", *(f"/programs/SP/{each}" for each in pages)]:
        response = client.get(path)
        told.append(response.getvalue().decode())
    for path in ["portfolio/", *(f"programs/SP/{each}/" for each in ("dependencies", "audit", "forecast"))]:
        told.append(api.get(f"/api/v1/{path}").content.decode())
    for line in (
        "portfolio --status",
        "portfolio --status --format json",
        "audit --project SP --format json",
    ):
        result = orprogram(f"{line} --as {name}")
        told.append(result.out + result.err)
    return "\n".join(told)


def portfolio_told(team, name):
    page = re.sub(r"[A-Za-z0-9]{64}", "", team.client(name).get("/portfolio/").content.decode())
    return page, Rest.of(team, name).get("/portfolio/"), orprogram(f"portfolio --status --as {name}")


def test_a_non_member_learns_nothing_of_the_other_program(team):
    director = User.objects.filter(username="director")
    director.update(is_superuser=True)
    before = portfolio_told(team, "director")
    # An administrator would be made a manager of the new program.
    director.update(is_superuser=False)
    other = elsewhere()
    depend(team, "G0", other, "G0")
    depend(team, "T-003", other, "T-001")
    depend(other, "G1", team, "G0")
    remove_dependency(team.program, actor=team.manager, number="DEP-002")
    director.update(is_superuser=True)

    # Not a count or a colour differs from the time when there was no other program.
    assert portfolio_told(team, "director") == before
    for name, expected in [("manager", SECRETS), ("director", [])]:
        told = everything_told(team, name)
        assert [each for each in SECRETS if each in told] == expected
    assert Rest.of(team, "director").get("dependencies/")["count"] == 0
    assert Rest.of(team, "outsider").get("/portfolio/") == {"programs": [], "dependencies": []}
    assert b"not in a program yet" in team.client("outsider").get("/portfolio/").content


def test_errors_are_the_same_for_what_is_hidden_and_what_does_not_exist(team, other):
    depend(team, "G0", other, "G0")
    rest, client = Rest.of(team, "director"), team.client("director")

    def answers(code, number):
        form = client.post("/programs/SP/new-dependency/", {"waiting": "G0", "awaited": f"{code}:G0"})
        assert code not in form.content.decode()
        return [
            rest.post("dependencies/", 400, waiting="G0", on_program=code, awaited="G0"),
            rest.delete(f"dependencies/{number}/", 404),
            form.context["form"].errors,
            client.post(f"/programs/SP/dependencies/{number}/remove/").status_code,
            orprogram(f"portfolio depend G0 --project SP --on {code} G0 --as director"),
            orprogram(f"portfolio depend G0 --project {code} --on SP G0 --as director"),
            orprogram(f"portfolio remove {number} --project SP --as director"),
        ]

    assert answers("ZQ-77", "DEP-001") == answers("ZQ-78", "DEP-009")
    assert not [each for each in SECRETS if each in str(answers("ZQ-77", "DEP-001"))]


def test_someone_who_leaves_either_program_no_longer_sees_the_dependency(team, other):
    depend(team, "G0", other, "G0")
    seat = add_member(other.program, user_named("viewer"), actor=other.manager, role="viewer")
    assert len(portfolio_of(team.viewer).dependencies) == 1

    change_member(team.member("viewer"), actor=team.manager, role="viewer", active=False)

    left = portfolio_of(seat.actor)
    assert ([each.code for each in left.programs], left.dependencies) == (["ZQ-77"], ())


def test_the_timeline_has_one_scale_and_keeps_text_as_text():
    def program(name, target):
        gate = SimpleNamespace(gate="G1", target=target, passed_on=None, forecast=None)
        return SimpleNamespace(code="P", name=name, gates=[gate])

    days = [date(2027, 1, 1), date(2027, 1, 11), date(2027, 1, 31)]
    svg = timeline_svg([program("<b> & Co", day) for day in days], days[0], 200)

    first, second, third = map(float, re.findall(r'class="chart-text" points="([\d.]+),', svg)[:3])
    assert (second - first) / (third - first) == pytest.approx(1 / 3, abs=0.001)
    assert "&lt;b&gt; &amp; Co" in svg
