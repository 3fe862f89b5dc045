from typing import Any

from communications.actions import bulletins
from communications.actions.rfis import edit_rfi
from communications.models.bulletins import Bulletin
from communications.models.rfis import Rfi
from communications.polishable import Polishable
from communications.queries.bulletins import to_handle
from communications.queries.rfis import require_handler, visible_rfis
from orprogram.programs.models import Actor, Program
from orprogram.work.views.common import numbered


class PolishableBulletin(Polishable):
    prefix = "BUL"
    fields = ("subject", "body")

    def find(self, program: Program, actor: Actor, number: str) -> Bulletin:
        return to_handle(actor, program, number)

    def is_draft(self, draft: Bulletin) -> bool:
        return draft.state == Bulletin.State.DRAFT

    def rewrite(self, draft: Bulletin, actor: Actor, texts: dict[str, str]) -> None:
        bulletins.edit_bulletin(draft, actor=actor, subject=texts["subject"], body=texts["body"])


class PolishableRfi(Polishable):
    """Each question is a text of its own, so that none is merged with another or lost."""

    prefix = "RFI"
    fields = ("subject", "context", "impact")

    def find(self, program: Program, actor: Actor, number: str) -> Rfi:
        require_handler(actor, rfi := numbered(visible_rfis(actor, program), number))
        return rfi

    def is_draft(self, draft: Rfi) -> bool:
        return draft.state == Rfi.State.DRAFT

    def texts(self, draft: Rfi) -> dict[str, str]:
        return super().texts(draft) | {f"question {n}": text for n, text in enumerate(draft.questions, 1)}

    def rewrite(self, draft: Rfi, actor: Actor, texts: dict[str, str]) -> None:
        values: dict[str, Any] = {name: texts[name] for name in self.fields if name in texts}
        questions = [texts[f"question {n}"] for n in range(1, len(draft.questions) + 1)]
        edit_rfi(draft, actor=actor, questions=questions, **values)
