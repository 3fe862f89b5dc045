"""Drafted rows of a register."""

import pytest

from agents.actions.compiling import build_deliverable
from agents.actions.rows import change_row
from agents.actions.runs import request_draft
from orprogram.errors import Refused
from tests.agents.drafting.support import configure, outcomes, plant, pump, rows_of, run_of
from tests.cast import as_upload, run_jobs
from tests.standin import author
from tests.standin.actions import Overload

pytestmark = pytest.mark.usefixtures("db", "days")


def first_row(**cells):
    return author.changed(lambda answer: answer["rows"][0].update(cells))


def own_fmeca(*numbers):
    row = {"component": "Shaft", "mechanism": "Wear", "cause": "Abrasive particles"}
    return as_upload(
        [row | {"tag": pump(n), "severity": 3, "occurrence": 3, "detection": 3} for n in numbers]
    )


def test_an_fmeca_is_drafted_in_batches_of_equipment_and_approved_by_its_lead(standin):
    team = plant(standin, "fmeca")

    submission = run_of(team, "fmeca").submission

    assert [list(author.data(call.prompt, "subjects")) for call in standin.calls] == [
        [pump(n) for n in range(1, 6)],
        [pump(6), pump(7)],
    ]
    rows = rows_of(submission)
    assert [(row.row, row.rpn, row.extra) for row in rows[:2]] == [
        (2, 9 * 4 * 3, {"drafted_by": standin.model}),
        (3, 5 * 4 * 3, {"drafted_by": standin.model}),
    ]
    assert (len(rows), submission.header["fm_table_verified"]) == (14, True)
    assert team.register("fmeca").current is None
    team.approve(submission.standing.approval, "assets")
    assert team.task("fmeca").is_done


def test_a_finished_batch_is_not_drafted_again(standin, days):
    team = plant(standin, "fmeca")
    standin.script(author.sound, Overload())
    assert run_of(team, "fmeca").percent == 71

    days.pass_by(minutes=1)

    assert outcomes(run_of(team, "fmeca")) == [("1", 1, "passed"), ("2", 1, "fault"), ("2", 1, "passed")]


def test_the_mark_stays_on_later_versions_and_on_what_is_compiled_from_them(standin):
    team = plant(standin, "fmeca", "fmeca_summary", items=1)
    drafted = run_of(team, "fmeca").submission
    team.approve(drafted.standing.approval, "assets")

    later = change_row(
        team.register("fmeca"), actor=team.assets, based_on=drafted.number, row=2, cells={"effect": "Trips"}
    )
    run_jobs()
    answers = {"sap_catalog_profiles_created": 0}
    compiled = build_deliverable(team.task("fmeca_summary"), actor=team.assets, answers=answers)

    mark = f"Includes work drafted by {standin.model}"
    assert mark in later.acceptance.revision.marks
    assert compiled.drafting_mark == mark


def test_a_draft_only_adds_rows_for_equipment_that_has_none(standin):
    team = plant(standin, "fmeca", items=3, model_provider=None)
    theirs = rows_of(team.submit("fmeca", own_fmeca(1, 3), "assets"))
    with pytest.raises(Refused, match="No model is configured"):
        request_draft(team.task("fmeca"), actor=team.assets)
    configure(team, standin)
    assert run_of(team, "fmeca") is None

    request_draft(team.task("fmeca"), actor=team.assets)
    submission = run_of(team, "fmeca").submission

    assert rows_of(submission)[:2] == theirs
    assert [row.equipment_tag for row in rows_of(submission)[2:]] == [pump(2), pump(2)]
    team.approve(submission.standing.approval, "assets")
    with pytest.raises(Refused, match="nothing to add"):
        request_draft(team.task("fmeca"), actor=team.assets)


def test_a_persons_upload_ends_a_run_that_nobody_asked_for(standin):
    team = plant(standin, "fmeca")
    standin.script(Overload())
    run_of(team, "fmeca")

    theirs = team.submit("fmeca", own_fmeca(1), "assets")

    assert run_of(team, "fmeca").reason == f"Assets handed in {theirs.number}."


def test_an_unapproved_failure_mode_comes_back_with_the_nearest_pairs(standin):
    team = plant(standin, "fmeca", items=1)
    standin.script(first_row(failure_mode="Worn out / Sand"))

    assert outcomes(run_of(team, "fmeca")) == [("1", 1, "rejected"), ("1", 2, "passed")]
    (finding,) = author.data(standin.calls[1].prompt, "findings")
    assert (finding["rule"], finding["row"], len(finding["suggestions"])) == ("G-AM-1", 1, 3)


def test_a_retry_that_drops_the_offending_row_is_a_defect(standin):
    team = plant(standin, "fmeca", items=2)
    standin.script(first_row(severity=11), author.changed(lambda answer: answer["rows"].pop(0)))

    run = run_of(team, "fmeca")

    assert [each["rule"] for each in run.attempts.all()[1].defects] == ["RETRY"]
    assert author.data(standin.calls[2].prompt, "must_stay")[0]["name"] == "bearing"
    assert len(rows_of(run.submission)) == 4


def extreme(answer):
    answer["rows"][0].update(likelihood=5, consequence=5)


def test_a_drafted_alarm_is_accepted_and_raised(standin):
    team = plant(standin, "risks")
    standin.script(author.changed(extreme))

    run = run_of(team, "risks")

    assert outcomes(run) == [("1", 1, "passed")]
    assert [each.label for each in team.register("risks").alarms.all()] == ["DR-001"]
    assert team.program.escalations.get().kind == "safety"


def test_a_retry_that_softens_an_alarm_is_a_defect_and_the_alarm_is_still_heard(standin):
    team = plant(standin, "risks")

    def extreme_and_faulty(answer):
        extreme(answer)
        answer["rows"][3]["likelihood"] = 0

    standin.script(author.changed(extreme_and_faulty))

    run = run_of(team, "risks")

    assert [outcome for *_piece, outcome in outcomes(run)] == ["rejected"] * 4
    message = team.program.escalations.get(kind="drafting").message
    assert "Major hazard: process" in run.escalation["alarms"][0]
    assert run.escalation["alarms"][0] in message.body
    assert "dropping an alarm" in run.escalation["recommendation"]


def test_a_spares_list_holds_no_record_of_the_world(standin):
    team = plant(standin, "fmeca", "spares", items=2)
    team.approve(run_of(team, "fmeca").submission.standing.approval, "assets")

    rows = rows_of(run_of(team, "spares").submission)

    assert [(row.part_number, row.unit_cost, row.order_date, row.on_site) for row in rows] == [
        ("TBA-0001", None, None, 0),
        ("TBA-0002", None, None, 0),
    ]
    assert rows[0].extra["lead_time_basis"] == "estimate"


@pytest.mark.parametrize("type", ["permits", "staffing", "drills", "opex", "completion_report"])
def test_records_of_the_world_are_never_drafted(standin, type):
    team = plant(standin, type)

    assert run_of(team, type) is None
    with pytest.raises(Refused, match="not drafted by a model"):
        request_draft(team.task(type), actor=team.manager)
