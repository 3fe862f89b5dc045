"""Three of each kind of record, for the tests that visit every path of the API."""

from importlib import import_module
from pkgutil import iter_modules


def furnish_governance(team, payroll):
    """Gives a name for each kind. What quotes the `payroll` is confidential."""
    names = {}
    for each in iter_modules(__path__):
        names |= import_module(f"{__name__}.{each.name}").furnish(team, payroll)
    return names
