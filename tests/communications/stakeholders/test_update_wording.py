"""Each update, read as its readers would."""

from datetime import date

from agents.deliverables.types import deliverable_types
from communications.actions.milestones import complete_milestone
from communications.actions.raci import set_roles
from communications.actions.waves import cancel_wave
from governance.letters.external_update import IN_PLAIN_WORDS
from governance.letters.updates import Updates
from governance.letters.work_names import Work, accepted_lines
from governance.queries.updates import find_readers
from orprogram.facts.actions import propose_change
from orprogram.programs.models import Program
from orprogram.work.actions.approvals import request_approval
from orprogram.work.actions.escalations import escalate
from orprogram.work.approval_kinds import MANAGEMENT, Seat
from orprogram.work.models import Escalation
from tests.authorisations.support import authorise
from tests.cast import sierra_with
from tests.communications.adoption.support import planned
from tests.communications.stakeholders.support import group
from tests.governance.test_gates import decide
from tests.paths import SAMPLES
from tests.shell import data
from tests.start_up import GAP, OPEN, small_plant


def read(program, audience):
    return Updates(program).write(audience, find_readers(program, audience).groups, date(2026, 12, 21)).body


def test_accepted_work_goes_by_its_kind_and_a_register_gives_way_to_its_report():
    titles = {
        "permits": "Permits granted",
        "permit_register": "All permits secured",
        "drills": "Drills held",
        "document": "Acid mist survey",
    }
    works = [*(Work(*each) for each in titles.items()), Work("sop", "One"), Work("sop", "Two")]
    assert list(accepted_lines(works)) == [
        "Reports on how things stand, which may show open work: Permit register.",
        "Registers, which may list open work: Emergency drills.",
        "Acid mist survey",
        "Standard operating procedure (2)",
    ]


def test_no_update_repeats_the_aim_in_a_title(peopled):
    tasks = peopled.program.tasks
    tasks.filter(key="survey").update(title="All risks removed", type="hse_plan")
    set_roles(peopled.task("survey"), actor=peopled.manager, roles={group(peopled, "Board"): "I"})
    peopled.write("survey", "hse")
    peopled.approve_deliverables()
    tasks.filter(key="report").update(
        title="All permits secured", type="permits", due_date=date(2026, 12, 30)
    )
    board, managers, crews = (
        read(peopled.program, each) for each in ("executive", "managerial", "operational")
    )
    assert "- Accepted: HSE plan. Informed: Board." in board
    assert "## Accepted since 21 Dec 2026\n- HSE plan" in managers
    assert "- Permits (register): 30 Dec 2026" in managers
    assert "## New since 21 Dec 2026\n- HSE plan" in crews
    assert "All " not in board + managers + crews


def test_the_board_reads_the_safety_matters_the_figures_and_the_currency(db, days):
    team = sierra_with("evm", "hazop_actions")
    escalate(
        team.program,
        "late",
        kind=Escalation.Kind.OVERDUE,
        to=["manager"],
        subject="A late task",
        body="Late.",
    )
    body = read(team.program, "executive")
    assert "- Safety: Safety-critical action HZ-002 was due on" in body
    assert "- Process safety (mandatory): " in body
    assert "11 of 16 safety-critical HAZOP actions are closed." in body
    assert "1 escalation is open on a matter other than safety or regulation." in body
    assert body.count("in the program's currency") == 1


def test_the_board_is_asked_only_for_what_the_director_alone_can_give(team):
    for title, seat in (("Expedite the spares", Seat(("director",))), ("Routine matter", MANAGEMENT)):
        terms = {
            "kind": "conflict",
            "subject": title,
            "subject_hash": "0",
            "summary": "It is over the limit.",
        }
        request_approval(team.program, actor=team.hse, title=title, seats=[seat], authors=[], **terms)
    body = read(team.program, "executive")
    assert "- Expedite the spares (APR-001, waiting since 21 Dec 2026). It is over the limit." in body
    assert "Routine matter" not in body
    assert "currency" not in body


def test_the_board_reads_what_changed_under_a_passed_gate_but_no_confidential_value(team):
    team.program.tasks.filter(key="charter").update(type="staffing_plan")
    for key, by in (("survey", "hse"), ("report", "manager"), ("charter", "operations")):
        if team.task(key).gate.code == "G0":
            team.write(key, by)
            team.approve_deliverables()
    decide(team, "G0", "pass")
    values = {"workforce.total_fte": 310}
    change = propose_change(team.program, actor=team.operations, values=values, reason="A new roster.")
    team.approve(change.approval, "manager")
    body = read(team.program, "executive")
    assert "G0 Mandate was passed on 21 Dec 2026, and its basis has changed since: " in body
    assert "Total FTE was 300 and is now 310" in body
    team.program.facts.filter(key="workforce.total_fte").update(confidential=True)
    assert "changed since: Total FTE has changed;" in read(team.program, "executive")


def test_managers_read_the_recommendation_first(team):
    opening = read(team.program, "managerial").split("\n")[0]
    assert "the recommendation is: hold. Mandatory criteria are not met: Deliverables." in opening
    assert "green" not in opening


def test_crews_read_of_their_own_waves(peopled, days):
    planned(peopled)
    planned(peopled, title="Board portal", groups=[group(peopled, "Board")])
    cancel_wave(planned(peopled, title="Tablets"), actor=peopled.manager, reason="No network.")
    complete_milestone(planned(peopled, title="Radios").go_live, actor=peopled.manager)
    assert (
        "## Changes to how you work\n"
        "- Radios: in use since 21 Dec 2026, for Crews.\n"
        "- Shift log: starts on 11 Jan 2027, for Crews.\n\n"
    ) in read(peopled.program, "operational") + "\n\n"
    days.pass_by(22)
    assert "Shift log: planned for 11 Jan 2027, for Crews, but not started" in read(
        peopled.program, "operational"
    )


def test_crews_can_tell_a_ready_area_from_an_authorised_one(db, days):
    plant = small_plant(pssr={13: GAP})
    body = read(plant.program, "operational")
    assert (
        "- Ready, but not to be started until it is authorised: Water.\n- Not ready to start up: Mill."
        in body
    )
    assert "- Not complete yet: safety checks before start-up." in body
    assert not any(word in body for word in ("PSSR", "FMECA", "functional locations", "G3"))
    authorise(plant)
    assert "- Authorised to start up: Water." in read(plant.program, "operational")
    plant.hand_in("punch", {2: OPEN})
    assert "so ask your supervisor: Water." in read(plant.program, "operational")


def test_a_new_program_tells_crews_what_to_expect_and_outsiders_no_stale_plan(db, days):
    days.pass_by(11)
    data(f"start --config {SAMPLES / 'lithium-plant.yaml'}")
    program = Program.objects.get()
    assert program.today() == date(2027, 1, 1)
    assert "These updates will tell you of new ways of working" in read(program, "operational")
    outside = read(program, "external")
    assert "That preparation is at an early stage." in outside
    assert "%" not in outside
    assert "planned" not in outside


def test_outsiders_read_plain_words_or_nothing(peopled):
    assert set(IN_PLAIN_WORDS) <= set(deliverable_types())
    for key, type in (("survey", "emergency_response_plan"), ("report", "pssr_report")):
        peopled.program.tasks.filter(key=key).update(type=type)
        set_roles(peopled.task(key), actor=peopled.manager, roles={group(peopled, "Town"): "C"})
    body = read(peopled.program, "external")
    assert "your view\n- The plan for responding to emergencies\n\n" in body
    assert "PSSR" not in body
