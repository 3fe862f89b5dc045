"""What lineage needs to know of the floors above. They register their suppliers in `AppConfig.ready()`."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from orprogram.facts.lineage.graph import Ref
from orprogram.programs.models import Program
from orprogram.work.models import Approval, Task


class Version(NamedTuple):
    label: str
    # Two versions with the same content are as good as each other.
    content: str


@dataclass(frozen=True, kw_only=True)
class Source:
    """A fact, register, deliverable or document that something rests on. Every member may read its title."""

    kind: str
    key: str
    title: str
    url: str = ""
    # The one in force. Empty once the source is withdrawn.
    version: str = ""
    versions: Mapping[str, Version]
    # The labels of its versions are salaries or contract values.
    confidential: bool = False
    # Progress moves every week, and outdates nothing.
    outdates: bool = True

    @property
    def ref(self) -> Ref:
        return self.kind, self.key

    def at(self, version: str) -> Version:
        return self.versions.get(version, Version(version, version))

    @property
    def present(self) -> Version:
        return self.at(self.version)


class Mending(models.TextChoices):
    PERSON = "person", _("Its owner revises or confirms it")
    REBUILD = "rebuild", _("It rebuilds itself")
    REGISTER = "register", _("It goes through the gateway again")


@dataclass(frozen=True, kw_only=True)
class Product:
    """An accepted result that is in force."""

    # The submission's number.
    result: str
    title: str
    type: str
    url: str
    # The revision that it was issued as.
    document: str
    # The names under which others rest on it.
    refs: tuple[Ref, ...]
    # Those that it completes. A register can have none, or several.
    tasks: tuple[Task, ...]
    addresses: tuple[str, ...]
    mending: Mending
    author_id: int | None = None
    safety_critical: bool = False
    confidential: bool = False

    @property
    def task(self) -> Task | None:
        return self.tasks[-1] if self.tasks else None

    @property
    def name(self) -> str:
        return f"{self.task.number} {self.title}" if self.task else self.title


class Supplier:
    def sources(self, program: Program, keys: Mapping[str, Collection[str]]) -> Iterable[Source]:
        """At least those of its own kinds that `keys` names, by kind."""
        return ()

    def products(self, program: Program) -> Iterable[Product]:
        return ()

    def under_way(self, program: Program, facts: Collection[str]) -> Iterable[Task]:
        """The tasks that are being done, or await approval, with the present value of any of these."""
        return ()

    def renewed_by(self, approval: Approval) -> Mapping[Ref, str]:
        """The source that would get a new content with this approval, and the content's checksum."""
        return {}


_suppliers: dict[type, Supplier] = {}


def register(supplier: Supplier) -> None:
    _suppliers[type(supplier)] = supplier


def suppliers() -> list[Supplier]:
    return list(_suppliers.values())
