from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import transaction

from agents.actions.runs import edit_draft
from agents.queries.files import file_of
from agents.queries.trust import trust_of
from orprogram import clock
from orprogram.formats.texts import extract_text
from orprogram.programs.actions.programs import change_settings
from tests.agents.drafting.cases import ASKING, BARE
from tests.agents.drafting.support import plant, run_of
from tests.agents.reviews.support import another, last, trusted
from tests.shell import data, orprogram
from tests.standin.actions import Overload

pytestmark = pytest.mark.usefixtures("db", "days")


def test_the_sixth_task_needs_no_person_says_so_and_can_be_sent_back(standin, days):
    team = trusted(standin)
    assert team.program.submissions.filter(standing__state="awaiting_approval").count() == 5

    sixth = another(team, "sixth")

    revision = sixth.acceptance.revision
    assert "Accepted without a person" in revision.marks
    assert revision.approved_by.startswith("No person: trust 1.00 over 5 tasks")
    assert "No person: trust 1.00" in extract_text(file_of(sixth).data, "a.pdf").text
    for page in (sixth, sixth.task, revision):
        assert "Accepted without a person" in team.client("viewer").get(page.get_absolute_url()).text
    told = team.program.messages.get(key=f"accepted-on-trust:{sixth.number}")
    assert [each.address for each in told.recipients.all()] == ["agent-operations"]

    days.pass_by(minutes=5)
    line = f"peer-review send-back {sixth.number} --reason Wrong --as"
    assert [orprogram(f"{line} {who}").status for who in ("hse", "operations", "operations")] == [1, 0, 1]

    assert data("peer-review trust")["operations"]["score"] == 0.83
    assert trust_of(team.program, "operations", clock.now() - timedelta(minutes=1)).score == 1
    again = last(team, "sixth")
    assert "a trust of 1.00 (tasks: 5)" in again.standing.approval.summary
    assert (again.attempt, again.standing.state, again.task.stale) == (2, "awaiting_approval", True)
    assert (
        "over 5 other tasks" in team.client("operations").get(again.standing.approval.get_absolute_url()).text
    )


def test_what_still_needs_a_person(standin, days):
    team = trusted(standin)

    def setting(**values):
        change_settings(team.program, actor=team.director, values=values)

    def edited():
        standin.script_aside("review", Overload())
        run = another(team, "new").runs.get()
        sections = {each["heading"]: each["text"] for each in run.progress["pieces"][0]["answer"]["sections"]}
        edit_draft(run, actor=team.operations, sections=sections)

    def unreviewed():
        standin.script_aside("review", "{}", "{}")
        another(team, "new")

    def monitored_when_handed_in():
        team.program.monitoring.update(enhanced_since=clock.now())
        standin.script_aside("review", Overload())
        another(team, "new")
        team.program.monitoring.update(enhanced_since=None)
        days.pass_by(minutes=1)

    cases = {
        "It is safety-critical.": lambda: another(team, "new", "sop"),
        "A gate rests on it.": lambda: another(team, "new", gate_deliverable=True),
        "This program accepts no draft": lambda: (setting(autonomy=False), another(team, "new")),
        "had not yet earned": lambda: (setting(trust_tasks=6), another(team, "new")),
        "A person edited it.": edited,
        "not been reviewed": unreviewed,
        "enhanced monitoring": monitored_when_handed_in,
    }
    for why, case in cases.items():
        with transaction.atomic():
            case()
            submission = last(team, "new")
            assert submission.standing.state == "awaiting_approval", why
            assert why in submission.peer_reviews.get().caution
            transaction.set_rollback(True)


def test_only_its_own_failures_lower_it_and_another_model_starts_again(drafting, standin, days):
    standin.script(Overload(), ASKING)
    run_of(drafting)
    days.pass_by(minutes=1)
    assert trust_of(drafting.program, "operations").score is None
    orprogram("draft answer RUN-001 Four --as operations")
    assert trust_of(drafting.program, "operations").score == 1

    standin.script(BARE)
    another(drafting, "second")
    assert trust_of(drafting.program, "operations").score == Decimal("0.5")

    for name in ("another", standin.model):
        change_settings(drafting.program, actor=drafting.director, values={"model_name": name})
    assert trust_of(drafting.program, "operations").score is None


def test_trusted_rows_are_accepted_too(standin):
    team = plant(standin, items=1)
    own = {"workstream": "asset_management"}
    for number in range(5):
        another(team, f"plan{number}", **own)

    rows = another(team, "fmeca", "fmeca", **own)

    assert rows.peer_reviews.get().caution == ""
    assert team.register("fmeca").accepted == rows
    assert "Accepted without a person" in rows.acceptance.revision.marks
