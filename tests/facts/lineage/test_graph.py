"""The stale set is exactly what depends on a change, on random graphs."""

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from orprogram.facts.lineage.graph import Graph
from orprogram.facts.lineage.impact import impact_of
from tests.cast import Team, small_project
from tests.facts.lineage.support import change, stale

FACTS = [f"workforce.figure_{letter}" for letter in "abcd"]


@st.composite
def cases(draw, largest, loops=False):
    """For each result the facts and results that it uses, and the facts that change."""
    names = [f"r{number}" for number in range(draw(st.integers(1, largest)))]
    uses = {}
    for place, name in enumerate(names):
        others = names if loops else names[:place]
        above = draw(st.sets(st.sampled_from(others), max_size=3)) if others else set()
        uses[name] = draw(st.sets(st.sampled_from(FACTS), max_size=2)) | above
    listed = draw(st.permutations(names))
    return {name: uses[name] for name in listed}, draw(st.sets(st.sampled_from(FACTS), min_size=1))


def depends(uses, name, changed, path=()):
    """The definition, by trying every path."""
    return name in changed or (
        name not in path and any(depends(uses, each, changed, (*path, name)) for each in uses.get(name, ()))
    )


def graph_of(uses, changed=()):
    return Graph(
        used={name: {("any", each): "old" for each in sorted(sources)} for name, sources in uses.items()},
        present={("any", each): "new" if each in changed else "old" for each in (*FACTS, *uses)},
        made_by={("any", name): name for name in uses},
    )


def is_in_order(order, uses):
    return all(each not in order[place:] for place, name in enumerate(order) for each in uses[name])


@given(cases(14))
@settings(deadline=None, max_examples=300)
def test_the_stale_set_is_what_depends_on_the_change_and_the_preview_foretells_it(case):
    uses, changed = case
    found = graph_of(uses, changed).stale()
    order = [each.result for each in found]

    assert sorted(order) == sorted(name for name in uses if depends(uses, name, changed))
    assert is_in_order(order, uses)
    assert all(set(each.waits_for) == uses[each.result] & set(order) for each in found)
    assert graph_of(uses).stale() == []
    foretold = graph_of(uses).outdated_by({("any", key): "new" for key in changed})
    assert list(foretold.items()) == [(name, bool(uses[name] & changed)) for name in order]


@given(cases(7, loops=True))
@settings(deadline=None, max_examples=300)
def test_documents_that_cite_each_other_go_stale_and_one_of_them_can_always_be_reworked(case):
    uses, changed = case
    found = graph_of(uses, changed).stale()

    assert sorted(each.result for each in found) == sorted(n for n in uses if depends(uses, n, changed))
    assert not found or any(not each.waits_for for each in found)


@given(cases(6))
@settings(deadline=None, max_examples=8, derandomize=True, suppress_health_check=list(HealthCheck))
def test_the_same_holds_through_the_real_actions(db, days, case):
    uses, changed = case
    tasks = [
        {"key": name, "title": name, "agent": "agent-hse", "gate": "G1", "duration_days": 1}
        | {"depends_on": sorted(sources - set(FACTS))}
        for name, sources in uses.items()
    ]
    facts = {"workforce": {key.partition(".")[2]: 1 for key in FACTS}}
    gates = [{"gate": "G1", "name": "Strategy", "target_date": "2027-03-31"}]
    with transaction.atomic():
        team = Team(
            small_project(tasks=tasks, facts=facts, gates=gates), roles=["manager", "operations", "hse"]
        )
        for name in sorted(uses):
            team.write(name, "hse", facts=dict.fromkeys(uses[name] & set(FACTS)))
        foretold = impact_of(team.program, [(team.fact(key), "2") for key in changed])
        change(team, dict.fromkeys(changed, 2))
        order = stale(team)
        transaction.set_rollback(True)

    assert sorted(order) == sorted(name for name in uses if depends(uses, name, changed))
    assert is_in_order(order, uses)
    assert [task.key for task in foretold.tasks] == order
