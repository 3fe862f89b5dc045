"""Which rows of a register bear on a gate criterion or an alarm, and which of them a new version frees."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from agents.readiness.criteria import CRITERIA, criterion_of_alarm
from agents.readiness.judging import Blocker, Horizon, Outcome, Requirement, Scope, Share
from agents.registers.catalogue import register_type
from agents.registers.checking import check_table
from agents.registers.context import Context, With
from agents.registers.findings import Finding
from agents.registers.table import Table


@dataclass(frozen=True)
class Stake:
    """A row of the edited register that holds something, or whose edit helps to lift it."""

    key: str
    freed: bool


@dataclass(frozen=True)
class Hold:
    """Something that the accepted registers hold."""

    name: str
    stakes: Sequence[Stake]
    # The blockers that the new version frees, in whichever register.
    freed: Sequence[Blocker] = ()
    alarm: bool = False


def alarms(table: Table[Any], context: Context) -> list[Finding]:
    # The largest registers raise none, and are spared another check.
    if not any(criterion_of_alarm(table.type, rule) for rule in register_type(table.type).rules):
        return []
    return check_table(table, replace(context, registers={})).alarms


def alarm_name(rule: str) -> str:
    return _("Alarm %(rule)s") % {"rule": rule}


class Revision:
    """A new version of a register, beside the accepted one."""

    def __init__(self, new: Table[Any], context: Context) -> None:
        self.new = new
        self.old = context.registers[new.type]
        self.context = context

    def holds(self, horizons: Sequence[Horizon], raised: set[tuple[str, str]]) -> Iterator[Hold]:
        """`raised` has the rule and key of each alarm of the new version."""
        for criterion in CRITERIA:
            for requirement in criterion.requirements:
                if self.new.type in requirement.registers and requirement.can_be_judged(self.context):
                    for horizon in horizons:
                        yield self._hold(str(criterion.title), requirement, horizon)
        for alarm in alarms(self.old, self.context):
            name = alarm_name(alarm.rule)
            if alarm.key:
                yield Hold(name, [Stake(alarm.key, (alarm.rule, alarm.key) not in raised)], alarm=True)
            elif criterion_held := criterion_of_alarm(self.new.type, alarm.rule):
                # An alarm on a total rests on every row, whenever it is needed.
                yield from (self._hold(name, each, None) for each in criterion_held.requirements)

    def _hold(self, name: str, requirement: Requirement, horizon: Horizon | None) -> Hold:
        before = requirement.judge(Scope(self.context, horizon))
        if not before.blockers:
            return Hold(name, ())
        registers = With(self.context.registers, self.new)
        after = requirement.judge(Scope(replace(self.context, registers=registers), horizon))
        remaining = {blocker.key for blocker in after.blockers}
        freed = [blocker for blocker in before.blockers if blocker.key not in remaining]
        if requirement.registers[0] != self.new.type:
            stakes = list(self._joined(requirement, before, remaining))
        elif before.shares:
            stakes = [stake for share in before.shares for stake in _in_share(share, after)]
        else:
            stakes = [Stake(blocker.key, blocker.key not in remaining) for blocker in before.blockers]
        return Hold(name, stakes, freed)

    def _joined(self, requirement: Requirement, before: Outcome, remaining: set[str]) -> Iterator[Stake]:
        """The rows of the edited register that are about a blocker in another."""
        other = requirement.registers[0]
        rows, about = self.context.registers[other].by_key, requirement.joins[self.new.type]
        subjects = {each.key: requirement.joins[other](rows[each.key]) for each in before.blockers}
        blocked = set(subjects.values()) - {None}
        freed = {subject for key, subject in subjects.items() if subject and key not in remaining}
        bearing = {row.key for row in self.old if about(row) in blocked}
        yield from (Stake(key, False) for key in bearing)
        for row in self.new:
            if about(row) in freed and row.key not in bearing:
                # The first row that fills a gap is the one that clears it.
                freed.discard(about(row) or "")
                yield Stake(row.key, True)


def _in_share(before: Share, outcome: Outcome) -> Iterator[Stake]:
    if before.met and before.need:
        return
    gone = Share(before.register, before.limit, {}, before.name)
    after = next((share for share in outcome.shares if share.name == before.name), gone)
    blocking = {blocker.key for blocker in outcome.blockers}
    # A total that blocks as a whole has no row that can stop blocking by itself.
    whole = "" in blocking
    lifted = after.met and not whole
    for key in before.parts.keys() | after.parts.keys():
        gains = after.pull(key) > before.pull(key)
        # A row that never fell short still helps, by diluting those that do or by being asked for less.
        lifts = gains and lifted
        if lifts or before.short(key) or (gains and after.need_of(key) < before.need_of(key)):
            yield Stake(key, lifts or not (whole or after.short(key)))
