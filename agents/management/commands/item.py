from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from agents.actions.items import take_step, what_was_done
from agents.items.kinds import ITEM_KINDS, State
from agents.items.steps import Act
from agents.queries.item_filters import Selection, Whose
from agents.queries.item_rights import Rights
from agents.queries.items import Items
from agents.queries.snapshot import Snapshot
from documents.management.uploads import upload_of
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output

TYPE = argument("type", choices=list(ITEM_KINDS))
SOME = (TYPE, argument("numbers", nargs="+", metavar="NUMBER"), argument("--note", default=""))
EVIDENCE = argument("--evidence", type=Path, metavar="FILE", help="a photo or a document")


class Command(WithVerbs, ProgramCommand):
    help = "Close and verify punch and checklist items."

    def _items(self, type: str) -> Items:
        return Items(Snapshot(self.program), type)

    def _take(
        self, act: Act, type: str, numbers: list[str], note: str, evidence: Path | None = None
    ) -> Output:
        self.require_person()
        register, proof = self._items(type).register, upload_of(evidence) if evidence else None
        steps = take_step(register, act, numbers, actor=self.actor, note=note, evidence=proof)
        return Output({"steps": [each.as_json() for each in steps]}, what_was_done(act, len(steps)))

    @verb(
        "list",
        "Show the items, the most pressing first.",
        TYPE,
        argument("--search", dest="q", default="", metavar="WORDS"),
        argument("--state", choices=State.values, default=""),
        argument("--whose", choices=Whose.values, default=""),
        *(
            argument(f"--{name}", default="")
            for name in ("area", "system", "category", "priority", "workstream")
        ),
    )
    def listing(self, type: str, **filters: str) -> Output:
        items = self._items(type)
        found = Selection(**filters).among(items, Rights(self.membership, items) if self.membership else None)
        text = table(
            [_("Item"), _("Rank"), _("State"), _("Owner"), _("Due"), _("What")],
            (
                (each.number, each.rank, each.standing, each.row.owner, each.due or "", each.text)
                for each in found
            ),
            _("No item matches."),
        )
        return Output({"items": [each.as_json() for each in found]}, text)

    @verb("show", "Show an item with its history.", TYPE, argument("number", metavar="NUMBER"))
    def display(self, type: str, number: str) -> Output:
        item = self._items(type).find(number)
        steps = item.steps
        history = table(
            [_("Day"), _("Step"), _("By"), _("Evidence"), _("Note")],
            ((each.day, each.get_act_display(), each.name, each.filename, each.note) for each in steps),
        )
        text = paragraphs([f"{item.number} ({item.rank}): {item.text}", item.in_words], history)
        return Output(item.as_json() | {"steps": [each.as_json() for each in steps]}, text)

    @verb("close", "Say that items are done.", *SOME, EVIDENCE)
    def close(self, **given: Any) -> Output:
        return self._take(Act.CLOSED, **given)

    @verb("verify", "Confirm items that someone else has closed.", *SOME, EVIDENCE)
    def verify(self, **given: Any) -> Output:
        return self._take(Act.VERIFIED, **given)

    @verb("return", "Send closed items back to their owners.", *SOME)
    def send_back(self, **given: Any) -> Output:
        return self._take(Act.RETURNED, **given)

    @verb("reopen", "Open verified items again.", *SOME)
    def reopen(self, **given: Any) -> Output:
        return self._take(Act.REOPENED, **given)
