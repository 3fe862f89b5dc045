"""Which red readings call for a corrective action, and when a breach is over."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from governance.kpis.metrics import PROGRAM, Metric
from governance.kpis.results import Reading
from orprogram.work.health import Health

# A cause, and the workstream in which it shows.
Spot = tuple[str, str]


def spot_of(reading: Reading, metrics: Mapping[str, Metric]) -> Spot:
    return metrics[reading.key].cause or reading.key, reading.workstream


def has_recovered(readings: Sequence[Reading]) -> bool:
    """Of one spot. No data is not good news."""
    colours = {each.health for each in readings} - {None}
    return bool(colours) and Health.RED not in colours


def unanswered(
    readings: Sequence[Reading], metrics: Mapping[str, Metric], answered: Collection[Spot]
) -> Iterator[Reading]:
    """One red reading for each spot. A cause is its workstreams' or else the program's, never both."""
    taken = set(answered)
    for reading in sorted(readings, key=lambda each: each.workstream == PROGRAM):
        cause, place = spot = spot_of(reading, metrics)
        rivals = {spot, (cause, PROGRAM)} if place else {each for each in taken if each[0] == cause}
        if reading.health == Health.RED and not rivals & taken:
            taken.add(spot)
            yield reading
