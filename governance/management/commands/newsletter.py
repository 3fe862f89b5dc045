from datetime import date

from django.utils.translation import gettext as _

from communications.actions.readers import subscribe
from communications.management.bulletins import BulletinCommand
from communications.queries.newsletters import FREQUENCIES, newsletters_for
from governance.actions.newsletters import draft_newsletter
from orprogram.programs.verbs import WithVerbs, argument, day, verb
from orprogram.web.command import Output


class Command(WithVerbs, BulletinCommand):
    help = "Draft the newsletter from the records, edit it and send it for approval."

    @verb(
        "generate",
        "Draft the newsletter of the last whole week or month.",
        argument("--period", choices=FREQUENCIES, help="the program's frequency, or else weekly"),
        argument("--on", type=day, metavar="DATE", help="the week or month that holds this day instead"),
    )
    def generate(self, period: str | None, on: date | None) -> Output:
        bulletin, is_new = draft_newsletter(self.program, actor=self.actor, period=period, on=on)
        drafted = _("Drafted. Nothing is sent until it is submitted and approved.")
        return self.shown(bulletin, drafted if is_new else _("That period has its newsletter already."))

    @verb("list", "List the archive.")
    def archive(self) -> Output:
        return self.listed(newsletters_for(self.actor, self.program))

    def _choose(self, *, wanted: bool) -> Output:
        self.require_person()
        subscribe(self.program, actor=self.actor, wanted=wanted)
        return Output(
            {"subscribed": wanted}, _("You are subscribed.") if wanted else _("You are unsubscribed.")
        )

    @verb("unsubscribe", "Stop your own copy.")
    def unsubscribe(self) -> Output:
        return self._choose(wanted=False)

    @verb("subscribe", "Start it again.")
    def subscribe_again(self) -> Output:
        return self._choose(wanted=True)
