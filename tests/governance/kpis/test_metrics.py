"""Each default KPI against a value that is worked out here. Today is Monday 21 December 2026."""

from datetime import date
from decimal import Decimal

import pytest

from communications.actions.readers import acknowledge_by_link
from communications.actions.rfi_ending import close_rfi
from communications.queries.rfi_log import summarise
from governance.actions.waivers import request_waiver
from governance.kpis.metrics import Perspective
from governance.queries.earned_value import performance_indices
from governance.queries.kpi_catalogue import BUILT_IN
from governance.queries.kpis import DEFAULTS
from governance.queries.quality import CRITERIA
from governance.queries.status import ProgramStatus
from tests.cast import Team, small_project
from tests.communications.adoption import support as adoption
from tests.communications.rfis import support as rfis
from tests.communications.stakeholders import support as stakeholders
from tests.documents.support import added, issued, sign
from tests.governance.kpis.support import card, enter, figure, finish, hand_in, reading, records

WORKED_OUT = set()


def works_out(*keys):
    WORKED_OUT.update(keys)
    return lambda test: test


def test_every_default_has_a_test_here():
    assert {each.key for each in DEFAULTS} == WORKED_OUT
    assert {each.group for each in DEFAULTS} == set(Perspective)
    assert len(BUILT_IN) == len(DEFAULTS) + len(CRITERIA)


def test_a_program_with_no_records_has_no_colour(team):
    assert card(team).summary == {"green": 0, "amber": 0, "red": 0, "no_data": 18}
    assert all(each.basis and each.value is None and each.tone == "neutral" for each in card(team).readings)


@works_out("work_done", "progress_to_plan")
def test_work_done_and_progress_against_the_baseline(team, days):
    finish(team, "survey", "hse")
    days.traveller.move_to("2027-02-01 15:00Z")
    # The survey and the charter were due by G0, on 29 January. One of the two is done.
    assert figure(team, "work_done") == ("50.0", "red")
    assert figure(team, "work_done", "hse") == ("100.0", "green")
    assert figure(team, "work_done", "operations") == ("0.0", "red")
    assert figure(team, "work_done", "execution") == (None, None)
    for each in ProgramStatus(team.program).workstreams:
        assert reading(team, "work_done", each.workstream).health in (None, each.health)
    # Four tasks of one weight: 25% is earned, and 50% was planned.
    assert {each.priority for each in team.program.tasks.all()} == {"medium"}
    assert figure(team, "progress_to_plan") == ("50.0", "red")
    assert figure(team, "progress_to_plan", "hse") == ("100.0", "green")


@works_out("spi", "cpi")
@pytest.mark.parametrize(
    ("earned", "spi", "cpi"),
    [
        # Against 10,000 planned and 10,500 spent.
        (9500, ("0.950", "amber"), ("0.904", "amber")),
        (9504, ("0.950", "green"), ("0.905", "amber")),
        (9000, ("0.900", "amber"), ("0.857", "red")),
    ],
)
def test_indices_have_the_dashboards_colours(team, earned, spi, cpi):
    common = {"bac": 20000, "bcws": 5000, "acwp": 5250, "explanation": "Late design"}
    hand_in(team, "evm", common | {"bcwp": 5000}, common | {"bcwp": earned - 5000})
    assert [figure(team, "spi"), figure(team, "cpi", "execution")] == [spi, cpi]
    assert [(str(each.value), each.health) for each in performance_indices(records(team))] == [spi, cpi]


@works_out("people_hired")
def test_people_hired(team):
    hand_in(
        team,
        "staffing",
        {"fte": 100, "hired": 110, "annual_cost": 91123},
        {"fte": 50, "hired": 30, "annual_cost": 91123},
        {"fte": 150, "hired": 0, "critical": "no", "annual_cost": 91123},
    )
    # The surplus of ten fills nothing: (100 + 30) / 150.
    assert figure(team, "people_hired", "operations") == ("86.6", "amber")


@works_out("spares_on_site", "contracts_executed", "safety_actions")
def test_spares_contracts_and_safety_actions(team):
    hand_in(team, "spares", {}, {}, {"on_site": 1}, {"on_site": 0, "critical": "no"})
    assert figure(team, "spares_on_site", "asset_management") == ("66.6", "red")  # 2 of 3
    hand_in(team, "contracts", {}, {}, {}, {"status": "pending"})
    assert figure(team, "contracts_executed", "contracts_compliance") == ("75.0", "amber")  # 3 of 4
    hand_in(team, "hazop_actions", {"status": "closed"}, {}, {"safety_critical": "no"})
    assert figure(team, "safety_actions", "hse") == ("50.0", "red")  # 1 of 2


@works_out("permits_in_force")
def test_permits_leave_out_what_the_gate_leaves_out(db, days):
    gates = [{"gate": code, "target_date": day} for code, day in (("G3", "2027-05-03"), ("G4", "2027-09-01"))]
    team = Team(small_project(gates=gates, tasks=[]))
    pending = {"status": "pending", "expected_approval": "2027-03-01"}
    hand_in(team, "permits", {}, {}, pending, pending, pending | {"needed_by": "G4"})
    assert figure(team, "permits_in_force", "hse") == ("50.0", "red")  # 2 of the 4 that G3 needs
    row = ("permits", records(team).snapshot.context.registers["permits"].rows[2].key)
    terms = {"reason": "Soon", "control": "Closed", "expires_on": date(2027, 2, 1)}
    sign(
        team,
        request_waiver(team.gate("G3"), actor=team.hse, criterion="Permits", rows=[row], **terms).approval,
    )
    assert figure(team, "permits_in_force") == ("66.6", "red")  # 2 of 3


@works_out("fm_rejections", "submissions_accepted")
def test_rejections_and_accepted_submissions(team):
    hand_in(team, "pm_plans", {}, {}, {}, {"cause": "Gremlins"})
    hand_in(team, "pm_plans", {}, {}, {}, {})
    assert figure(team, "fm_rejections", "asset_management") == ("12.50", "red")  # 1 of 8 rows
    for count in (1, 2):
        hand_in(team, "spares", *[{}] * count)
    assert figure(team, "submissions_accepted") == (None, None)
    hand_in(team, "drills", {})
    # The mended file still counts as rejected: 4 of 5.
    assert figure(team, "submissions_accepted") == ("80.0", "green")
    hand_in(team, "spares", {"on_site": "many"})
    assert figure(team, "submissions_accepted", "asset_management") == ("60.0", "amber")  # 3 of 5


@works_out("documents_current")
def test_documents_current(team, days):
    issued(team, added(team, "Start-up", type_code="SOP"))
    days.traveller.move_to("2028-01-10 15:00Z")
    issued(team, added(team, "Shutdown", type_code="SOP"))
    issued(team, added(team, "Rescue", by="hse", workstream="hse", type_code="SOP"), by="hse")
    # The first is past its twelve months.
    assert figure(team, "documents_current") == ("66.6", "red")
    assert figure(team, "documents_current", "operations") == ("50.0", "red")
    assert figure(team, "documents_current", "hse") == ("100.0", "green")


@works_out("rfis_in_time")
def test_rfis_in_time(team, days):
    for task in (team.task("survey"), None):
        close_rfi(rfis.answer(rfis.issued(team, task=task)), actor=team.hse, resolution="Settled.")
    rfis.issued(team)
    assert figure(team, "rfis_in_time") == ("100.0", "green")
    days.traveller.move_to("2027-01-05 15:00Z")
    assert figure(team, "rfis_in_time") == ("66.7", "red")  # 2 of 3, now that the third is late
    assert figure(team, "rfis_in_time", "hse") == ("100.0", "green")
    assert summarise(team.program).closure_rate == Decimal("66.7")


@works_out("reach")
def test_reach(team, settings):
    settings.SITE_URL = "https://or.example.com"
    stakeholders.load(team)
    stakeholders.line_for(team, "Crews", unaided=True)
    acknowledge_by_link(stakeholders.person(team, "Cruz Crew").copies.get().link.token)
    # No mail server took either copy, and one of the two was read.
    assert figure(team, "reach", "governance") == ("50.0", "red")


@works_out("adoption")
def test_adoption(team):
    adoption.closed(team, Crews="44244 " * 5, Board="44444 " * 5, Neighbours="11111 " * 4)
    # The neighbours are too few to be scored, and knowledge holds the crews back.
    assert figure(team, "adoption") == ("50.0", "amber")


@works_out("budget_spent", "trir", "satisfaction")
def test_the_manual_ones(db, days):
    team = Team(small_project(facts={"hse": {"trir_target": "0.3"}}))
    enter(team, "budget_spent", "110")
    enter(team, "trir", "0.4", by="hse")
    enter(team, "satisfaction", "4", by="operations", workstream="operations")
    assert figure(team, "budget_spent") == ("110", "amber")
    # The program's own target of 0.3 stands in for 0.5.
    assert figure(team, "trir") == figure(team, "trir", "hse") == ("0.4", "amber")
    assert figure(team, "satisfaction", "operations") == ("4", "green")
    assert figure(team, "satisfaction") == (None, None)
