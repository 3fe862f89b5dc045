"""The rules that every contract starts from, and their tiers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any, cast

from django.db.models import IntegerChoices
from django.utils.translation import gettext_lazy as _
from pydantic import ConfigDict
from pydantic.dataclasses import dataclass

from agents.registers.catalogue import register_types
from orprogram.formats.yaml_files import read_yaml

INVENTED, ALARM, CANARY, MARKUP = "INVENTED", "ALARM", "CANARY", "MARKUP"


class Tier(IntegerChoices):
    SAFETY = 0, _("Safety and honesty")
    WORKFLOW = 1, _("Workflow")
    QUALITY = 2, _("Quality")
    POLISH = 3, _("Polish")


# No amendment and no degraded operation reaches any other.
YIELDING = frozenset({Tier.QUALITY, Tier.POLISH})


@dataclass(frozen=True, config=ConfigDict(extra="forbid"))
class ContractRule:
    key: str
    tier: Tier
    text: str
    # The dotted names of the code that enforces it.
    checks: tuple[str, ...] = ()
    # The rule that its findings carry, where that is not `key`.
    finding: str = ""
    # The one workstream that it binds. Empty for all.
    of: str = ""
    # What is proposed when it keeps failing.
    reminder: str = ""
    # These two come from amendments. Guidance is only told to the model: no code checks it.
    guidance: tuple[str, ...] = ()
    relaxed: bool = False

    @property
    def can_yield(self) -> bool:
        return self.tier in YIELDING


def _guardrail_checks(key: str) -> Iterator[str]:
    for register in register_types().values():
        judges = (each.judge for each in register.checks if each.id == key)
        yield from (f"{each.__module__}.{each.__name__}" for each in judges)
        if any(claim.rule == key for claim in register.claims):
            yield "agents.registers.claims.Claim"


@cache
def built_in() -> Mapping[str, ContractRule]:
    path = files("agents.contracts") / "rules.yaml"
    entries = cast(dict[str, dict[str, Any]], read_yaml(path.read_bytes(), str(path)))
    rules = {key: ContractRule(key, Tier(int(each.pop("tier"))), **each) for key, each in entries.items()}
    return {
        key: replace(rule, checks=tuple(dict.fromkeys((*rule.checks, *_guardrail_checks(key)))))
        if key.startswith("G-")
        else rule
        for key, rule in rules.items()
    }
