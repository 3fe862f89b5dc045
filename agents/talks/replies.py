"""Reading a turn from a lead's reply in the inbox. Only a reply that leaves no doubt is one."""

import re

from agents.talks.rules import About, Move, Said, Table, Terms
from orprogram.programs.workstreams import Workstream

_ACCEPT = re.compile(r"(?:(?:I|we) )?(?:accept(?:ed)?|agreed?)[.!]?", re.IGNORECASE)
_OTHER = re.compile(r"(propose|counter|give up) ?:\s*(.+)", re.IGNORECASE | re.DOTALL)
_DAYS = re.compile(r"([0-9]{1,6})(?: working)? days?\.?", re.IGNORECASE)


def _terms(table: Table, text: str) -> Terms:
    """A duration or an owner stands alone on the first line."""
    first, _newline, rest = (each.strip() for each in text.partition("\n"))
    if table.about == About.DURATION and (days := _DAYS.fullmatch(first)):
        return Terms(rest, duration_days=int(days[1]))
    if table.about == About.OWNER and (owner := Workstream.named(first.rstrip(".").replace(" ", "_"))):
        return Terms(rest, owner=owner.value)
    return Terms(text)


def read_turn(table: Table, text: str) -> Said | None:
    if _ACCEPT.fullmatch(text.strip()):
        return Said(Move.ACCEPT, terms_hash=table.offer.hash if table.offer else "")
    if (found := _OTHER.fullmatch(text.strip())) is None:
        return None
    if found[1].casefold() == "give up":
        return Said(Move.GIVE_UP, reason=found[2])
    return Said(Move.COUNTER if table.offer else Move.PROPOSE, _terms(table, found[2]))
