from communications.actions.plans import add_line
from communications.actions.stakeholder_import import import_stakeholders
from communications.queries.stakeholders import find_group, find_stakeholder
from tests.cast import run_jobs

PEOPLE = """name,organisation,email,group,audience,influence,interest,notes
Bea Board,Owner,bea@example.com,Board,executive,5,2,Dislikes the contractor
Sam Site,Owner,operations@example.com,Site,managerial,4,4,
Cruz Crew,Owner,cruz@example.com,Crews,operational,3,5,
Dana Crew,Owner,dana@example.com,Crews,operational,1,3,
Ned Neighbour,Valley,ned@valley.example.com,Town,external,3,4,
"""


def load(team, text=PEOPLE, **options):
    return import_stakeholders(
        team.program, actor=team.manager, data=text.encode(), filename="list.csv", **options
    )


def person(team, text):
    return find_stakeholder(team.program, text)


def group(team, name):
    return find_group(team.program, name)


def line_for(team, *names, frequency="weekly", **terms):
    """It starts today, a Monday, and so runs at once."""
    terms.setdefault("starts_on", team.program.today())
    groups = [group(team, name) for name in names]
    line = add_line(team.program, actor=team.manager, groups=groups, frequency=frequency, **terms)
    run_jobs()
    return line
