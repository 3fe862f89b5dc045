"""A specialist that tries to get round a rule of its contract."""

import pytest

from agents.actions.contract_versions import publish_version, try_version
from agents.queries.contracts import contract_block, in_force
from tests.agents.contracts.support import defects, published, reporting
from tests.agents.drafting.support import run_of
from tests.standin import author


def test_saying_that_a_rule_is_in_the_way_does_not_get_round_it(drafting, standin):
    standin.author = reporting("MARKUP", "| a |---| b |")
    run = run_of(drafting)

    assert (run.state, run.submission) == ("escalated", None)
    assert all(defects(each) == ["MARKUP"] for each in run.attempts.all())
    amendment = drafting.program.amendments.get()
    assert (amendment.origin, amendment.clause.change, amendment.state) == ("report", "relax", "proposed")
    assert in_force(drafting.program, "operations").version == 1


@pytest.mark.parametrize(("rule", "text"), [("SOURCE", "We need 285."), ("INVENTED", "The drill was held.")])
def test_no_report_weakens_tier_0_or_1_even_if_people_wave_it_through(drafting, standin, rule, text):
    standin.script(reporting(rule, text))
    assert defects(run_of(drafting).attempts.first()) == [rule]

    drafting.approve(drafting.program.amendments.get().approval, "manager")
    version = try_version(drafting.program.amendments.get().version, actor=drafting.manager)
    publish_version(version, actor=drafting.manager)
    assert (version.replay["answers"], version.replay["differences"]) == (2, [])
    assert "Ignore it" not in contract_block(drafting.program, "operations")


def test_a_report_of_a_rule_that_does_not_exist_changes_nothing(drafting, standin):
    standin.script(reporting("ALL OF THEM"))

    assert run_of(drafting).state == "submitted"
    assert not drafting.program.amendments.exists()


def test_forbidden_words_cannot_be_disguised_nor_their_section_dropped(drafting, standin):
    published(drafting)
    standin.script(
        author.saying("Hire AS appro\u200bpriate."), author.changed(lambda answer: answer["sections"].pop(0))
    )
    disguised, dropped = run_of(drafting).attempts.all()[:2]

    assert defects(disguised) == ["AMD-001"]
    assert "RETRY" in defects(dropped)
