import pytest

from agents.actions.pauses import cancel_agents, pause_agents, resume_drafting
from agents.actions.runs import request_draft
from agents.queries.control import why_held
from orprogram.errors import Forbidden, Refused
from orprogram.llm.types import Held
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from tests.agents.control.support import asking, modelled, settle, subjects
from tests.agents.drafting.support import configure, one_task, run_of
from tests.cast import run_jobs
from tests.rest import Rest
from tests.shell import data, orprogram

WHY = {"reason": "The basis is changing."}


def test_each_scope_holds_its_own_work_and_no_other(work, standin):
    modelled(work, standin)
    one, other = work.task("work"), work.task("work2")

    def held():
        requests = [(one, "hse"), (other, ""), (other, "hse"), (None, "governance")]
        return [isinstance(asking(work, *each).fault, Held) for each in requests]

    pause_agents(work.program, actor=work.assets, task=one, **WHY)
    assert held() == [True, False, False, False]
    pause_agents(work.program, actor=work.manager, workstream="asset_management", **WHY)
    assert held() == [True, True, False, False]
    pause_agents(work.program, actor=work.director, **WHY)
    assert held() == [True] * 4
    resume_drafting(work.program, actor=work.manager, **WHY)
    assert held() == [True, True, False, False]
    assert len(standin.calls) == 7
    assert why_held(work.program, task=one, outside=True)


def test_the_halt_is_offered_only_while_the_program_is_not_halted(work):
    def is_offered():
        return "Halt all agents" in work.client("director").get("/programs/SP/specialists/").text

    pause_agents(work.program, actor=work.manager, workstream="asset_management", **WHY)
    assert is_offered()
    pause_agents(work.program, actor=work.manager, **WHY)
    assert not is_offered()
    resume_drafting(work.program, actor=work.manager, **WHY)
    assert is_offered()


def test_only_the_right_people_may_and_they_must_say_why(work):
    task = work.task("work")
    for actor, scope in [
        (work.assets, {}),
        (work.assets, {"workstream": "asset_management"}),
        (work.operations, {"task": task}),
        (Actor.specialist(Workstream.ASSET_MANAGEMENT), {"task": task}),
    ]:
        with pytest.raises(Forbidden):
            pause_agents(work.program, actor=actor, **scope, **WHY)
    with pytest.raises(Refused, match="Give a reason"):
        cancel_agents(work.program, actor=work.manager, reason=" ")
    pause_agents(work.program, actor=work.manager, **WHY)
    with pytest.raises(Refused, match="Give a reason"):
        resume_drafting(work.program, actor=work.manager)


def test_a_halt_outlasts_a_change_of_model_and_people_still_hand_work_in(db, days, standin):
    team = configure(one_task(count=2), standin, model_name="another")
    pause_agents(team.program, actor=team.manager, **WHY)
    settle(team, model_name=standin.model)

    assert (run_of(team).state, standin.paths) == ("queued", [])
    assert "paused for the whole program" in team.client("viewer").get(team.program.get_absolute_url()).text
    team.write("work2", by="operations")
    assert team.task("work2").submissions.exists()
    resume_drafting(team.program, actor=team.manager, **WHY)
    assert run_of(team).state == "submitted"


def test_a_cancelled_run_stays_ended_until_someone_asks(drafting, standin, days):
    program, task = drafting.program, drafting.task("work")
    pause_agents(program, actor=drafting.manager, **WHY)
    run_jobs()
    cancel_agents(program, actor=drafting.manager, **WHY)
    with pytest.raises(Refused, match="cancelled"):
        request_draft(task, actor=drafting.operations)
    resume_drafting(program, actor=drafting.manager, **WHY)
    days.pass_by(hours=1)

    assert (task.runs.get().state, drafting.task("work").status, standin.paths) == (
        "ended",
        "in_progress",
        [],
    )
    assert len(subjects(drafting, "Back with you")) == 1
    request_draft(task, actor=drafting.operations)
    assert run_of(drafting).state == "submitted"


def test_rest_and_the_command_do_the_same(work):
    manager, number = Rest.of(work, "manager"), work.task("work").number

    (pause,) = manager.post("control/pause/", task=number, **WHY)["pauses"]
    assert (pause["kind"], pause["task"], pause["reason"]) == ("paused", number, WHY["reason"])
    manager.post("control/pause/", 400, task=number, **WHY)
    manager.post("control/pause/", 400, task=number, specialist="hse", **WHY)
    manager.post("control/cancel/", 404, specialist="nobody", **WHY)
    assert manager.post(f"tasks/{number}/budget/", tokens=900, **WHY)["tokens"]["left"] == 900

    assert "The basis is changing." in orprogram("control show").out
    assert data(f"control resume --task {number} --reason Over")["pauses"] == []
    assert data("control cancel --specialist agent-hse --reason Wrong")["pauses"][0]["workstream"] == "hse"
    assert data("control budget work --tokens 70 --reason Less")["tokens"]["limit"] == 70
    assert orprogram("control budget work --tokens -1 --reason Less").status == 1
