from decimal import Decimal

from documents.uploads import Upload
from governance.actions.kpis import record_reading
from governance.queries.records import Records
from governance.queries.scorecard import scorecard_of
from orprogram.programs.actions.programs import change_settings
from orprogram.programs.models import Program
from tests.agents.registers.support import csv_of
from tests.cast import run_jobs


def records(team):
    return Records(Program.objects.get(pk=team.program.pk))


def card(team):
    return scorecard_of(records(team), criteria=False)


def reading(team, key, workstream=""):
    return next(each for each in card(team).of(workstream) if each.key == key)


def figure(team, key, workstream=""):
    found = reading(team, key, workstream)
    return None if found.value is None else str(found.value), found.health


def enter(team, key, value, by="manager", **more):
    entered = record_reading(team.program, key, actor=getattr(team, by), value=Decimal(value), **more)
    run_jobs()
    return entered


def settle(team, **values):
    change_settings(team.program, actor=team.director, values=values)


def finish(team, key, by):
    team.write(key, by)
    team.approve_deliverables()


def hand_in(team, type, *rows):
    submission = team.submit(type, Upload(f"{type}.csv", csv_of(type, *rows)), "manager")
    team.approve_deliverables()
    return submission


def corrective(team):
    return [each for each in team.program.tasks.all() if each.is_corrective]
