"""What a model may polish. Each kind of draft is registered in `ready()`, by the start of its numbers."""

from abc import ABC, abstractmethod
from typing import Any

from django.utils.translation import gettext as _

from orprogram.errors import NotFound
from orprogram.programs.models import Actor, Program


class Polishable(ABC):
    prefix: str
    fields: tuple[str, ...]

    @abstractmethod
    def find(self, program: Program, actor: Actor, number: str) -> Any:
        """For someone who may work on it. Raises `NotFound` or `Forbidden`."""

    @abstractmethod
    def is_draft(self, draft: Any) -> bool: ...

    @abstractmethod
    def rewrite(self, draft: Any, actor: Actor, texts: dict[str, str]) -> None:
        """As an edit of this actor's, who is then one of its authors."""

    def texts(self, draft: Any) -> dict[str, str]:
        return {name: text for name in self.fields if (text := getattr(draft, name))}


_kinds: dict[str, Polishable] = {}


def register(kind: Polishable) -> None:
    _kinds[kind.prefix] = kind


def kind_of(number: str) -> Polishable:
    if kind := _kinds.get(number.partition("-")[0]):
        return kind
    raise NotFound(_("There is no %(number)s here.") % {"number": number})
