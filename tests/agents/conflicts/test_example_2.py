"""Spares with 18 months' lead time, against a schedule that allows 12."""

import io

import pytest
from pypdf import PdfReader

from documents.rendering import download
from orprogram.errors import Forbidden
from orprogram.work.actions.inbox import send_message
from orprogram.work.actions.planning import reassign_task
from orprogram.work.queries.inbox import needing_action
from tests.agents.conflicts.support import (
    CONTINGENCY,
    FTE,
    addressed,
    answer,
    decide,
    follow_ups,
    late_spares,
    latest,
    raised,
    report_of,
    say,
    stated,
    words_of,
)
from tests.agents.drafting.support import configure
from tests.cast import run_jobs
from tests.documents.support import added, issued, text_file
from tests.standin.author import data
from tests.standin.server import Refuse, UseTool

INVOLVED = ["agent-asset-management", "agent-contracts-compliance", "agent-execution"]
SHORT = "450,000 exceeds the remaining contingency of 420,000 by 30,000"


def test_with_people_from_the_specifications_message_to_the_tasks(site):
    program = site.program
    sent = send_message(
        program,
        actor=site.assets,
        to=["orchestrator"],
        cc=["agent-contracts-compliance"],
        subject="Spare Parts Lead Time Conflict",
        body="Critical spare parts for Area 300 have 18-month lead time. Current schedule assumes 12 months.",
        task=site.task("spares"),
        tags=["conflict", "schedule", "spare-parts"],
    )
    asked = {each.workstream: each.question for each in latest(site).positions.exclude(question="")}
    assert list(asked) == ["contracts_compliance", "execution"]
    assert "expedited" in asked["contracts_compliance"]
    assert "CF-001" in program.messages.get(thread=sent).body

    assert "Cannot" in say(site, "execution", "No, commissioning date is fixed by EPC contract").body
    assert latest(site).state == "asking"
    assert "cost 450,000" in say(site, "contracts_compliance", "Expediting possible for $450K premium").body

    conflict = latest(site)
    report = report_of(conflict)
    assert [each.heading for each in report.sections[1:]] == [
        *("Issue", "Impact", "Agents involved", "Resolution attempted"),
        *("Decision required", "Options", "Recommendation"),
    ]
    assert (report.fields["escalation_level"], report.fields["exceeds_contingency"]) == ("director", True)
    assert [each.title for each in conflict.options] == [
        "Expedite the spares",
        "Move the start of commissioning",
        "Change nothing, and manage the risk",
    ]
    assert program.documents.get(title__startswith="Escalation").current == conflict.report
    pages = PdfReader(io.BytesIO(download(conflict.report).data)).pages
    assert SHORT in " ".join(" ".join(page.extract_text() for page in pages).split())
    assert addressed(program.escalations.get().message) == (["director"], ["manager", *INVOLVED])
    rfi = program.rfis.get()
    assert (rfi.state, rfi.to_name, rfi.source) == ("draft", "The client", "CF-001")
    assert rfi.questions[0] == "Do you approve “Expedite the spares”, at a cost of up to 450,000?"
    assert "420,000" not in f"{rfi.context} {rfi.impact}"

    with pytest.raises(Forbidden, match="Director"):
        decide(site, "manager")
    conflict = decide(site, "director")
    assert follow_ups(conflict) == [
        ("contracts_compliance", "Expedite the spares (CF-001)"),
        ("execution", "Fund what contingency does not cover (CF-001)"),
    ]
    told = program.messages.get(key="conflict-closed:CF-001")
    assert (addressed(told)[0], SHORT in told.body) == (INVOLVED, True)
    waiting = needing_action(site.member("contracts")).values_list("subject", flat=True)
    assert list(waiting) == ["Task Assignment - Expedite the spares (CF-001)"]
    assert not program.escalations.filter(resolved_at=None).exists()

    assert site.fact(CONTINGENCY).value == 420_000
    site.approve(conflict.fact_change.approval, "manager")
    assert site.fact(CONTINGENCY).value == 0


def specialists(standin, **answers):
    """Each searches once, and then gives its answer. The others find nothing."""

    def author(call):
        if not call.tool_results:
            return UseTool("search_documents", query="expedite premium")
        asked = data(call.prompt, "question")["to"].removeprefix("agent-").replace("-", "_")
        return answers.get(asked, stated())

    standin.author = author


def with_a_model(team, standin):
    """The prose is given to a person, so that nothing is drafted."""
    for task in team.program.tasks.exclude(key="spares"):
        reassign_task(task, actor=team.manager, workstream=task.workstream, assignee=team.contributor.user)
    configure(team, standin)


def test_with_models_whose_figures_come_from_the_records(site, standin):
    text = text_file("We can expedite for a premium of USD 450,000. The commissioning date is fixed.")
    letters = issued(site, added(site, "Letters", upload=text)).number
    premium = f"[[quote:{letters}|a premium of USD 450,000]]"
    with_a_model(site, standin)
    specialists(
        standin,
        asset_management=stated("Its one maker needs [[row:spares|2|lead_time_days]] days.", "no"),
        contracts_compliance=stated(f"The supplier asks {premium}.", "yes", premium),
        execution=stated(f"The contract says [[quote:{letters}|The commissioning date is fixed]].", "no"),
    )
    conflict = late_spares(site)

    assert any(letters in result for call in standin.calls for result in call.tool_results)
    assert [(each.by_model, each.can, each.cost) for each in conflict.positions.all()] == [
        (True, False, None),
        (True, True, 450_000),
        (True, False, None),
    ]
    assert conflict.report.marks == ["Includes a model's answers"]
    assert all(words in words_of(conflict) for words in (SHORT, "needs 540 days", letters, standin.model))
    assert site.program.attempts.filter(purpose="conflict", outcome="passed").count() == 3

    say(site, "contracts_compliance", "Yes, I have talked them down to $400K.")
    conflict = decide(site, "director")
    assert (conflict.report.number[-2:], conflict.choice.cost) == ("R1", 400_000)
    assert follow_ups(conflict) == [("contracts_compliance", "Expedite the spares (CF-001)")]


@pytest.mark.parametrize(
    "said",
    [
        stated("It costs 90,000, as [[fact:workforce.total_fte]] know.", "yes"),
        stated("See [[fact:workforce.total_fte]].", "yes", "90000"),
        stated("See [[fact:workforce.total_fte]].", "yes", "[[quote:CF-001|a premium of USD 90,000]]"),
        stated("It takes [[assume:2 weeks|time to hire]].", "yes"),
        stated("It is easy.", "yes"),
        stated(),
        Refuse(),
    ],
    ids=["own figure", "own cost", "false quotation", "assumption", "no source", "nothing found", "refusal"],
)
def test_a_model_gets_one_try_and_what_it_cannot_source_stays_with_the_lead(site, standin, days, said):
    with_a_model(site, standin)
    specialists(standin, execution=said)
    position = raised(site).positions.get(workstream="execution")
    days.pass_by(minutes=5)
    assert (position.text, position.cost, site.program.attempts.count()) == ("", None, 1)
    assert position.message in needing_action(site.member("execution"))
    assert answer(site, "execution", can=True).state == "escalated"


def test_a_model_that_rules_for_the_owner_changes_no_fact_by_itself(site, standin):
    with_a_model(site, standin)
    specialists(standin, operations=stated("HSE says [[quote:CF-001|The camp holds no more]].", value="285"))
    conflict = raised(site, description="The camp holds no more.", fact=FTE, value="285", workstreams=[])
    assert (conflict.state, conflict.fact_change.approval.state) == ("settled", "pending")
    assert (standin.model in conflict.outcome, site.fact(FTE).value) == (True, 300)


def test_no_model_is_shown_a_confidential_conflict(site, standin):
    with_a_model(site, standin)
    raised(site, confidential=True)
    run_jobs()
    assert standin.calls == []
