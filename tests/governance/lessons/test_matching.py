from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from governance.demo.lessons import SAMPLE
from governance.demo.sample import SAMPLES, Sample
from governance.lessons.giveaways import giveaways
from governance.lessons.matching import Work, answers, best
from governance.planning.config import parse_config
from governance.planning.plan import make_plan

WORK = Work(
    title="Staffing plan for the crushing crews",
    description="Settle the rosters.",
    workstream="operations",
    type="staffing_plan",
    gate="G2",
)


def lesson(**given):
    blank = {"title": "A lesson", "workstream": "hse", "for_gates": [], "for_types": [], "tags": []}
    return SimpleNamespace(**blank | given)


@pytest.mark.parametrize(
    ("given", "reasons"),
    [
        ({"for_types": ["staffing_plan"]}, ["written for this type of deliverable"]),
        ({"for_types": ["staffing_plan"], "for_gates": ["G4"]}, ["written for this type of deliverable"]),
        ({"tags": ["Crew"]}, ["tagged “Crew”"]),
        ({"tags": ["crew"], "for_gates": ["G4"]}, None),
        ({"tags": ["crew cabins"]}, None),
        ({"tags": ["roster"]}, None),
        (
            {"tags": ["roster"], "workstream": "operations", "for_gates": ["G2"]},
            ["tagged “roster”", "same domain", "applies in the work for G2"],
        ),
        ({"tags": ["acid"], "workstream": "operations", "for_gates": ["G2"]}, None),
        ({"workstream": "operations"}, ["for all work in this domain"]),
        ({"workstream": "operations", "for_gates": ["G3"]}, None),
        (
            {"title": "A crew for crushing came late", "workstream": "operations", "tags": ["acid"]},
            ["both titles say crews, crushing", "same domain"],
        ),
        ({"title": "The plan for the crew", "workstream": "operations", "tags": ["acid"]}, None),
        ({}, None),
    ],
)
def test_a_lesson_is_offered_for_reasons_that_it_gives(given, reasons):
    assert [offer.reasons for offer in best([lesson(**given)], WORK, 3)] == ([reasons] if reasons else [])


def test_the_best_come_first_and_no_more_than_asked():
    general, tagged = lesson(workstream="operations"), lesson(tags=["crew"], workstream="operations")
    typed = lesson(for_types=["staffing_plan"])
    assert [offer.lesson for offer in best([general, tagged, typed], WORK, 2)] == [typed, tagged]
    assert best([typed], WORK, 0) == []


def test_a_search_needs_every_word_in_any_form():
    texts = ["Válvulas were ordered late", "300-PU-001"]
    assert all(answers(texts, query) for query in ("valvula ordering", "ord", "300-pu-001"))
    assert not any(answers(texts, query) for query in ("ordered early", "?!", "300-PU-002"))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Ask ANDRES  mamani.", "Andrés Mamani"),
        ("See sv-001-OPS-MAN-002.", "SV-001"),
        ("Small plant's pumps.", "Small plant"),
        ("See https://example.com/x", "https://example.com/x"),
        ("Write to ana@example.com", "ana@example.com"),
        ("It cost USD 40,000.", "money"),
        ("A small plant lost 40 days with SV-0012.", None),
    ],
)
def test_what_gives_a_program_away(text, found):
    said = list(giveaways(text, ["Andrés Mamani", "SV-001", ""], ["Small plant"]))
    assert [found in each for each in said] == ([True] if found else [])


def test_most_offers_of_the_demos_lessons_on_the_built_in_plan_are_labelled_useful():
    useful = yaml.safe_load(Path(__file__).with_name("useful.yaml").read_text())
    written = Sample().read(SAMPLE)
    lessons = [lesson(**each) for gate in ("G0", "G1", "G2") for each in written[gate]]
    config = parse_config(yaml.safe_load((SAMPLES / "lithium-plant.yaml").read_text()), None)
    offered = set()
    for task in make_plan(config).tasks:
        work = Work(**{name: getattr(task, name) for name in Work.__annotations__})
        offered |= {(offer.lesson.title, task.key) for offer in best(lessons, work, 3)}
    wanted = {(title, key) for title, keys in useful.items() for key in keys}
    print(f"{len(offered)} offered, {len(wanted)} useful, {len(offered & wanted)} both.", offered - wanted)
    assert len(offered & wanted) >= 0.8 * len(offered) > 20
