import pytest

from governance.actions.authorisations import revoke_authorisation
from orprogram.work.actions.escalations import resolve_escalation
from tests.authorisations.support import PROOF, accepted, addressees, again, authorise
from tests.governance.pages import text_of
from tests.start_up import CLOSED, GAP, OPEN, ROWS, small_plant

pytestmark = pytest.mark.usefixtures("db", "days")


def raised(plant):
    return list(plant.program.escalations.filter(cause__startswith="authorisation:").order_by("pk"))


def still_open(plant):
    return [each.resolved_at is None for each in raised(plant)]


def item(number, **cells):
    return OPEN | {"system": "W-1", "number": number, "due_date": "2027-03-01"} | cells


def test_a_new_blocker_is_escalated_once_and_ends_when_it_clears(plant, days):
    given = authorise(plant)
    signed = (given.certificate.review, given.certificate.package.file_id)
    accepted(plant, "pssr", {9: GAP})
    assert raised(plant) == []

    accepted(plant, "punch", {5: item("PL-9")})
    days.pass_by(1)
    (escalation,) = raised(plant)
    assert (escalation.kind, addressees(escalation.message)) == (
        "safety",
        {"agent-hse", "manager", "director"},
    )
    assert escalation.message.subject == "Water is authorised to start up, and has a new blocker: PL-9"
    page = text_of(plant.client("viewer").get(given.get_absolute_url()))
    assert "Authorised, with 1 blocker since" in page
    assert "PL-9 An open A item" in page

    accepted(plant, "punch", {5: item("PL-9", **CLOSED)}, **PROOF)
    assert still_open(plant) == [False]
    accepted(plant, "punch", {5: item("PL-9")})
    assert still_open(plant) == [False, True]
    resolve_escalation(raised(plant)[1], actor=plant.manager, resolution="Isolated.")
    days.pass_by(1)
    assert still_open(plant) == [False, False]
    now = again(given)
    assert (now.in_force, (now.certificate.review, now.certificate.package.file_id)) == (True, signed)
    assert [each.cleared_at is None for each in now.later_blockers.all()] == [False, True]


def test_many_at_once_are_one_escalation_that_lasts_until_the_last_has_cleared(plant):
    given = authorise(plant)
    items = {row: item(f"PL-{row}") for row in range(5, 30)}
    accepted(plant, "punch", items)
    (escalation,) = raised(plant)
    assert "has 25 new blockers" in escalation.message.subject
    assert "And 15 more" in escalation.message.body
    accepted(plant, "punch", {row: cells | CLOSED for row, cells in items.items()} | {5: items[5]}, **PROOF)
    assert still_open(plant) == [True]
    revoke_authorisation(given, actor=plant.operations, reason="Too much is open.")
    accepted(plant, "pssr", {2: GAP})
    assert [each.resolution for each in raised(plant)] == ["SUA-001 was revoked."]


def test_the_passing_of_days_brings_a_blocker_but_an_old_register_is_only_upkeep(days):
    plant = small_plant(permits={2: {"expiry": "2027-02-15"}})
    given = authorise(plant)
    days.pass_by(40)
    assert (plant.review("Water").ready, raised(plant)) == (False, [])
    assert "over 30 days ago. Upkeep" in text_of(plant.client("viewer").get(given.get_absolute_url()))
    days.pass_by(20)
    assert ["Expired on 2027-02-15" in each.message.body for each in raised(plant)] == [True]


def test_bad_news_counts_before_it_is_accepted_and_is_not_told_again_when_it_is(plant):
    authorise(plant)
    waiting = plant.hand_in("pssr", {2: GAP})
    assert waiting.standing.state == "awaiting_approval"
    assert f"Reported by {waiting.number}" in raised(plant)[0].message.body
    plant.approve_deliverables()
    assert still_open(plant) == [True]

    rejected = plant.hand_in(
        "punch", {4: {"due_date": "soon"}, 5: item("PL-9"), 6: item("PL-10", system="M-1")}
    )
    assert rejected.standing.state == "rejected"
    assert raised(plant)[1].message.subject.endswith("a new blocker: PL-9")
    accepted(plant, "punch", {5: item("PL-9")})
    assert still_open(plant) == [True, True]


def test_an_area_that_vanishes_is_a_blocker_and_clears_no_other(plant):
    given = authorise(plant, "Mill")
    accepted(plant, "hazop_actions", {3: {"status": "open", "safety_critical": "yes"}})
    renamed = {"area": "Grinding"}
    accepted(plant, "systems", {3: renamed}, **PROOF)
    accepted(plant, "pssr", dict.fromkeys(range(9, 2 + len(ROWS["pssr"])), renamed), **PROOF)
    assert "no longer name this area" in raised(plant)[-1].message.body
    assert still_open(plant)[0]
    assert "no longer name this area" in text_of(plant.client("viewer").get(given.get_absolute_url()))
    accepted(plant, "pssr", **PROOF)
    accepted(plant, "systems", **PROOF)
    assert [each.reason[:15] for each in given.later_blockers.filter(cleared_at=None)] == ["Safety-critical"]
