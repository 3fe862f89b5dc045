"""The clock starts at noon on Monday 21 December 2026."""

from datetime import timedelta

from governance.kpis.metrics import PROGRAM
from governance.queries.quality import CRITERIA
from governance.queries.records import Records
from orprogram.programs.actions.programs import change_settings
from orprogram.programs.models import Program
from tests.cast import run_jobs

BY_KEY = {each.key: each for each in CRITERIA}


def measured(team, key):
    return BY_KEY[key].measure(Records(Program.objects.get(pk=team.program.pk)))[PROGRAM]


def figure(team, key):
    """The value, with what was counted if it is a share: "66.6 (2 of 3)"."""
    found = measured(team, key)
    if found.value is None:
        return None
    counts = found.basis.split()[:3]
    return f"{found.value} ({' '.join(counts)})" if counts[1] == "of" else str(found.value)


def downtime(days, /, **length):
    """Time passes, and no job runs."""
    days.traveller.shift(timedelta(**length))


def configure(team, **values):
    change_settings(team.program, actor=team.director, values=values)
    run_jobs()
