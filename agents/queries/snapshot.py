"""A program's facts, registers and FM table at one moment, as the pure rules want them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from django.core.cache import cache
from django.utils.translation import get_language

from agents.models import Register
from agents.readiness.criteria import CRITERIA, Horizon
from agents.readiness.freeing import areas_held
from agents.registers.aliases import ALIAS_FIELDS, Alias, Aliases, by_words
from agents.registers.catalogue import register_type
from agents.registers.checking import check_table
from agents.registers.context import Context
from agents.registers.failure_modes import FailureMode, FailureModes
from agents.registers.findings import Finding
from agents.registers.reading import Reading
from agents.registers.table import Table
from agents.specialists.asset_management.mapping import with_aliases
from orprogram.facts.models import Fact, Reliance
from orprogram.facts.queries import facts
from orprogram.ledger import files
from orprogram.ledger.chain import digest
from orprogram.programs.models import Program
from orprogram.work.models import Task

Basis = dict[str, dict[str, str]]

# The gates that are judged from the registers.
REGISTER_GATES = ("G3", "G4")
START_UP_GATE = "G3"


@lru_cache(maxsize=64)
def stored_table(type: str, sha256: str) -> Table[Any]:
    return register_type(type).load(files.read(sha256))


class _Tables(Mapping[str, Table[Any]]):
    """Loads a register's rows only when a rule asks for them."""

    def __init__(self, checksums: dict[str, str]) -> None:
        self.checksums = checksums

    def __getitem__(self, type: str) -> Table[Any]:
        return stored_table(type, self.checksums[type])

    def __contains__(self, type: object) -> bool:
        return type in self.checksums

    def __iter__(self) -> Iterator[str]:
        return iter(self.checksums)

    def __len__(self) -> int:
        return len(self.checksums)


class Snapshot:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.today = program.today()
        self.policy = program.policy
        self.facts: dict[str, Fact] = {fact.key: fact for fact in facts(program) if fact.current}
        registers = program.registers.select_related("current")
        self.registers: dict[str, Register] = {register.type: register for register in registers}
        self.checksums = {key: each.current.rows_id for key, each in self.registers.items() if each.current}

    @cached_property
    def _failure_modes(self) -> list[tuple[str, str, str, str]]:
        return list(self.program.failure_modes.values_list("code", "mechanism", "cause", "iso_14224"))

    @cached_property
    def _aliases(self) -> list[tuple[str, ...]]:
        return list(self.program.aliases.values_list(*ALIAS_FIELDS))

    @cached_property
    def aliases(self) -> Aliases:
        return by_words(Alias(*each) for each in self._aliases)

    @cached_property
    def context(self) -> Context:
        return Context(
            today=self.today,
            policy=self.policy,
            facts={key: value for key, fact in self.facts.items() if (value := fact.value) is not None},
            failure_modes=FailureModes(FailureMode(*mode) for mode in self._failure_modes),
            registers=_Tables(self.checksums),
        )

    def with_aliases(self, reading: Reading) -> Reading:
        """What was read, as the gateway will check and store it."""
        return with_aliases(reading, self.aliases, self.context.failure_modes)

    def context_with(self, type: str, sha256: str) -> Context:
        """As it would be with these rows accepted."""
        return replace(self.context, registers=_Tables(self.checksums | {type: sha256}))

    def new_blockers(self, type: str, sha256: str) -> set[tuple[str, str]]:
        """The rows that would hold a gate or an area with these rows accepted, and do not now."""

        def blockers(context: Context) -> set[tuple[str, str]]:
            criteria = [each for each in CRITERIA if type in each.registers]
            assessments = (each.assess(context, horizon) for each in criteria for horizon in self.horizons)
            held = {blocker.ref for each in assessments for blocker in each.blockers}
            return held | areas_held(context, self.start_up, type)

        return blockers(self.context_with(type, sha256)) - blockers(self.context)

    @cached_property
    def horizons(self) -> list[Horizon]:
        ahead = self.program.gates.filter(code__in=REGISTER_GATES, passed_on=None)
        return [Horizon(gate.code, gate.target_date) for gate in ahead]

    @cached_property
    def start_up(self) -> Horizon:
        """An area is judged as G3 would be, also once that gate is passed."""
        day = self.program.gates.filter(code=START_UP_GATE).values_list("target_date", flat=True).first()
        return Horizon(START_UP_GATE, day or self.today)

    def _digest(self, *more: object) -> str:
        values = {key: fact.current.text for key, fact in self.facts.items() if fact.current}
        return digest([self.today, self.program.settings, values, *more])

    @cached_property
    def fingerprint(self) -> str:
        """The same for two snapshots in which any register would be judged alike."""
        return self._digest(self.checksums, self._failure_modes, self._aliases)

    def alarm_inputs(self, type: str) -> str:
        return self._digest(type, self.checksums.get(type))

    def alarms(self, type: str) -> list[Finding]:
        """What the accepted version reports today."""
        if type not in self.checksums:
            return []

        def evaluate() -> list[Finding]:
            return check_table(self.context.registers[type], self.context).alarms

        return cache.get_or_set(f"alarms:{get_language()}:{self.alarm_inputs(type)}", evaluate, 3600) or []

    def basis(
        self, *, facts: Iterable[str] = (), registers: Iterable[str] = (), deliverables: Iterable[Task] = ()
    ) -> Basis:
        """The present version of each of these. A fact with no value yet is at version 0."""
        versions = {key: self.registers[key].current for key in registers if key in self.checksums}
        return {
            Reliance.Kind.FACT.value: {key: str(self.fact_version(key)) for key in sorted(set(facts))},
            Reliance.Kind.REGISTER.value: {key: str(each.number) for key, each in versions.items() if each},
            Reliance.Kind.DELIVERABLE.value: {
                task.number: task.result for task in deliverables if task.result
            },
        }

    def fact_version(self, key: str) -> int:
        return self.facts[key].version if key in self.facts else 0
