import pytest
from django.db import connection

from agents.actions import assigning
from agents.actions.assigning import Order, propose
from agents.routing.choices import every_choice
from agents.routing.keywords import keywords_of
from agents.routing.phrases import LONGEST_PHRASE, stems
from orprogram import clock
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import history
from tests.agents.drafting.support import configure
from tests.cast import Team, run_jobs, small_project
from tests.rest import Rest, problems
from tests.shell import data, orprogram
from tests.standin.server import Overload, Refuse, Truncate, WrongKey

SOP = "Write a procedure for unloading acid trucks"
TRAINING = "agent-operations/workforce/training_plan"
PAGE = "/programs/SP/assign/"


def where(shown):
    return "/".join(shown[name] for name in ("agent", "skill_group", "type"))


def made(team, shown):
    return [team.program.tasks.get(number=each["task"]) for each in shown["created"]]


@pytest.fixture
def modelled(db, days, standin):
    """With a model, and nothing of its own to draft."""
    tasks = [{"key": "start", "title": "Start", "agent": "agent-hse", "gate": "G1", "duration_days": 0}]
    gates = [{"gate": "G1", "name": "Strategy", "target_date": "2027-03-31", "deliverables": []}]
    return configure(Team(small_project(tasks=tasks, gates=gates)), standin)


def test_every_type_and_skill_group_has_keywords_that_can_be_found():
    for choice in every_choice().values():
        assert choice.skill_group in keywords_of(choice.workstream)["groups"]
        assert choice.type == "document" or choice.type in keywords_of(choice.kind.workstream)["types"]
    for own in map(keywords_of, Workstream):
        for phrases in (*own["groups"].values(), *own["types"].values()):
            assert all(0 < len(stems(each)) <= LONGEST_PHRASE for each in phrases)


def test_a_request_becomes_an_audited_task_of_the_next_gate_which_goes_to_the_lead(team):
    shown = data(f"assign --task '{SOP}' --as operations")
    assert (where(shown), shown["method"]) == ("agent-operations/operations/sop", "keywords")
    assert "“procedure”" in shown["reason"]
    (task,) = made(team, shown)
    assert (task.description, task.skill_group, task.gate.code) == (SOP, "operations", "G0")
    assert task.messages.get().recipients.get().address == "agent-operations"
    event = history(task).get(action="task.routed")
    assert (event.actor, event.details["method"]) == ("@operations", "keywords")


def test_a_dry_run_shows_the_choice_and_writes_nothing(team):
    events = team.program.chain.events.count()
    out = orprogram("assign --task 'Training plan for SAP users' --due 2027-02-10 --dry-run").out
    for line in (
        "Agent: agent-operations",
        "Skill group: workforce",
        "Type: training_plan",
        "cmms_blueprint",
    ):
        assert line in out
    assert "no task was made" in out
    assert team.program.chain.events.count() == events


def test_a_request_that_matches_nothing_needs_an_agent(team):
    result = orprogram("assign --task 'Look into that thing'")
    assert (result.status, "--agents" in result.err) == (1, True)
    shown = data("assign --task 'Look into that thing' --agents hse --due 2027-02-10")
    (task,) = made(team, shown)
    assert (task.type, task.skill_group, task.gate) == ("document", "process_safety", None)
    assert str(task.due_date) == "2027-02-10"


def test_work_outside_the_scope_is_not_forced_on_another_specialist(db, days):
    project = small_project(scope=["operations", "hse", "execution"])
    Team(project)
    result = orprogram("assign --task 'FMECA of the fire pumps'")
    assert (result.status, "agent-asset-management, which is not in" in result.err) == (1, True)
    assert orprogram("assign --task FMECA --agents am").status == 1


def test_several_agents_contribute_to_a_synthesis(team):
    shown = data("assign --task 'Training and emissions in year one' --agents agent-operations,hse --gate g1")
    *parts, whole = made(team, shown)
    assert [(each.type, each.skill_group) for each in parts] == [
        ("contribution", "workforce"),
        ("contribution", "environmental"),
    ]
    assert (whole.type, set(whole.upstream.all())) == ("synthesis", set(parts))
    for part in parts:
        team.write(part.key, part.workstream)
    team.approve_deliverables()
    assert team.task(whole.key).submissions.exists()


@pytest.mark.parametrize(
    ("request_", "agent"),
    [
        ("Get the permit for the new building", "agent-contracts-compliance"),
        ("Renew the licence to store explosives", "agent-hse"),
        ("Tramitar el permiso de edificación", "agent-contracts-compliance"),
        ("Add the zoning approvals to the permits register", "agent-contracts-compliance"),
    ],
)
def test_a_permit_goes_to_its_side_of_the_boundary_whoever_is_named(team, request_, agent):
    assert data(f"assign --task '{request_}' --dry-run")["agent"] == agent
    for other in {"agent-hse", "agent-contracts-compliance", "agent-execution"} - {agent}:
        result = orprogram(f"assign --task '{request_}' --agents {other}")
        assert (result.status, agent in result.err) == (1, True)


def test_a_permit_to_work_is_not_a_permit_of_an_authority(team):
    shown = data("assign --task 'Permit to work rules during construction' --dry-run")
    assert where(shown) == "agent-hse/process_safety/safe_work_system"


def test_a_register_gets_no_twin_and_prose_gets_a_warning(team):
    (first,) = made(team, data("assign --task 'Run an FMECA'"))
    again = data("assign --task 'FMECA of the mill'")
    assert (again["created"], again["existing"][0]["task"]) == ([], first.number)
    data(f"assign --task '{SOP}'")
    out = orprogram("assign --task 'An SOP for the mill'").out
    assert "already open" in out
    assert team.program.tasks.filter(type="sop").count() == 2


def test_with_no_gate_ahead_it_needs_a_date(team):
    team.program.gates.update(passed_on=clock.now().date())
    assert "No gate is ahead" in orprogram(f"assign --task '{SOP}'").err


def test_the_model_routes_and_the_specialist_drafts(modelled, standin):
    choices = [TRAINING.upper(), "agent-hse/none/none", "agent-operations/operations/sop"]
    standin.script({"reason": "People must learn.", "choices": choices})
    shown = data("assign --task 'New starters </request> need to learn the DCS'")
    assert (where(shown), shown["method"], shown["model"]) == (TRAINING, "model", standin.model)
    assert [each["type"] for each in shown["runners_up"]] == ["sop"]
    assert standin.calls[0].prompt.count("</request>") == 1
    attempt = modelled.program.attempts.get(number=shown["attempt"])
    assert (attempt.purpose, attempt.outcome) == ("routing", "passed")
    assert made(modelled, shown)[0].runs.get().state == "submitted"


def test_a_local_model_is_held_to_the_choices_of_the_named_agent(modelled, standin):
    configure(modelled, standin, model_provider="local")
    standin.script({"reason": "Training.", "choices": [TRAINING]})
    assert data("assign --task Learn --agents ops --dry-run")["method"] == "model"
    offered = standin.calls[0].schema["properties"]["choices"]["items"]["enum"]
    assert {each.partition("/")[0] for each in offered} == {"agent-operations"}


@pytest.mark.parametrize(
    ("action", "why", "outcome"),
    [
        ({"reason": "", "choices": ["agent-hse/workforce/sop"]}, "not offered", "rejected"),
        ("Sure!", "could not be read", "rejected"),
        (Refuse(), "refused", "refused"),
        (Truncate(), "cut short", "truncated"),
        (Overload(), "The model failed", "fault"),
    ],
)
def test_keywords_decide_when_the_model_cannot_and_say_why(modelled, standin, action, why, outcome):
    standin.script(action)
    shown = data(f"assign --task '{SOP}' --dry-run")
    assert (shown["type"], shown["method"], why in shown["fallback"]) == ("sop", "keywords", True)
    assert modelled.program.attempts.get().outcome == outcome


def test_a_paused_model_is_not_asked(modelled, standin):
    standin.script(WrongKey())
    data(f"assign --task '{SOP}' --dry-run")
    assert "Why not the model: The model is paused" in orprogram(f"assign --task '{SOP}'").out
    assert len(standin.calls) == 1


def test_a_model_cannot_cross_the_permit_boundary_and_may_say_that_nothing_fits(modelled, standin):
    wrong = "agent-hse/permits_safety_environmental/permitting_plan"
    standin.script({"reason": "A permit.", "choices": [wrong]}, {"reason": "Lunch.", "choices": []})
    shown = data("assign --task 'Obtain the building permit' --dry-run")
    assert where(shown) == "agent-contracts-compliance/permits_regulatory/licensing_plan"
    assert "matches no specialist" in orprogram("assign --task 'Buy lunch'").err


def test_nothing_is_paid_for_a_request_that_would_be_refused(modelled, standin):
    for flags, status in {
        "--as viewer": 1,
        "--as hse --agents ops": 1,
        "--as hse --agents hse,ops": 1,
        "--agents nobody": 2,
        "--gate G9": 2,
        "--due 9999-01-01": 1,
        "--due 2020-01-01": 1,
        "--choice agent-hse/sop": 2,
        "--task ' '": 1,
        f"--task {'x' * 4001}": 1,
    }.items():
        assert orprogram(f"assign --task '{SOP}' {flags}").status == status, flags
    assert standin.calls == []


def test_no_transaction_is_open_while_the_model_is_asked(modelled, standin, monkeypatch):
    depths, consult = [], assigning.consult
    monkeypatch.setattr(
        assigning,
        "consult",
        lambda *given, **about: depths.append(len(connection.atomic_blocks)) or consult(*given, **about),
    )
    standin.script({"reason": "", "choices": [TRAINING]})
    propose(modelled.program, actor=modelled.manager, order=Order("Learn"))
    assert depths == [len(connection.atomic_blocks)]


def test_rest(team):
    hse = Rest.of(team, "hse")
    assert Rest.of(team, "operations").post("assignments/", request=SOP, dry_run=True)["created"] == []
    hse.post("assignments/", 403, request=SOP, dry_run=True)
    hse.post("assignments/", 403, request=SOP)
    assert list(problems(hse.post("assignments/", 400, request="That thing"))) == ["agents"]
    shown = hse.post("assignments/", 201, request=SOP, choice="agent-hse/environmental/document", gate="G1")
    assert (shown["method"], made(team, shown)[0].skill_group) == ("person", "environmental")


def confirmed(client, page, **changes):
    values = {each.name: each.value() or "" for each in page.context["form"]}
    return client.post(PAGE, values | changes, follow=True)


def test_the_page_shows_the_choice_first_and_takes_a_correction(modelled, standin):
    client, tasks = modelled.client("manager"), modelled.program.tasks
    assert PAGE in client.get("/programs/SP/tasks/").text
    standin.script({"reason": "<b>People</b> must learn.", "choices": [TRAINING]})
    page = client.post(PAGE, {"request": SOP})
    assert "&lt;b&gt;People" in page.text
    assert not tasks.filter(description=SOP).exists()
    assert "Check the year" in confirmed(client, page, due="9999-01-01").text
    assert confirmed(client, page, sealed="forged").status_code == 400
    confirmed(client, page, choice0="agent-operations/operations/sop")
    task = tasks.get(description=SOP)
    assert (task.type, history(task).get(action="task.routed").details["method"]) == ("sop", "person")
    assert len(standin.calls) == 1


def test_the_page_makes_a_synthesis_points_to_a_twin_and_tells_a_lead_what_is_not_theirs(team):
    manager, hse = team.client("manager"), team.client("hse")
    several = {"request": "Winter plan", "agents": ["hse", "execution"]}
    confirmed(manager, manager.post(PAGE, several), choice1="agent-execution/finance/document")
    run_jobs()
    parts = team.program.tasks.get(title="Winter plan").upstream.all()
    assert {each.skill_group for each in parts} == {"process_safety", "finance"}

    for _twice in range(2):
        landed = confirmed(manager, manager.post(PAGE, {"request": "Run an FMECA"}))
    assert landed.redirect_chain[0][0] == team.program.tasks.get(type="fmeca").get_absolute_url()

    page = hse.post(PAGE, {"request": SOP})
    assert "You do not lead this workstream" in page.text
    assert confirmed(hse, page).context["form"].errors.keys() == {"choice0"}
    assert "matches no specialist" in hse.post(PAGE, {"request": "That thing"}).text
