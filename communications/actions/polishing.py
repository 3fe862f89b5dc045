"""A polish is asked for here. `agents/wording/` sees the request, asks the model and guards the figures."""

from django.db import transaction
from django.utils.translation import gettext as _

from communications.models.polishes import Polish
from communications.polishable import kind_of
from communications.queries.polishes import polishing_of
from orprogram import clock
from orprogram.errors import Refused, UserError
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import lock, record


@transaction.atomic
def ask_for_polish(program: Program, *, actor: Actor, number: str) -> Polish:
    found, kind = polishing_of(lock(program), actor, number), kind_of(number)
    if found.latest and found.latest.is_waiting:
        return found.latest
    if not program.policy.model_provider:
        raise Refused(_("No model is configured for this program."))
    if not found.may_ask:
        raise Refused(_("Only a draft can be polished, and %(number)s is not one.") % {"number": number})
    polish = program.polishes.create(
        draft=number, before=kind.texts(found.draft), asked_by=actor, asked_at=clock.now()
    )
    record(actor, "polish.asked", polish)
    return polish


@transaction.atomic
def _apply(polish: Polish, texts: dict[str, str]) -> dict[str, str]:
    kind = kind_of(polish.draft)
    draft = kind.find(polish.program, polish.asked_by, polish.draft)
    if not kind.is_draft(draft) or kind.texts(draft) != polish.before:
        raise Refused(_("The draft was edited or sent on while the model worked."))
    kind.rewrite(draft, polish.asked_by, texts)
    draft.refresh_from_db()
    return kind.texts(draft)


@transaction.atomic
def finish_polish(
    polish: Polish,
    *,
    texts: dict[str, str] | None = None,
    trouble: str = "",
    model: str = "",
    attempt: str = "",
) -> None:
    """With `texts` whose figures have been checked, or with the `trouble` that there was."""
    if not lock(polish).is_waiting:
        return
    if texts:
        try:
            polish.after = _apply(polish, texts)
        except UserError as error:
            trouble = str(error)
    polish.state = Polish.State.REFUSED if trouble else Polish.State.APPLIED
    polish.refused_because, polish.model, polish.attempt = trouble, model, attempt
    polish.save()
    record(Actor.orchestrator(), f"polish.{polish.state}", polish, model=model, attempt=attempt)


@transaction.atomic
def undo_polish(program: Program, *, actor: Actor, number: str) -> Polish:
    found = polishing_of(lock(program), actor, number)
    if not (found.latest and found.may_undo):
        raise Refused(_("A polish can be undone only while the draft stands as the model left it."))
    polish = found.latest
    kind_of(number).rewrite(found.draft, actor, polish.before)
    polish.state = Polish.State.UNDONE
    polish.save()
    record(actor, "polish.undone", polish)
    return polish
