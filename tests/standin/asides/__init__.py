"""The requests that surround a draft, such as its plan and its review. They have scripts of their own.

Each module here has `recognises(call)` and a `sound(call)` answer.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules


@cache
def kinds():
    return {each.name: import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)}


def kind_of(call):
    return next((name for name, kind in kinds().items() if kind.recognises(call)), None)
