"""How a letter from document control leaves. The floor that delivers registers itself here."""

from dataclasses import dataclass
from typing import Protocol

from orprogram.programs.models import Program
from orprogram.work.models import Approval


@dataclass(frozen=True)
class Letter:
    subject: str
    body: str
    is_reminder: bool = False


@dataclass(frozen=True)
class Envelope:
    # Names the occasion, so that the letter goes once.
    key: str
    name: str
    email: str
    # Of this very text, or of the template of a reminder.
    approval: Approval | None
    # The page of what it is about.
    about: str
    personal_link: str = ""


class Carrier(Protocol):
    def send(self, program: Program, letter: Letter, envelope: Envelope) -> None: ...

    def recall(self, program: Program, key: str, reason: str) -> None:
        """Stop what has not yet gone under this key, or under any that continues it with a colon."""


_carriers: list[Carrier] = []


def register(carrier: Carrier) -> None:
    _carriers[:] = [carrier]


def the_carrier() -> Carrier:
    return _carriers[0]
