"""The daily snapshot. It only repeats what the records say, so it leaves no event of its own."""

from governance.actions.breaches import answer_breaches
from governance.queries.progress import Progress
from governance.queries.records import Records
from governance.queries.scorecard import figures_of, scorecard_of
from orprogram import clock
from orprogram.programs.models import Program


def take_snapshot(program: Program) -> None:
    """Today's, unless it is there. It is written last, so a run that stops half-way is made again."""
    if program.scorecard_snapshots.filter(day=program.today()).exists():
        return
    records = Records(Program.objects.get(pk=program.pk))
    scorecard = scorecard_of(records)
    planned, earned = Progress(records).today() or (None, None)
    answer_breaches(records, scorecard)
    kept = {"content": scorecard.model_dump(mode="json"), "figures": figures_of(scorecard)}
    program.scorecard_snapshots.get_or_create(
        day=records.today, defaults=kept | {"taken_at": clock.now(), "planned": planned, "earned": earned}
    )
