"""One version of one specialist's contract: what the model is told, and what is made of its answer."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from agents.contracts.checks import CHECKS, clause_findings
from agents.contracts.clauses import Change, Clause
from agents.contracts.rules import ContractRule, Tier, built_in
from agents.deliverables.types import DeliverableType
from agents.registers.findings import Finding

PREAMBLE = (
    "Code checks each rule. Breaking one of tier 0 is reported to a person at once. If a rule keeps you from "
    "doing good work, obey it, and say so under `rule_in_the_way` where your answer has that field. "
    "A person decides, and the rule holds until then."
)


def key_of(finding: Finding) -> str:
    """Of the contract's rule that it breaks."""
    return finding.term or finding.rule


def _added(clause: Clause) -> ContractRule:
    check = CHECKS[clause.change]
    tier = clause.tier or Tier.QUALITY
    return ContractRule(clause.key, tier, str(clause), (f"{check.__module__}.{check.__name__}",))


@dataclass(frozen=True)
class Terms:
    workstream: str = ""
    version: int = 1
    clauses: tuple[Clause, ...] = ()
    # By degraded operation.
    suspended: frozenset[int] = frozenset()

    @cached_property
    def rules(self) -> Mapping[str, ContractRule]:
        """By key, the gravest first."""
        rules = {key: rule for key, rule in built_in().items() if rule.of in ("", self.workstream)}
        for clause in self.clauses:
            about = rules.get(clause.rule)
            if clause.change in CHECKS:
                rules[clause.key] = _added(clause)
            elif about and clause.is_guidance:
                said = (
                    f"{_('For example:')} {clause.text}" if clause.change == Change.EXAMPLE else clause.text
                )
                rules[about.key] = replace(about, guidance=(*about.guidance, said))
            elif about and about.can_yield and clause.change == Change.RELAX:
                rules[about.key] = replace(about, relaxed=True)
        return dict(sorted(rules.items(), key=lambda each: each[1].tier))

    @property
    def listed(self) -> list[ContractRule]:
        return list(self.rules.values())

    @property
    def tiers(self) -> list[tuple[Tier, list[ContractRule]]]:
        return [(tier, [each for each in self.listed if each.tier == tier]) for tier in Tier]

    def _lines(self) -> Iterator[str]:
        yield f"# Your contract, version {self.version}\n\n{PREAMBLE}"
        for tier, rules in self.tiers:
            yield f"\nTier {tier.value}, {tier.label.lower()}:"
            for rule in rules:
                yield f"- {rule.key}: {rule.text}" + " (A warning only.)" * rule.relaxed
                yield from (f"  {each}" for each in rule.guidance)

    @property
    def block(self) -> str:
        """For a prompt. A suspension is left out: the model should still try, and the prefix stay cached."""
        with translation.override("en"):
            return "\n".join(replace(self)._lines())

    def _weighed(self, finding: Finding) -> Finding:
        rule = self.rules.get(key_of(finding))
        if finding.kind != "defect" or rule is None or not rule.can_yield:
            return finding
        if rule.relaxed:
            why = _("Let through: version %(version)s of the contract relaxes this rule.")
        elif rule.tier in self.suspended:
            why = _("Let through: tier %(tier)s is suspended in degraded operation.")
        else:
            return finding
        why %= {"version": self.version, "tier": rule.tier.value}
        return replace(finding, kind="warning", message=f"{finding.message} {why}")

    def judge(
        self, kind: DeliverableType, answer: Mapping[str, Any], found: Iterable[Finding]
    ) -> list[Finding]:
        """What the built-in checks `found` and what the added rules find, each with its due weight."""
        added = (each for clause in self.clauses for each in clause_findings(clause, kind, answer))
        return [self._weighed(each) for each in (*found, *added)]

    def let_through(self, findings: Iterable[Finding]) -> list[Finding]:
        """A rule that can yield gives a warning only where it has."""
        yielding = {key for key, rule in self.rules.items() if rule.can_yield}
        return [each for each in findings if each.kind == "warning" and key_of(each) in yielding]

    def breaches(self, findings: Iterable[Finding]) -> dict[str, Finding]:
        """The first finding under each rule of tier 0."""
        gravest = {key for key, rule in self.rules.items() if rule.tier == Tier.SAFETY}
        defects = [each for each in findings if each.kind == "defect" and key_of(each) in gravest]
        return {key_of(each): each for each in reversed(defects)}
