from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from agents.actions import contract_versions as lifecycle
from agents.actions.amendments import defer_amendment, propose_amendment, report_rule
from agents.api.contracts import AgentContractSerializer, AmendmentSerializer, ContractVersionSerializer
from agents.contracts.clauses import Change, Clause
from agents.contracts.rules import Tier
from agents.models.contracts import Amendment, ContractVersion
from agents.queries import contracts
from orprogram.programs.command import ProgramCommand, find_numbered, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, day, verb
from orprogram.web.command import Output

SPECIALIST = argument("specialist", metavar="SPECIALIST", help="its workstream or its agent's id")
VERSION = argument("edition", type=int, metavar="VERSION")
AMENDMENT = argument("number", metavar="AMENDMENT")
REASON = argument("--reason", required=True)


def _test_of(version: ContractVersion) -> str:
    if not (replay := version.replay):
        return ""
    summary = _(
        "Past answers replayed against version %(against)s: %(answers)s. "
        "Newly rejected: %(newly_rejected)s. Newly passed: %(newly_passed)s."
    )
    lines = (
        [each["attempt"], ", ".join(each["newly_broken"]), ", ".join(each["no_longer_broken"])]
        for each in replay["differences"]
    )
    return paragraphs(
        summary % replay, table([_("Attempt"), _("Newly broken"), _("No longer broken")], lines)
    )


def _shown(version: ContractVersion, *more: str) -> Output:
    heading = f"{version}: {version.get_state_display()}. {version.note}".strip()
    return Output(AgentContractSerializer(version).data, paragraphs(heading, *more))


class Command(WithVerbs, ProgramCommand):
    help = "Show and amend the contract that a specialist works under."

    def _version(self, specialist: str, edition: int) -> ContractVersion:
        return contracts.find_version(self.program, specialist, edition)

    def _amendment(self, amendment: Amendment) -> Output:
        data = AmendmentSerializer(amendment, context={"membership": self.membership}).data
        waits = _("It waits as %(approval)s.") % data if amendment.state == Amendment.State.PROPOSED else ""
        text = paragraphs(
            [f"{amendment.number}: {amendment.get_state_display()}. {amendment.note}".strip(), waits],
            [str(amendment.clause), amendment.reason],
            table([_("Evidence"), _("Task"), _("Words")], (list(each.values()) for each in data["evidence"])),
        )
        return Output(data, text)

    @verb(
        "show",
        "Show the rules in force, or those of one version.",
        SPECIALIST,
        argument("edition", type=int, nargs="?", metavar="VERSION"),
    )
    def display(self, specialist: str, edition: int | None) -> Output:
        published = contracts.in_force(self.program, contracts.specialist_named(self.program, specialist))
        version = published if edition is None else self._version(specialist, edition)
        return _shown(version, version.terms.block, _test_of(version))

    @verb("versions", "List a contract's versions.", SPECIALIST)
    def list_versions(self, specialist: str) -> Output:
        rows = contracts.versions(self.program, contracts.specialist_named(self.program, specialist))
        lines = ([each.version, each.get_state_display(), each.published_by, each.note] for each in rows)
        text = table([_("Version"), _("State"), _("Published by"), _("Note")], lines)
        return Output({"versions": ContractVersionSerializer(rows, many=True).data}, text)

    @verb("amendments", "List the amendments.", argument("--state", choices=Amendment.State.values))
    def list_amendments(self, state: str | None) -> Output:
        rows = contracts.amendments(self.program).filter(**{"state": state} if state else {})
        lines = ([each.number, each.workstream, each.get_state_display(), each.clause] for each in rows)
        text = table([_("Number"), _("Specialist"), _("State"), _("Change")], lines, _("There are none."))
        shown = AmendmentSerializer(rows, many=True, context={"membership": self.membership})
        return Output({"amendments": shown.data}, text)

    @verb("amendment", "Show one amendment, with its evidence.", AMENDMENT)
    def show_amendment(self, number: str) -> Output:
        return self._amendment(find_numbered(contracts.amendments(self.program), number))

    @verb(
        "propose",
        "Propose an amendment.",
        SPECIALIST,
        argument("change", choices=Change.values),
        argument("--rule", default="", help="the rule that it is about, or the amendment to repeal"),
        argument("--text", default="", help="wording, a source, or guidance"),
        argument("--limit", type=int),
        argument("--tier", type=int, choices=Tier.values),
        argument("--type", default="", help="the deliverable type in which it holds"),
        argument("--place", default="", help="a heading or a column of that"),
        REASON,
    )
    def propose(self, specialist: str, reason: str, **clause: Any) -> Output:
        return self._amendment(
            propose_amendment(
                self.program, actor=self.actor, specialist=specialist, clause=Clause(**clause), reason=reason
            )
        )

    @verb(
        "report",
        "Say that a rule is in the way of a task.",
        argument("number", metavar="TASK"),
        argument("rule", metavar="RULE"),
        REASON,
    )
    def report(self, number: str, rule: str, reason: str) -> Output:
        task = find_numbered(self.program.tasks.all(), number)
        if amendment := report_rule(task, actor=self.actor, rule=rule, why=reason):
            return self._amendment(amendment)
        return Output({}, _("It is recorded. The contract already has what it would propose."))

    @verb(
        "defer",
        "Put an amendment off until a day.",
        AMENDMENT,
        argument("--until", type=day, required=True, metavar="DATE"),
        argument("--reason", default=""),
    )
    def defer(self, number: str, until: date, reason: str) -> Output:
        amendment = find_numbered(self.program.amendments.all(), number)
        return self._amendment(defer_amendment(amendment, actor=self.actor, until=until, reason=reason))

    @verb("test", "Replay a draft version on past answers.", SPECIALIST, VERSION)
    def try_out(self, specialist: str, edition: int) -> Output:
        version = lifecycle.try_version(self._version(specialist, edition), actor=self.actor)
        return _shown(version, _test_of(version))

    @verb("publish", "Put a tested version in force.", SPECIALIST, VERSION)
    def publish(self, specialist: str, edition: int) -> Output:
        return _shown(lifecycle.publish_version(self._version(specialist, edition), actor=self.actor))

    @verb("roll-back", "Put a retired version back in force.", SPECIALIST, VERSION, REASON)
    def roll_back(self, specialist: str, edition: int, reason: str) -> Output:
        return _shown(
            lifecycle.roll_back_to(self._version(specialist, edition), actor=self.actor, reason=reason)
        )

    @verb("discard", "Give up a version that is not published.", SPECIALIST, VERSION, REASON)
    def discard(self, specialist: str, edition: int, reason: str) -> Output:
        return _shown(
            lifecycle.discard_version(self._version(specialist, edition), actor=self.actor, reason=reason)
        )
