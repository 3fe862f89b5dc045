"""Trying a slip or a gain on a copy of the network."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from django.utils.translation import gettext as _

from governance.forecast.network import Item, Network
from governance.forecast.outlook import Outlook
from governance.forecast.results import Slip, WhatIf
from orprogram.errors import Problem, Unreadable

FIELD = "what_if"
MOST_DAYS = 3650
MOST_CHANGES = 20
_SHOWN = 10


def read_change(text: str) -> tuple[str, int]:
    """`KEY=+30`. In a query string the plus arrives as a space."""
    name, _equals, days = text.rpartition("=")
    if not name.strip() or not re.fullmatch(r"[+-]?[0-9]{1,9}", days.strip()):
        message = _("Write a what-if as KEY=+30 for a slip or KEY=-5 for a gain, not “%(text)s”.")
        raise Unreadable(message % {"text": text[:200]}, field=FIELD)
    return name.strip(), int(days)


def find_item(network: Network, name: str) -> Item:
    """By its ref, by its key, or by a part of its title that only one has."""
    wanted, items = name.casefold(), network.items.values()
    found = (
        [each for each in items if each.ref.casefold() == wanted]
        or [each for each in items if each.key.casefold() == wanted]
        or [each for each in items if wanted in each.title.casefold()]
    )
    if len(found) == 1:
        return found[0]
    words = {"name": name[:200], "count": len(found)}
    if found:
        message = _("“%(name)s” fits %(count)d items. Give one of their keys.") % words
        raise Unreadable(message, field=FIELD, problems=[Problem(e.ref, e.title) for e in found[:_SHOWN]])
    message = _(
        "The forecast has no “%(name)s”. It holds the open tasks, and the permits and critical spares "
        "that a gate still waits for."
    )
    raise Unreadable(message % words, field=FIELD)


def _working_days(network: Network, item: Item, days: int) -> int:
    """A task's duration is in working days. An authority or a vendor slips in calendar days."""
    if item.expected is None:
        return days
    moved = date.fromordinal(min(item.expected.toordinal() + days, date.max.toordinal()))
    return network.days.until(moved) - network.days.until(item.expected)


def try_changes(base: Outlook, asked: Sequence[tuple[str, int]]) -> WhatIf:
    network = base.network
    if len(asked) > MOST_CHANGES:
        raise Unreadable(_("Try at most %(most)d changes at once.") % {"most": MOST_CHANGES}, field=FIELD)
    changes, slips = [], {}
    for name, days in asked:
        item = find_item(network, name)
        words = {"item": item.title, "most": MOST_DAYS}
        if item.ref in slips:
            raise Unreadable(_("%(item)s is named twice.") % words, field=FIELD)
        if abs(days) > MOST_DAYS:
            raise Unreadable(_("%(item)s can move by at most %(most)d days.") % words, field=FIELD)
        slips[item.ref] = _working_days(network, item, days)
        unit = "calendar_days" if item.expected else "working_days"
        changes.append(Slip(kind=item.kind, key=item.key, title=item.title, days=days, unit=unit))
    nodes = [replace(node, days=node.days + slips.get(node.ref, 0)) for node in network.nodes]
    return WhatIf(changes=tuple(changes), gates=Outlook(replace(network, nodes=nodes)).forecast.gates)
