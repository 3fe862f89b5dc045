"""The hard stops, and the count of each loop of a run. A person's retry starts them all afresh."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from hashlib import sha256

from pydantic import BaseModel

from agents.registers.findings import Finding
from orprogram.llm.types import Lookup


class Loop(BaseModel):
    rounds: int = 0
    since: datetime


class Tally(BaseModel):
    plans: int = 0
    # At the present plan, and what was wrong with the last of them.
    plan_attempts: int = 0
    plan_findings: list[Finding] = []
    stops: int = 0
    failed_outputs: list[str] = []
    tool_failures: dict[str, int] = {}
    loops: dict[str, Loop] = {}

    def is_spent(self, name: str, now: datetime, rounds: int, time: timedelta) -> bool:
        """Count one more round of a loop, and say whether that is beyond either of its limits."""
        loop = self.loops.setdefault(name, Loop(since=now))
        loop.rounds += 1
        return loop.rounds > rounds or now - loop.since >= time

    def repeats(self, about: Iterable[str], output: str) -> bool:
        """Note a failed output, and say whether it has failed before for the same work."""
        seen = sha256(repr([*about, "".join(output.casefold().split())]).encode()).hexdigest()[:16]
        self.failed_outputs.append(seen)
        return self.failed_outputs.count(seen) > 1

    def failing_tool(self, lookups: Iterable[Lookup], most: int) -> Lookup | None:
        """Failures run on from one attempt to the next. Only that tool's own success ends them."""
        for each in lookups:
            # The name is the model's word, and may hold what a database cannot.
            name = ascii(each.tool)[:80]
            self.tool_failures[name] = self.tool_failures.get(name, 0) + 1 if each.failed else 0
            if self.tool_failures[name] >= most:
                return each
        return None
