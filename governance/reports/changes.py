"""What has changed between two readings, the weightiest first."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from django.utils.translation import gettext as _

from governance.models import Outcome
from governance.reports.reading import Headline, Reading
from governance.reports.words import percent
from orprogram.programs.workstreams import Workstream
from orprogram.web.templatetags.ui import day
from orprogram.work.health import Health


def _moved(name: str, old: object, new: object) -> Iterator[str]:
    if old is not None and new is not None and old != new:
        yield _("%(name)s went from %(old)s to %(new)s.") % {"name": name, "old": old, "new": new}


def _share(value: Decimal | None) -> str | None:
    return None if value is None else percent(value)


def _colour(health: Health | None) -> str | None:
    return health.label.lower() if health else None


def _verdicts(old: Headline, new: Headline) -> Iterator[str]:
    yield from _moved(_("The overall status"), _colour(old.health), _colour(new.health))
    for code, gate in new.gates.items():
        if code in old.gates:
            name = _("The date of %(gate)s") % {"gate": code}
            yield from _moved(name, day(old.gates[code].target), day(gate.target))
    if old.gate != new.gate or not (old.recommendation and new.recommendation):
        return
    was, now = (Outcome(each).label.lower() for each in (old.recommendation, new.recommendation))
    yield from _moved(_("The recommendation for %(gate)s") % {"gate": new.gate}, was, now)
    before, after = old.criteria_unmet or [], new.criteria_unmet or []
    for wording, titles in (
        (_("No longer met at %(gate)s: %(names)s."), [each for each in after if each not in before]),
        (_("No longer in the way of %(gate)s: %(names)s."), [each for each in before if each not in after]),
    ):
        if titles:
            yield wording % {"gate": new.gate, "names": ", ".join(titles)}


def _progress(old: Headline, new: Headline) -> Iterator[str]:
    yield from _moved(_("Progress"), _share(old.overall_progress), _share(new.overall_progress))
    if new.gate in old.gates and new.gate:
        name = _("Readiness for %(gate)s") % {"gate": new.gate}
        yield from _moved(name, percent(old.gates[new.gate].readiness), _share(new.gate_readiness))
    if old.gate == new.gate:
        name = _("The chance that %(gate)s meets its date") % {"gate": new.gate}
        yield from _moved(name, _share(old.gate_chance), _share(new.gate_chance))


def _details(old: Headline, new: Headline) -> Iterator[str]:
    for key, each in new.workstreams.items():
        if key in old.workstreams:
            colour = _colour(old.workstreams[key].health)
            yield from _moved(str(Workstream(key).label), colour, _colour(each.health))
    for name, was, now in (("SPI", old.spi, new.spi), ("CPI", old.cpi, new.cpi)):
        if was is not None and now is not None:
            yield from _moved(name, f"{was:.3f}", f"{now:.3f}")
    yield from _moved(_("Overdue tasks"), old.overdue_tasks, new.overdue_tasks)
    yield from _moved(_("Blocked tasks"), old.blocked_tasks, new.blocked_tasks)
    if old.kpi_summary and new.kpi_summary:
        yield from _moved(_("Red KPIs"), old.kpi_summary["red"], new.kpi_summary["red"])
    yield from _moved(_("Overdue RFIs"), old.rfis_overdue, new.rfis_overdue)


def changes(reading: Reading, *, in_detail: bool) -> list[str]:
    """Never empty. In detail, each figure has its own line, and accepted tasks are named too."""
    old, new = reading.before, reading.now

    def news(weight: str) -> list[str]:
        return [each.text for each in reading.news if each.weight == weight]

    def lines(sentences: Iterable[str]) -> list[str]:
        return list(sentences) if in_detail else [" ".join(sentences)]

    accepted = news("accepted")
    counted = [_("Tasks accepted: %(count)d.") % {"count": len(accepted)}] if accepted else []
    told = [
        *lines([*news("gate"), *(_verdicts(old, new) if old else ())]),
        *lines([*(_progress(old, new) if old else ()), *counted]),
        *news("major"),
        *lines(_details(old, new) if old else ()),
        *news("minor"),
        *(accepted if in_detail else ()),
    ]
    return list(filter(None, told)) or [_("No headline figure has moved, and no task was accepted.")]
