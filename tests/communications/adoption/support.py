from datetime import date
from decimal import Decimal
from secrets import token_hex

from communications.actions.indicators import add_indicator
from communications.actions.stakeholders import add_group
from communications.actions.surveys import close_survey, open_survey
from communications.actions.waves import plan_wave
from communications.adkar.answering import count_answer
from communications.adkar.scores import Element
from communications.queries.adoption import milestones

AUDIENCES = {"Crews": "operational", "Board": "executive", "Neighbours": "external"}
# A Monday, three weeks after the tests' today.
GO_LIVE = date(2027, 1, 11)


def group(team, name="Crews"):
    found = team.program.stakeholder_groups.filter(name=name).first()
    return found or add_group(team.program, actor=team.manager, name=name, audience=AUDIENCES[name])


def opened(team, title="First", **values):
    groups = [group(team, name) for name in AUDIENCES]
    return open_survey(team.program, actor=team.manager, title=title, groups=groups, **values)


def tally(survey, name="Crews"):
    return survey.tallies.get(group__name=name)


def scores(word):
    return dict(zip(Element.values, map(int, word), strict=True))


def answer(survey, name, words, comment=""):
    """One word of five scores for each person."""
    token = tally(survey, name).link.token
    for word in words.split():
        count_answer(token, ticket=token_hex(), scores=scores(word), comment=comment)


def closed(team, **answers):
    survey = opened(team)
    for name, words in answers.items():
        answer(survey, name, words)
    return close_survey(survey, actor=team.manager)


def planned(team, **values):
    usual = {
        "title": "Shift log",
        "groups": [group(team)],
        "owner": team.contributor.user,
        "go_live_on": GO_LIVE,
    }
    return plan_wave(team.program, actor=team.manager, **usual | values)


def measured(team, wave, baseline=0, target=90, **more):
    ends = {"baseline": Decimal(baseline), "target": Decimal(target)}
    return add_indicator(wave, actor=team.manager, name="Logs signed", **ends, **more)


def of_kind(wave, kind):
    return list(milestones(wave.program).filter(wave=wave, kind=kind))


def due_dates(wave):
    return {each.task.title: str(each.task.due_date) for each in milestones(wave.program).filter(wave=wave)}
