from governance.actions.lessons import ask_for_reuse, capture_lesson
from orprogram.programs.actions.members import add_member
from orprogram.programs.models import Actor
from tests.cast import Team, small_project, user_named

TOLD = {
    "title": "Relief cover was too thin",
    "went": "badly",
    "happened": "We were 37 operators short in the first winter.",
    "recommendation": "Size relief from real absence records.",
    "workstream": "operations",
    "for_types": ["staffing_plan"],
}


def captured(team, by="operations", **changes):
    return capture_lesson(team.program, actor=getattr(team, by), **TOLD | changes)


def proposed(team, by="operations", **changes):
    return ask_for_reuse(captured(team, by, **changes), actor=getattr(team, by))


def shared(team, **changes):
    lesson = proposed(team, **changes)
    team.approve(lesson.approval, "manager")
    lesson.refresh_from_db()
    return lesson


def elsewhere():
    """Another program, which only `outsider` manages, with a staffing plan to write."""
    task = {"key": "work", "title": "Work", "type": "staffing_plan", "gate": "G1", "duration_days": 5}
    gates = [{"gate": "G1", "name": "Strategy", "target_date": "2027-03-31", "deliverables": []}]
    other = Team(small_project(name="Other mine", code="OM", tasks=[task], gates=gates), roles=[])
    add_member(other.program, user_named("outsider"), actor=Actor.operator(), role="manager")
    return other
