from django.utils.translation import gettext as _

from agents.actions.owners import match_owner, unmatch_owner
from agents.queries.owners import owners
from agents.queries.snapshot import Snapshot
from orprogram.programs.command import ProgramCommand, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output

NAME = argument("name", metavar="NAME", help="as the registers have it")


class Command(WithVerbs, ProgramCommand):
    help = "Match the owners that the registers name to members."

    @verb(
        "list",
        "Show each owner, with the member whom it means.",
        argument("--unmatched", action="store_true", help="only those that need a member"),
    )
    def listing(self, unmatched: bool) -> Output:
        found = [each for each in owners(Snapshot(self.program)) if each.needs_a_member or not unmatched]
        lines = (
            (each.name, each.total, each.member.username if each.member else each.why_unmatched)
            for each in found
        )
        text = table([_("Owner"), _("Open rows"), _("Member")], lines, _("There are none."))
        return Output({"owners": [each.as_json() for each in found]}, text)

    @verb("match", "Say which member a name means.", NAME, argument("member", metavar="USER"))
    def match(self, name: str, member: str) -> Output:
        row = match_owner(self.program, actor=self.actor, name=name, member=member)
        said = {"name": row.name, "member": member}
        return Output(said, _("“%(name)s” means %(member)s.") % said)

    @verb("forget", "Take that back.", NAME)
    def forget(self, name: str) -> Output:
        unmatch_owner(self.program, actor=self.actor, name=name)
        return Output({"forgotten": name}, _("“%(name)s” no longer means a member.") % {"name": name})
