"""ADKAR surveys and the adoption roadmap."""

from datetime import date

from communications.actions.milestones import add_milestone
from tests.access.lines import ANYONE, ASSIGNEE, MANAGEMENT, MEMBERS, get, patch, post
from tests.cast import user_named
from tests.communications.adoption import support

RUNNERS = MANAGEMENT | ASSIGNEE
CREWS, WHY = {"group": "Crews"}, {"reason": "No longer needed."}
ROUND = {"title": "Third", "last_day": "2027-02-01", "groups": ["Crews"]}
WAVE = {
    "title": "Permits",
    "groups": ["Crews"],
    "owner": "operations",
    "starts_on": "2027-01-04",
    "go_live_on": "2027-02-01",
}
MILESTONE = {"title": "Trained", "due_on": "2027-01-08"}
INDICATOR = {"name": "Use", "baseline": 0, "target": 80, "days": 30}
READING = {"value": 5, "day": "2026-12-21"}


def furnish(world):
    team = world.team
    closed_survey = support.closed(team, Crews="44244 " * 5)
    survey, wave = support.opened(team), support.planned(team, owner=user_named("assignee"))
    world.name(
        closed_survey=closed_survey,
        survey=survey,
        wave=wave,
        indicator=support.measured(team, wave),
        wave_task=add_milestone(wave, actor=team.manager, title="Briefed", due_on=date(2027, 1, 8)).task,
    )
    world.names["survey_link"] = support.tally(survey).link.token


def _form(name, let_in, /, *arguments, **data):
    return [get(name, let_in, *arguments), post(name, let_in, *arguments, **data)]


PAGES = [
    get("adoption", MEMBERS),
    get("adoption-suggestions", MEMBERS, **CREWS),
    post("adoption-take-up", MANAGEMENT, **CREWS),
    post("adoption-take-up", MANAGEMENT, key="desire-1", **CREWS),
    get("surveys", MEMBERS),
    get("survey-add", MANAGEMENT),
    # A round is open already, and the page says so.
    post("survey-add", MANAGEMENT, **ROUND).giving(200).unrecorded(),
    get("survey", MEMBERS, "{survey}"),
    get("survey-report", MEMBERS, "{closed_survey}"),
    post("survey-invite", MANAGEMENT, "{survey}"),
    *_form("survey-extend", MANAGEMENT, "{survey}", last_day="2027-02-01"),
    *_form("survey-close", MANAGEMENT, "{survey}"),
    get("survey-link", ANYONE, "{survey_link}").naming_the_program_to(ANYONE),
    post("survey-link", ANYONE, "{survey_link}", ticket="1", **support.scores("12345")).unrecorded(),
    get("roadmap", MEMBERS),
    *_form("wave-add", MANAGEMENT, checks="30", **WAVE),
    get("wave", MEMBERS, "{wave}"),
    *_form("wave-edit", MANAGEMENT, "{wave}", **WAVE),
    *_form("wave-cancel", MANAGEMENT, "{wave}", **WHY),
    *_form("wave-milestone", MANAGEMENT, "{wave}", **MILESTONE),
    *_form("wave-indicator", MANAGEMENT, "{wave}", **INDICATOR),
    *_form("indicator-edit", MANAGEMENT, "{indicator}", **INDICATOR),
    *_form("indicator-reading", RUNNERS, "{indicator}", **READING),
    get("adoption-milestone", MEMBERS, "{wave_task}"),
    post("adoption-milestone", RUNNERS, "{wave_task}"),
    *_form("adoption-milestone-drop", MANAGEMENT, "{wave_task}", **WHY),
]

REST = [
    get("api:adkar", MEMBERS),
    get("api:adkar-suggestions", MEMBERS),
    post("api:adkar-messages", MANAGEMENT, **CREWS),
    post("api:adkar-interventions", MANAGEMENT, key="desire-1", **CREWS),
    get("api:survey-list", MEMBERS),
    post("api:survey-list", MANAGEMENT, **ROUND).giving(400).unrecorded(),
    get("api:survey-detail", MEMBERS, "{survey}"),
    patch("api:survey-detail", MANAGEMENT, "{survey}", last_day="2027-02-01"),
    post("api:survey-invite", MANAGEMENT, "{survey}"),
    post("api:survey-draft-invitation", MANAGEMENT, "{survey}", **CREWS),
    post("api:survey-close", MANAGEMENT, "{survey}"),
    get("api:survey-report", MEMBERS, "{closed_survey}"),
    get("api:wave-list", MEMBERS),
    post("api:wave-list", MANAGEMENT, **WAVE),
    get("api:wave-detail", MEMBERS, "{wave}"),
    patch("api:wave-detail", MANAGEMENT, "{wave}", title="Renamed"),
    post("api:wave-cancel", MANAGEMENT, "{wave}", **WHY),
    post("api:wave-milestones", MANAGEMENT, "{wave}", **MILESTONE),
    post("api:wave-indicators", MANAGEMENT, "{wave}", **INDICATOR),
    get("api:adoption-task-list", MEMBERS),
    get("api:adoption-task-detail", MEMBERS, "{wave_task}"),
    post("api:adoption-task-complete", RUNNERS, "{wave_task}"),
    post("api:adoption-task-drop", MANAGEMENT, "{wave_task}", **WHY),
    get("api:adoption-indicator-list", MEMBERS),
    get("api:adoption-indicator-detail", MEMBERS, "{indicator}"),
    patch("api:adoption-indicator-detail", MANAGEMENT, "{indicator}", target=70),
    post("api:adoption-indicator-readings", RUNNERS, "{indicator}", **READING),
]
