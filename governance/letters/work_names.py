"""What to call work in a letter.

A task's title may state its aim, as "All permits secured" does, although only a register is accepted.
So a deliverable goes by its kind.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from agents.deliverables.compiling import compilers
from agents.deliverables.types import deliverable_types
from communications.money import names_money
from orprogram.work.models import Task


@dataclass(frozen=True)
class Work:
    type: str
    title: str

    @classmethod
    def of(cls, task: Task) -> "Work":
        """People write titles, and may put an amount into one."""
        return cls(task.type, task.number if names_money(task.title) else task.title)

    @property
    def form(self) -> str:
        kind = deliverable_types().get(self.type)
        return kind.form if kind else ""

    @property
    def is_record(self) -> bool:
        """It says how things stand, well or badly."""
        return self.form in ("register", "compiled")

    @property
    def name(self) -> str:
        """Only its title tells one general document from another."""
        kind = deliverable_types().get(self.type)
        return self.title if kind is None or kind.general else kind.title

    @property
    def name_alone(self) -> str:
        """Outside a list of registers, "Permits" would read as the permits themselves."""
        is_unclear = self.form == "register" and "register" not in self.name.lower()
        return _("%(name)s (register)") % {"name": self.name} if is_unclear else self.name


def _names(works: Iterable[Work]) -> list[str]:
    counted = Counter(each.name for each in works)
    return [name if count == 1 else f"{name} ({count})" for name, count in counted.items()]


def without_doubles(works: Iterable[Work]) -> list[Work]:
    """A register is left out beside the report that was compiled from it."""
    works = list(works)
    reported = {compilers()[each.type].registers[0] for each in works if each.form == "compiled"}
    return [each for each in works if each.type not in reported]


def accepted_lines(works: Iterable[Work]) -> Iterator[str]:
    """A line for the reports, one for the registers, and then one for each of the rest."""
    works = without_doubles(works)
    if reports := _names(each for each in works if each.form == "compiled"):
        yield _("Reports on how things stand, which may show open work: %(names)s.") % {
            "names": ", ".join(reports)
        }
    if registers := _names(each for each in works if each.form == "register"):
        yield _("Registers, which may list open work: %(names)s.") % {"names": ", ".join(registers)}
    yield from _names(each for each in works if not each.is_record)
