from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from communications.adkar.advice import ADVICE, interventions_for
from communications.adkar.scores import Element, Scores
from communications.adkar.tracking import Course
from communications.models.stakeholders import Audience


@pytest.mark.parametrize(
    ("totals", "barrier", "phase"),
    [
        ([400, 290, 100, 100, 100], "desire", "desire"),
        ([300, 300, 300, 299, 500], "ability", "ability"),
        ([300, 300, 300, 300, 300], None, "reinforcement"),
    ],
)
def test_the_barrier_is_the_first_element_under_the_threshold_not_the_lowest(totals, barrier, phase):
    scores = Scores.of(totals, 100, Decimal(3))
    assert (scores.barrier, scores.phase) == (barrier, phase)


def test_a_mean_just_under_the_threshold_is_not_rounded_up_to_it():
    assert str(Scores.of([299] * 5, 100, Decimal(3)).shown(Element.DESIRE)) == "2.9"


@given(st.lists(st.integers(1, 5), min_size=3, max_size=60), st.decimals(1, 5, places=2))
def test_a_score_is_shown_on_the_same_side_of_any_threshold_as_its_mean(answers, threshold):
    scores = Scores.of([sum(answers)] * 5, len(answers), threshold)
    is_under = sum(answers) < threshold * len(answers)
    assert (scores.shown(Element.AWARENESS) < threshold) == (scores.barrier is not None) == is_under


@pytest.mark.parametrize(
    ("baseline", "target", "direction", "value", "today", "track"),
    [
        (0, 100, "up", 50, 11, "on_track"),
        (0, 100, "up", 49, 11, "off_track"),
        (0, 100, "up", 50, 21, "on_track"),
        (0, 100, "up", 99, 22, "off_track"),
        (0, 100, "up", 100, 22, "met"),
        (40, 0, "down", 20, 11, "on_track"),
        (40, 0, "down", 21, 11, "off_track"),
        (98, 90, "up", 91, 11, "met"),
        (0, 0, "down", 1, 11, "off_track"),
    ],
)
def test_a_reading_halfway_is_held_to_the_straight_line(baseline, target, direction, value, today, track):
    course = Course(Decimal(baseline), Decimal(target), direction, date(2027, 1, 1), date(2027, 1, 21))
    assert course.track(Decimal(value), date(2027, 1, 11), date(2027, 1, today)) == track


@pytest.mark.parametrize("phase", Element)
def test_each_audience_has_an_intervention_and_a_request_of_its_own(phase):
    assert len({interventions_for(phase, each)[f"{phase}-3"] for each in Audience.values}) == 4
    assert len({str(ADVICE[phase].asks[each]) for each in Audience.values}) == 4
