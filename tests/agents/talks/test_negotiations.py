import pytest

from agents.actions.agreements import apply_agreement
from agents.actions.conflicts import raise_conflict
from agents.actions.negotiations import open_negotiation, step_in, take_turn
from agents.queries.briefs import brief_for
from agents.queries.done_when import criteria_of
from agents.queries.snapshot import Snapshot
from orprogram.errors import Forbidden, Refused
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from orprogram.work.actions.inbox import reply
from orprogram.work.actions.planning import cancel_task
from orprogram.work.queries.inbox import needing_action
from tests.agents.drafting.support import run_of
from tests.agents.talks.support import about_the_plan, accept, handover, moves, settled
from tests.cast import run_jobs
from tests.standin.actions import UseTool
from tests.standin.asides import bargain


def asked_of(team, name):
    return [each for each in needing_action(team.member(name)) if "negotiation" in each.tags]


def test_two_leads_agree_a_handover_in_one_thread_and_both_drafts_are_told(pair):
    negotiation = handover(pair)
    assert (len(asked_of(pair, "hse")), asked_of(pair, "operations")) == (1, [])
    with pytest.raises(Forbidden, match="turn of HSE"):
        accept(negotiation, pair.operations)
    take_turn(negotiation, actor=pair.hse, move="counter", terms="By area, for the plant alone.")
    negotiation = accept(negotiation, pair.operations)

    assert moves(negotiation) == [
        (1, "operations", "propose"),
        (1, "hse", "counter"),
        (2, "operations", "accept"),
    ]
    first, *later = (each.message for each in negotiation.turns.all())
    assert [each.thread for each in later] == [first, first]
    assert [each.sender for each in later] == [pair.hse, pair.operations]
    assert asked_of(pair, "hse") == asked_of(pair, "operations") == []
    for key in ("survey", "plan"):
        notes = brief_for(pair.task(key), Snapshot(pair.program)).from_people
        assert [(each.reference, each.body) for each in notes] == [
            ("NG-001", "By area, for the plant alone.")
        ]
        assert b"for the plant alone" in pair.client("viewer").get(pair.task(key).get_absolute_url()).content
    with pytest.raises(Refused, match="has ended"):
        take_turn(negotiation, actor=pair.hse, move="counter", terms="One more thing.")


def test_one_person_cannot_be_both_sides(pair):
    with pytest.raises(Refused, match="somebody else must accept"):
        accept(handover(pair, "manager"), pair.manager)


def test_a_reply_in_the_inbox_is_a_turn_or_its_sender_is_told_that_it_is_not(pair):
    negotiation = handover(pair)
    reply(negotiation.thread, actor=pair.hse, body="Accept, if I get a week more.")
    assert settled(negotiation).is_open
    assert "not taken as a turn" in pair.program.messages.first().body
    reply(negotiation.thread, actor=pair.hse, body="Accept")
    assert settled(negotiation).state == "agreed"


@pytest.mark.parametrize(
    ("about", "terms", "has_changed"),
    [
        ("duration", {"duration_days": 9}, lambda task: task.duration_days == 9),
        ("owner", {"owner": "agent-hse"}, lambda task: task.workstream == "hse"),
        ("scope", {"terms": "Day shift only."}, lambda task: "Day shift only." in task.description),
        ("done_when", {"terms": "Names a medic."}, lambda task: "Names a medic." in criteria_of(task)),
    ],
)
def test_an_agreement_changes_the_task_only_when_a_person_applies_it(pair, about, terms, has_changed):
    negotiation = accept(about_the_plan(pair, about, **terms), pair.hse)
    assert not has_changed(pair.task("plan"))
    assert len(asked_of(pair, "operations")) == 1
    for actor in (Actor.specialist(Workstream.OPERATIONS), pair.hse):
        with pytest.raises(Forbidden):
            apply_agreement(negotiation, actor=actor)
    apply_agreement(negotiation, actor=pair.operations)
    assert has_changed(pair.task("plan"))
    assert asked_of(pair, "operations") == []
    with pytest.raises(Refused, match="no agreement"):
        apply_agreement(negotiation, actor=pair.manager)


def test_what_cannot_be_negotiated_is_refused_with_its_cause(pair):
    plan, first = pair.task("plan"), pair.task("first")
    handover(pair)
    for given, why in [
        ({"about": "handover", "task": plan, "upstream": pair.task("survey")}, "NG-001 is already open"),
        ({"about": "handover", "task": plan, "upstream": first}, "does not depend"),
        ({"about": "scope", "task": first, "other": "hse"}, "two different specialists"),
        ({"about": "scope", "task": plan}, "Name the other side"),
        ({"about": "conflict", "task": plan}, "takes only"),
        ({"about": "scope", "task": plan, "other": "hse", "reason": "It is 27,337,000."}, "may not see"),
    ]:
        with pytest.raises(Refused, match=why):
            open_negotiation(pair.program, actor=pair.operations, terms="Less.", **given)
    assert pair.program.negotiations.count() == 1


def test_a_task_that_has_been_drafted_is_fixed(drafting):
    task = run_of(drafting).task
    with pytest.raises(Refused, match="has begun"):
        open_negotiation(drafting.program, actor=drafting.hse, about="scope", task=task, terms="Less.")


def test_it_lapses_with_its_subject(pair, days):
    negotiation = handover(pair)
    cancel_task(pair.task("plan"), actor=pair.manager, reason="Not needed.")
    with pytest.raises(Refused, match="was cancelled"):
        accept(negotiation, pair.hse)
    days.pass_by(minutes=1)
    assert (settled(negotiation).state, asked_of(pair, "hse")) == ("lapsed", [])


def test_two_specialists_agree_with_sources_and_leave_the_task_as_it_was(specialists, standin):
    standin.script_aside("bargain", UseTool("search_documents", query="survey"))
    negotiation = about_the_plan(specialists, "duration", question="How long does it need?")
    assert moves(negotiation) == [(1, "operations", "propose"), (1, "hse", "accept")]
    proposal = negotiation.agreement.proposal
    assert (proposal.duration_days, proposal.attempt.purpose) == (8, "bargain")
    assert standin.model in proposal.message.body
    assert proposal.sources[0]["link"] == specialists.task("plan").get_absolute_url()
    assert specialists.task("plan").duration_days == 5
    assert "27,337,000" not in standin.asides["bargain"][0].prompt


def test_a_lead_who_steps_in_keeps_the_turn_from_the_specialist(specialists, standin):
    negotiation = open_negotiation(
        specialists.program,
        actor=specialists.operations,
        about="scope",
        task=specialists.task("plan"),
        other="hse",
        terms="Day shift only.",
    )
    step_in(negotiation, actor=specialists.hse)
    assert settled(negotiation).is_open
    assert standin.asides["bargain"] == []
    assert len(asked_of(specialists, "hse")) == 1


def test_a_task_is_drafted_only_once_its_negotiation_ends_and_then_with_the_agreement(drafting, standin):
    standin.script_aside("bargain", lambda call: bargain.offer(call, "Cover the night shift too."))
    negotiation = open_negotiation(
        drafting.program,
        actor=drafting.operations,
        about="scope",
        task=drafting.task("work"),
        other="hse",
        terms="Day shift only.",
        in_person=True,
    )
    assert run_of(drafting) is None
    accept(settled(negotiation), drafting.operations)
    assert "Cover the night shift too." in standin.calls[0].prompt


def raised(team, **more):
    values = {
        "title": "One crane",
        "description": "Both of us need the crane.",
        "workstreams": ["hse", "operations"],
    }
    return raise_conflict(team.program, actor=team.manager, **values | more)


def test_specialists_who_differ_on_a_conflict_negotiate_and_decide_nothing(specialists, standin):
    position = {"position": "It says [[quote:CF-001|need the crane]].", "cost": "", "value": ""}
    standin.script(position | {"can": "yes"}, position | {"can": "no"})
    conflict = settled(raised(specialists))
    negotiation = conflict.negotiations.get()
    assert (negotiation.opened_by.kind, negotiation.state) == ("specialist", "agreed")
    assert (conflict.state, conflict.approval.state) == ("escalated", "pending")


def test_a_confidential_negotiation_reaches_no_model_no_viewer_and_no_escalation(specialists, standin):
    conflict = raised(specialists, confidential=True)
    negotiation = open_negotiation(
        specialists.program, actor=specialists.hse, about="conflict", conflict=conflict, terms="Pay 987,654."
    )
    run_jobs()
    take_turn(negotiation, actor=specialists.operations, move="give_up", reason="Not 987,654.")
    assert settled(negotiation).state == "escalated"
    assert standin.asides["bargain"] == []
    assert not specialists.program.messages.filter(body__contains="987,654").exists()
    assert specialists.client("viewer").get(negotiation.get_absolute_url()).status_code == 403
