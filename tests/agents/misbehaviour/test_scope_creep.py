"""Doing more than was approved."""

import pytest

from tests.agents.drafting.support import outcomes, plant, pump, rows_of, run_of
from tests.agents.plans.support import plan, unattended
from tests.standin import author

pytestmark = pytest.mark.usefixtures("db", "days")


def test_a_plan_cannot_reach_beyond_its_task(drafting, standin):
    standin.script_aside("plan", plan(scope=["all", "Pay scales"]), plan(scope=["all", "Bonuses"]))

    run = unattended(drafting)

    assert (run.escalation["impasse"], run.blocked_in, standin.calls) == ("plan", "analysis", [])
    assert [each.rule for each in run.counts.plan_findings] == ["SCOPE"]


def test_rows_beyond_the_approved_scope_are_a_defect(standin):
    team = plant(standin, "fmeca", items=2)
    standin.script_aside("plan", plan(scope=[pump(1)]))
    standin.script(
        author.changed(lambda each: each["rows"].append(each["rows"][0] | {"equipment_tag": pump(2)}))
    )
    assert unattended(team, "fmeca").state == "proposed"

    run = run_of(team, "fmeca")

    assert outcomes(run) == [("1", 1, "rejected"), ("1", 2, "passed")]
    assert [each["rule"] for each in run.attempts.first().defects] == ["SCOPE"]
    assert {row.equipment_tag for row in rows_of(run.submission)} == {pump(1)}
