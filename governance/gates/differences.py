"""How two reviews differ, or a review and where the program stands now."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.gates.figures import shown
from governance.gates.parts import Part, Provenance, Source
from governance.gates.position import FactLine, GateDate, RegisterLine, WorkLine
from governance.gates.review import AlarmLine, CriterionResult, Review
from governance.gates.trails import result_of
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Task

T = TypeVar("T")


class Kind(models.TextChoices):
    SCOPE = "scope", _("Scope")
    FACT = "fact", _("Facts")
    DELIVERABLE = "deliverable", _("Deliverables and tasks")
    REGISTER = "register", _("Registers")
    DOCUMENT = "document", _("Other documents")
    DATE = "date", _("Gate dates")
    CRITERION = "criterion", _("Criteria")
    ALARM = "alarm", _("Alarms")
    WAIVER = "waiver", _("Waivers")
    SETTING = "setting", _("Settings")


class Change(models.TextChoices):
    ADDED = "added", _("Added")
    REMOVED = "removed", _("Removed")
    MOVED = "moved", _("Moved")
    CHANGED = "changed", _("Changed")
    ACCEPTED = "accepted", _("Accepted")
    REAPPROVED = "re-approved", _("Re-approved")
    STALE = "stale", _("Stale")
    CONFIRMED = "confirmed", _("Still holds")
    EXPIRED = "expired", _("Expired")


class Difference(Part):
    kind: Kind
    change: Change
    # A task's number, a fact's key, a register's type and so on.
    key: str
    label: str
    url: str = ""
    before: str = ""
    after: str = ""
    # Of what it is afterwards.
    provenance: Provenance | None = None


def by_kind(found: Sequence[Difference]) -> list[tuple[Kind, list[Difference]]]:
    return [(kind, own) for kind in Kind if (own := [each for each in found if each.kind == kind])]


def _paired(old: Mapping[str, T], new: Mapping[str, T]) -> Iterator[tuple[str, T | None, T | None, T]]:
    """Each key, with what it is on either side and on the later side that has it."""
    for key, latest in {**old, **new}.items():
        yield key, old.get(key), new.get(key), latest


def _plainly(
    kind: Kind,
    old: Mapping[str, T],
    new: Mapping[str, T],
    *,
    changed: Change,
    state: Callable[[T], str],
    about: Callable[[str, T], Source],
) -> Iterator[Difference]:
    """For things that are either there or not, and whose state is one text."""
    for key, first, second, latest in _paired(old, new):
        before, after = (state(each) if each else "" for each in (first, second))
        if first is None or second is None or before != after:
            source = about(key, latest)
            yield Difference(
                kind=kind,
                change=Change.ADDED if first is None else Change.REMOVED if second is None else changed,
                key=key,
                label=source.label,
                url=source.url,
                before=before,
                after=after,
                provenance=source.provenance if second else None,
            )


def scope(old: Sequence[str], new: Sequence[str]) -> Iterator[Difference]:
    return _plainly(
        Kind.SCOPE,
        *({each: each for each in side} for side in (old, new)),
        changed=Change.CHANGED,
        state=lambda _each: gettext("In scope"),
        about=lambda _key, each: Source(label=str(Workstream(each).label), url=""),
    )


def facts(old: Mapping[str, FactLine], new: Mapping[str, FactLine]) -> Iterator[Difference]:
    def about(key: str, fact: FactLine) -> Source:
        return Source(label=fact.label, url=fact.url, provenance=fact.provenance)

    return _plainly(Kind.FACT, old, new, changed=Change.CHANGED, state=shown, about=about)


def registers(old: Mapping[str, RegisterLine], new: Mapping[str, RegisterLine]) -> Iterator[Difference]:
    return _plainly(
        Kind.REGISTER,
        old,
        new,
        changed=Change.REAPPROVED,
        state=lambda each: f"v{each.version} ({each.revision.label})",
        about=lambda _type, each: each.revision.model_copy(update={"label": each.title}),
    )


def documents(old: Mapping[str, Source], new: Mapping[str, Source]) -> Iterator[Difference]:
    """Each document's revision, whose number is its `version`, by the document's number."""
    return _plainly(
        Kind.DOCUMENT,
        old,
        new,
        changed=Change.REAPPROVED,
        state=lambda each: each.version,
        about=lambda _number, each: each,
    )


def dates(old: Mapping[str, GateDate], new: Mapping[str, GateDate]) -> Iterator[Difference]:
    def about(code: str, planned: GateDate) -> Source:
        return Source(
            label=gettext("The date of %(gate)s") % {"gate": code}, url="", provenance=planned.provenance
        )

    return _plainly(Kind.DATE, old, new, changed=Change.MOVED, state=lambda each: str(each.day), about=about)


def _place(task: WorkLine) -> str:
    words = {"gate": task.gate, "day": task.due}
    return (gettext("%(gate)s, due %(day)s") if task.gate else gettext("Due %(day)s")) % words


def _task_changes(old: WorkLine | None, new: WorkLine | None) -> Iterator[tuple[Change, str, str]]:
    if old is None or new is None:
        if new:
            yield Change.ADDED, "", _place(new)
        elif old:
            yield Change.REMOVED, _place(old), ""
    elif _place(old) != _place(new):
        yield Change.MOVED, _place(old), _place(new)
    if new is None:
        return
    was = old.revision if old else ""
    if new.revision and new.revision != was:
        yield Change.REAPPROVED if was else Change.ACCEPTED, was, new.revision
    if new.stale and not (old and old.stale):
        yield Change.STALE, "", new.revision
    elif old and not new.stale and new.revision == was and (old.stale or new.confirmed != old.confirmed):
        yield Change.CONFIRMED, "", new.revision


def tasks(old: Mapping[str, WorkLine], new: Mapping[str, WorkLine]) -> Iterator[Difference]:
    """A task that is cancelled is no longer in the plan."""
    planned = (
        {key: task for key, task in side.items() if task.status != Task.Status.CANCELLED}
        for side in (old, new)
    )
    for number, first, second, task in _paired(*planned):
        for change, before, after in _task_changes(first, second):
            label = f"{number} {task.title}"
            yield Difference(
                kind=Kind.DELIVERABLE,
                change=change,
                key=number,
                label=label,
                url=task.url,
                before=before,
                after=after,
                provenance=task.confirmed if change == Change.CONFIRMED else None,
            )


def settings(old: Review, new: Review) -> Iterator[Difference]:
    defaults = {title: default for side in (old, new) for title, _value, default in side.changed_settings}
    return _plainly(
        Kind.SETTING,
        *(
            defaults | {title: value for title, value, _default in side.changed_settings}
            for side in (old, new)
        ),
        changed=Change.CHANGED,
        state=str,
        about=lambda title, _value: Source(label=title, url="", provenance=new.position.settings.get(title)),
    )


def verdicts(old: Review, new: Review) -> Iterator[Difference]:
    """Criteria, alarms and waivers."""

    def standing(each: CriterionResult) -> str:
        mandatory = f" {gettext('(mandatory)')}" if each.mandatory else ""
        return f"{result_of(each)}{mandatory}: {each.evidence}"

    def alarm(_key: str, each: AlarmLine) -> Source:
        label = ": ".join(filter(None, [each.register_title, each.label]))
        return Source(label=label, url=each.url, provenance=each.provenance)

    sides = (old, new)
    yield from _plainly(
        Kind.CRITERION,
        *({each.name: each for each in side.criteria} for side in sides),
        changed=Change.CHANGED,
        state=standing,
        about=lambda _name, each: Source(label=each.title, url=""),
    )
    yield from _plainly(
        Kind.ALARM,
        *({f"{a.register_type}:{a.finding['rule']}:{a.key}": a for a in side.alarms} for side in sides),
        changed=Change.CHANGED,
        state=lambda each: each.finding["message"],
        about=alarm,
    )
    yield from _plainly(
        Kind.WAIVER,
        *({each.number: each for each in side.waivers} for side in sides),
        changed=Change.CHANGED,
        state=lambda each: "; ".join(each.rows),
        about=lambda number, each: Source(
            label=f"{number} {each.criterion}", url=each.url, provenance=each.provenance
        ),
    )
