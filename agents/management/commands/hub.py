from typing import Any

from django.utils.translation import gettext as _

from agents.actions import outside_agents as actions
from agents.actions.claims import release_claim
from agents.api.outside_agents import ClaimSerializer, HubCallSerializer
from agents.queries.claims import claims, live_claims
from agents.queries.outside_agents import find_agent, hub_calls, outside_agents, overlaps_of
from orprogram.programs.command import ProgramCommand, find_numbered, paragraphs, table
from orprogram.programs.models import OutsideAgent
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output

NAME = argument("name", metavar="NAME")
REASON = argument("--reason", required=True, metavar="TEXT")


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


CAPABILITIES = (
    argument("--workstreams", type=_words, metavar="LIST", help="such as hse,operations"),
    argument("--types", type=_words, metavar="LIST", help="deliverable types; with none, any"),
    argument("--confidential", choices=["yes", "no"], help="whether it sees salaries and contract values"),
    argument("--purpose", metavar="TEXT"),
)


def _capabilities(confidential: str | None, **given: Any) -> dict[str, Any]:
    given["sees_confidential"] = confidential and confidential == "yes"
    return {name: value for name, value in given.items() if value is not None}


def _as_json(agent: OutsideAgent) -> dict[str, Any]:
    shown = ("name", "purpose", "state", "workstreams", "types", "sees_confidential", "has_token")
    return {name: getattr(agent, name) for name in shown} | {"overlaps": overlaps_of(agent)}


def _told(agent: OutsideAgent, text: str = "", **more: str) -> Output:
    data = _as_json(agent) | more
    return Output(data, paragraphs(text or f"{agent.name}: {agent.get_state_display()}", data["overlaps"]))


def _with_token(agent: OutsideAgent, token: str) -> Output:
    return _told(agent, f"{token}\n{_('Copy it now. It cannot be shown again.')}", token=token)


class Command(WithVerbs, ProgramCommand):
    help = "Register and stop outside agents, and see the hub's claims and calls."

    @verb("list", "Show the outside agents, and the tasks that are claimed.")
    def display(self) -> Output:
        agents, held = list(map(_as_json, outside_agents(self.program))), live_claims(self.program)
        text = paragraphs(
            table(
                [_("Name"), _("State"), _("Workstreams"), _("Types")],
                (
                    (each["name"], each["state"], ", ".join(each["workstreams"]), ", ".join(each["types"]))
                    for each in agents
                ),
                _("No outside agent is registered."),
            ),
            (f"{each['name']}: {overlap}" for each in agents for overlap in each["overlaps"]),
            table([_("Claim"), _("Task"), _("Holder")], ((each, each.task, each.holder) for each in held)),
        )
        return Output({"agents": agents, "claims": ClaimSerializer(held, many=True).data}, text)

    @verb(
        "register",
        "Register an outside agent, and print its token once.",
        NAME,
        *CAPABILITIES,
        argument("--dry-run", action="store_true", help="only show its overlaps"),
    )
    def register(self, name: str, dry_run: bool, **given: Any) -> Output:
        terms: dict[str, Any] = {"actor": self.actor, "name": name, "workstreams": []} | _capabilities(
            **given
        )
        if dry_run:
            return _told(actions.proposed_agent(self.program, **terms), _("Nothing was saved."))
        return _with_token(*actions.register_agent(self.program, **terms))

    @verb("edit", "Change its capabilities.", NAME, *CAPABILITIES)
    def edit(self, name: str, **given: Any) -> Output:
        agent = find_agent(self.program, name)
        return _told(actions.edit_agent(agent, actor=self.actor, **_capabilities(**given)))

    @verb("token", "Replace its token.", NAME)
    def token(self, name: str) -> Output:
        agent = find_agent(self.program, name)
        return _with_token(agent, actions.replace_agent_token(agent, actor=self.actor))

    @verb("suspend", "Refuse its token for now, and end its claims.", NAME, REASON)
    def suspend(self, name: str, reason: str) -> Output:
        return _told(actions.suspend_agent(find_agent(self.program, name), actor=self.actor, reason=reason))

    @verb("resume", "End its suspension.", NAME)
    def resume(self, name: str) -> Output:
        return _told(actions.resume_agent(find_agent(self.program, name), actor=self.actor))

    @verb("revoke", "Shut it out for good.", NAME, REASON)
    def revoke(self, name: str, reason: str) -> Output:
        return _told(actions.revoke_agent(find_agent(self.program, name), actor=self.actor, reason=reason))

    @verb("release", "Take a claimed task back.", argument("number", metavar="CLAIM"), REASON)
    def release(self, number: str, reason: str) -> Output:
        claim = release_claim(find_numbered(claims(self.program), number), actor=self.actor, reason=reason)
        return Output(ClaimSerializer(claim).data, claim.reason)

    @verb("log", "Show the latest calls.", argument("--last", type=int, default=50, metavar="N"))
    def log(self, last: int) -> Output:
        calls = list(hub_calls(self.program))[: max(last, 0)]
        lines = (
            (
                f"{each.at.astimezone(self.program.zone):%Y-%m-%d %H:%M:%S}",
                *(each.caller, each.tool, each.task and each.task.number, each.outcome, each.times),
            )
            for each in calls
        )
        headers = [_("When"), _("Who"), _("Tool"), _("Task"), _("Outcome"), _("Times")]
        text = table(headers, lines, _("No call has come yet."))
        return Output({"calls": HubCallSerializer(calls, many=True).data}, text)
