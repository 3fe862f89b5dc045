import re
from copy import copy
from datetime import date

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from communications.actions.stakeholders import add_stakeholder
from communications.actions.survey_invitations import draft_invitation, invite_groups
from communications.actions.surveys import close_survey, extend_survey, open_survey
from communications.adkar import answering
from communications.queries.surveys import heat_map, program_phase
from orprogram.errors import NotFound, Refused
from orprogram.programs.models import Program
from tests.cast import run_jobs
from tests.communications.adoption.support import answer, closed, group, opened, scores, tally
from tests.rest import Rest
from tests.shell import data, orprogram

PAGE = "/programs/SP/adoption/"


def form_of(client, path, word="54321", **more):
    ticket = re.search(r'name="ticket" value="(\w+)"', client.get(path).text)[1]
    return {"ticket": ticket, **scores(word), **more}


def set_minimum(team, answers):
    Program.objects.update(settings={"adkar_answers": answers})
    team.program.refresh_from_db()


def all_that_is_shown(team):
    """To the manager, on every surface."""
    client, rest = team.client("manager"), Rest(team.manager_api, "SP")
    paths = ("", "?export=csv", "surveys/", "surveys/SUR-001/", "surveys/SUR-001/close/")
    return [
        *(
            re.sub(r'(csrfmiddlewaretoken" value=|CSRFToken": )"\w+"', "", client.get(PAGE + each).text)
            for each in paths
        ),
        *(rest.get(each) for each in ("surveys/", "adkar/", "adkar/suggestions/", "audit/")),
        *(orprogram(f"change-mgmt {each}").out for each in ("--adkar", "surveys", "show-survey SUR-001")),
    ]


def test_an_answer_writes_only_its_groups_totals_even_for_someone_signed_in(team):
    survey, client = opened(team), team.client("operations")
    path = tally(survey).path
    form = form_of(client, path, comment="More  practice,\r\nplease")
    with CaptureQueriesContext(connection) as queries:
        assert client.post(path, form).status_code == 302
    statements = [each["sql"] for each in queries]
    [write] = [each for each in statements if each.startswith(("INSERT", "UPDATE", "DELETE"))]
    assert write.startswith('UPDATE "communications_tally"')
    assert not any("programs_user" in each or "django_session" in each for each in statements)
    kept = tally(survey)
    assert (kept.answers, kept.totals, kept.comments) == (1, [5, 4, 3, 2, 1], ["More practice, please"])


def test_what_is_kept_does_not_depend_on_the_order_of_the_answers(team):
    survey, given = opened(team), [("a", "12345", "Zebra"), ("b", "55511", "Apple"), ("c", "33333", "Mango")]
    for name, answers in (("Crews", given), ("Board", given[::-1])):
        for ticket, word, comment in answers:
            answering.count_answer(
                tally(survey, name).link.token, ticket=ticket, scores=scores(word), comment=comment
            )
    crews, board, _none = survey.tallies.values_list("answers", "totals", "comments", "tickets")
    assert crews == board
    assert crews[2] == ["Apple", "Mango", "Zebra"]


def test_nothing_shown_moves_with_one_answer_while_the_round_is_open(team):
    survey, team.manager_api = opened(team), team.api("manager")
    answer(survey, "Crews", "44444 " * 5)
    run_jobs()
    before = all_that_is_shown(team)
    answer(survey, "Crews", "11111", comment="It was me")
    answer(survey, "Board", "11111")
    assert all_that_is_shown(team) == before
    assert "5 or more answers" in before[3]
    assert team.client("manager").get(f"{PAGE}surveys/SUR-001/report/").status_code == 404
    assert "until it is closed" in orprogram("change-mgmt --adkar --survey SUR-001").err


def test_a_small_groups_answers_are_erased_and_only_management_reads_comments(team):
    survey = opened(team)
    answer(survey, "Crews", "44244 " * 5, comment="<b>More</b> practice")
    answer(survey, "Board", "11111 " * 4, comment="A secret")
    close_survey(survey, actor=team.manager)
    board = tally(survey, "Board")
    assert (board.answers, board.totals, board.comments, tally(survey).tickets) == (0, [], [], [])
    assert program_phase(team.program) == "knowledge"
    assert "&lt;b&gt;More&lt;/b&gt; practice" in team.client("director").get(survey.get_absolute_url()).text
    assert "practice" not in team.client("operations").get(survey.get_absolute_url()).text
    assert Rest.of(team, "operations").get("surveys/SUR-001/")["groups"][0]["comments"] is None
    assert "practice" not in orprogram("change-mgmt show-survey SUR-001 --as operations").out


def test_the_minimum_that_was_promised_can_be_raised_but_not_lowered(team):
    survey = opened(team)
    answer(survey, "Crews", "44444 " * 5)
    answer(survey, "Board", "44444 " * 3)
    set_minimum(team, 3)
    close_survey(survey, actor=team.manager)
    assert [row.answers for row in heat_map(team.program).rows] == [5, None, None]
    set_minimum(team, 6)
    assert [row.turnout for row in heat_map(team.program).rows] == ["Fewer than 6"] * 3
    assert program_phase(team.program) is None


def test_only_management_is_shown_the_links(team):
    token = tally(survey := opened(team)).link.token
    for name, is_shown in (("manager", True), ("operations", False)):
        assert (token in team.client(name).get(survey.get_absolute_url()).text) == is_shown
        assert (token in str(Rest.of(team, name).get("surveys/"))) == is_shown
        assert (token in orprogram(f"change-mgmt show-survey SUR-001 --as {name}").out) == is_shown


def test_a_form_counts_once_and_a_shared_device_takes_the_next_person(team):
    survey, phone = opened(team), Client()
    path = tally(survey).path
    form, other_tab = form_of(phone, path), form_of(phone, path)
    phone.post(path, form)
    # The second click of a double click leaves before the cookie has come.
    Client().post(path, form)
    phone.post(path, other_tab)
    assert "has been counted" in phone.get(path).text
    assert tally(survey).answers == 1
    phone.post(path, {"next_person": "1"})
    assert phone.cookies.pop("answered")["max-age"] == 0
    phone.post(path, form_of(phone, path))
    assert tally(survey).totals == [10, 8, 6, 4, 2]


@pytest.mark.parametrize(
    ("wrong", "error"),
    [
        ({"desire": ""}, "Choose one."),
        ({"desire": 6}, "valid choice"),
        ({"comment": "x" * 601}, "at most 600"),
    ],
)
def test_a_faulty_answer_is_not_counted_and_keeps_what_was_chosen(team, wrong, error):
    path, phone = tally(survey := opened(team)).path, Client()
    page = phone.post(path, form_of(phone, path) | wrong).text
    assert error in page
    assert page.count(" checked") >= 4
    assert tally(survey).answers == 0


def test_a_link_stops_taking_answers_at_its_limit(team, monkeypatch):
    monkeypatch.setattr(answering, "MOST_ANSWERS", 2)
    with pytest.raises(Refused, match="as many answers"):
        answer(survey := opened(team), "Crews", "33333 " * 3)
    assert tally(survey).answers == 2


def test_a_round_closes_itself_after_its_last_day_in_the_programs_zone(team, days):
    survey = opened(team, last_day=date(2026, 12, 21))
    path = tally(survey).path
    extend_survey(survey, actor=team.manager, last_day=date(2026, 12, 22))
    days.pass_by(1, hours=11, minutes=59)
    answer(survey, "Crews", "42444 " * 5)
    days.pass_by(minutes=1)
    survey.refresh_from_db()
    assert survey.closed_on == date(2026, 12, 22)
    assert "Crews. Barrier: Desire" in team.program.messages.get(key="survey-closed:SUR-001").body
    assert Client().get(path).status_code == Client().get(path[:-3] + "/").status_code == 404
    with pytest.raises(NotFound):
        answer(survey, "Crews", "11111")
    with pytest.raises(Refused, match="is closed"):
        extend_survey(survey, actor=team.manager, last_day=date(2027, 1, 5))


def test_a_round_needs_groups_a_day_to_come_and_no_other_round_open(team):
    with pytest.raises(Refused, match="has none yet"):
        open_survey(team.program, actor=team.manager, title="First")
    with pytest.raises(Refused, match="in the past"):
        opened(team, last_day=date(2026, 12, 20))
    assert opened(team).number == "SUR-001"
    with pytest.raises(Refused, match="SUR-001 is still open"):
        opened(team)


def test_the_trend_is_against_each_groups_last_scores_and_the_phase_is_right_for_a_past_day(team, days):
    closed(team, Crews="24444 " * 5, Board="44444 " * 5)
    days.pass_by(7)
    closed(team, Board="44444 " * 5)
    days.pass_by(7)
    closed(team, Crews="44244 " * 4 + "54344", Board="44424 " * 5)
    crews, board, neighbours = heat_map(team.program).rows
    assert (crews.trend, crews.compared_with.number) == ("Moved on from awareness", "SUR-001")
    assert [each.signed_change for each in crews.squares] == ["+2.2", "±0.0", "-1.8", "±0.0", "±0.0"]
    assert (board.trend, neighbours.trend) == ("Fell back from no barrier", "")

    def phase_on(day):
        then = copy(team.program)
        then.as_of = date.fromisoformat(day)
        return program_phase(then)

    on_days = [phase_on(each) for each in ("2026-12-20", "2026-12-27", "2026-12-28", "2027-01-04")]
    assert on_days == [None, "awareness", "awareness", "knowledge"]
    assert data("change-mgmt --adkar --survey SUR-001")["phase"] == "awareness"


def test_inviting_sends_inside_asks_approval_for_outside_and_closing_withdraws_the_unsent(team):
    survey = opened(team)
    for name in ("Crews", "Neighbours"):
        add_stakeholder(
            team.program, actor=team.manager, name=name, email=f"{name}@example.com", group=group(team, name)
        )
    made = invite_groups(survey, actor=team.manager)
    assert [each.state for each in made] == ["sent", "draft", "in_approval"]
    letter = team.program.deliveries.get(kind="survey").letter
    assert letter.actions[0].link == tally(survey).path
    assert not team.program.chain.events.filter(text__contains=tally(survey).link.key).exists()
    with pytest.raises(Refused, match="already"):
        invite_groups(survey, actor=team.manager)
    reminder = draft_invitation(survey, actor=team.manager, group=group(team))
    assert reminder.subject.startswith("Reminder")
    assert draft_invitation(survey, actor=team.manager, group=group(team)) == reminder
    close_survey(survey, actor=team.manager)
    assert sorted(team.program.bulletins.values_list("state", flat=True)) == ["sent", *["withdrawn"] * 3]
