"""A setting, a date or the scope can free a blocker with no row changed. Only the director may, openly."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from orprogram.errors import Problem, Refused
from orprogram.programs.actions.members import answers_to_a_director
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import record

EASED = "gate.eased"
SHOWN = 10

# Gives what holds a program's gates, each under a stable key and in words. The floor that knows registers it.
Holds = Callable[[Program], Mapping[object, str]]
_sources: list[Holds] = []


def register(source: Holds) -> None:
    _sources.append(source)


def holds(program: Program) -> dict[object, str]:
    fresh = Program.objects.get(pk=program.pk)
    return {key: words for source in _sources for key, words in source(fresh).items()}


def gone(before: Mapping[object, str], after: Mapping[object, str]) -> list[str]:
    return list(dict.fromkeys(words for key, words in before.items() if key not in after))


def may_ease(actor: Actor, program: Program) -> bool:
    return actor.user is not None and not answers_to_a_director(actor, program)


def rule_on(actor: Actor, program: Program, change: str, freed: Sequence[str]) -> None:
    """After a write, within its action. `change` says in words what was changed."""
    if freed and not may_ease(actor, program):
        raise Refused(
            _("This would free what holds a gate, so only the director may do it."),
            problems=[Problem("", words) for words in freed[:SHOWN]],
        )
    if freed:
        record(actor, EASED, program, change=change, freed=freed)


@contextmanager
def easing_needs_the_director(actor: Actor, program: Program, change: str) -> Iterator[None]:
    """Around a write, within its action."""
    before = holds(program)
    yield
    rule_on(actor, program, change, gone(before, holds(program)) if before else [])
