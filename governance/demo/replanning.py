"""Two changes of scope: one that was approved, and one that waits and would outdate an accepted plan."""

from typing import Any

from governance.actions.replanning import change_plan
from governance.demo.sample import Sample
from governance.demo.stage import Stage
from governance.planning.changes import NewWork, ScopeChange
from orprogram.programs.workstreams import Workstream

FIRST_DATE_OF_G4 = "2027-06-21"


def gates_as_first_planned(sample: Sample) -> list[dict[str, Any]]:
    """G4 slips by two weeks when it is linked to the contractor's schedule."""
    first = {"target_date": sample.day(FIRST_DATE_OF_G4).isoformat()}
    return [gate | first if gate["gate"] == "G4" else gate for gate in sample.project["gates"]]


def _propose(stage: Stage, username: str, work: NewWork, reason: str) -> str | None:
    terms = ScopeChange(add_tasks=(work,))
    return change_plan(stage.program, terms, actor=stage.by(username), reason=reason, propose=True).approval


def add_an_acid_mist_survey(stage: Stage) -> None:
    survey = NewWork(
        title="Acid mist survey in the tankhouse",
        description="Measure exposure at each work station while the cells run at full current.",
        workstream=Workstream.HSE,
        gate="G4",
        duration_days=15,
    )
    number = _propose(stage, "hse", survey, "The health authority wants exposure measured before handover.")
    stage.grant(stage.program.approvals.get(number=number))


def propose_a_roster_trial(stage: Stage) -> None:
    trial = NewWork(
        title="Trial of a seven-by-seven roster",
        description="Run one crew on the new roster through ramp-up, and compare fatigue and absence.",
        workstream=Workstream.OPERATIONS,
        gate="G4",
        duration_days=40,
        needed_by=(stage.task("change_plan").number,),
    )
    _propose(stage, "operations", trial, "The union agreed to a trial, which the change plan does not cover.")
