"""Each task of a gate as the tracker shows it: its colour, and what puts it at risk."""

from collections.abc import Iterable, Iterator
from datetime import date

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.gates.parts import Part, Source
from orprogram.formats.reports.model import Tone
from orprogram.programs.workstreams import Workstream


class Colour(models.TextChoices):
    GREEN = "green", _("Green")
    AMBER = "amber", _("Amber")
    RED = "red", _("Red")
    PENDING = "pending", _("Pending")

    @property
    def tone(self) -> Tone:
        tones: dict[str, Tone] = {"green": "good", "amber": "warn", "red": "bad"}
        return tones.get(self.value, "neutral")


class Tracked(Part):
    number: str
    title: str
    url: str
    workstream: str
    # Its own workstream, or those whose contributions it joins.
    contributors: tuple[str, ...]
    owner: str
    gate_deliverable: bool
    status: str
    progress: int
    colour: Colour
    # None where no check against the FM table has been run.
    fm_check: bool | None
    due: date
    expected_finish: date | None
    risks: tuple[str, ...] = ()
    watch: str = ""
    # The open RFIs on it, or on what it waits for.
    rfis: tuple[Source, ...] = ()

    @property
    def at_risk(self) -> bool:
        return self.colour != Colour.GREEN and bool(self.risks or self.watch)

    @property
    def contributor_names(self) -> str:
        return ", ".join(str(Workstream(each).label) for each in self.contributors)

    @property
    def risk(self) -> str:
        return " ".join(self.risks)

    @property
    def fm_result(self) -> str:
        return {True: gettext("Pass"), False: gettext("Fail"), None: ""}[self.fm_check]


class AtRisk(Part):
    """A task, or a criterion that is not met."""

    key: str
    label: str
    url: str
    workstream: str
    why: str
    owner: str
    mitigation: str


def colour_of(*, done: bool, waiting: bool, in_trouble: bool) -> Colour:
    """`waiting` is for its inputs, its start or its approval."""
    if done:
        return Colour.GREEN
    if in_trouble:
        return Colour.RED
    return Colour.PENDING if waiting else Colour.AMBER


def _as_item(task: Tracked) -> AtRisk:
    return AtRisk(
        key=task.number,
        label=f"{task.number} {task.title}",
        url=task.url,
        workstream=task.workstream,
        why=task.risk or gettext("It is a watch item."),
        owner=task.owner,
        mitigation="\n".join(filter(None, [task.watch, *(rfi.label for rfi in task.rfis)])),
    )


class Tracker(Part):
    tasks: tuple[Tracked, ...] = ()
    # Those that are not met, other than the one that asks for the deliverables.
    criteria: tuple[AtRisk, ...] = ()

    @property
    def deliverables(self) -> list[Tracked]:
        return [each for each in self.tasks if each.gate_deliverable]

    @property
    def supporting(self) -> list[Tracked]:
        return [each for each in self.tasks if not each.gate_deliverable]

    @property
    def counts(self) -> dict[Colour, int]:
        return counts_of(self.deliverables)

    @property
    def in_words(self) -> str:
        return in_words(self.deliverables)

    @property
    def at_risk(self) -> list[AtRisk]:
        tasks = (each for each in (*self.deliverables, *self.supporting) if each.at_risk)
        return [*map(_as_item, tasks), *self.criteria]

    def owed_by(self, workstream: str) -> Iterator[Tracked]:
        return (each for each in self.tasks if each.workstream == workstream and each.colour != Colour.GREEN)

    def as_json(self, gate: str) -> dict[str, object]:
        def line(task: Tracked) -> dict[str, object]:
            rfis = [{"label": each.label, "url": each.url} for each in task.rfis]
            return task.model_dump(mode="json") | {"at_risk": task.at_risk, "rfis": rfis}

        return {
            "gate": gate,
            "counts": {colour.value: count for colour, count in self.counts.items()},
            "deliverables": [line(each) for each in self.deliverables],
            "supporting": [line(each) for each in self.supporting],
            "at_risk": [each.model_dump() for each in self.at_risk],
        }


def counts_of(tasks: Iterable[Tracked]) -> dict[Colour, int]:
    colours = [each.colour for each in tasks]
    return {colour: colours.count(colour) for colour in Colour}


def in_words(tasks: Iterable[Tracked]) -> str:
    """Such as "4 green, 2 amber, 1 pending"."""
    said = [f"{count} {colour.label.lower()}" for colour, count in counts_of(tasks).items() if count]
    return ", ".join(said) or gettext("none")
