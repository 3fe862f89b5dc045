"""Applying the starter checklist. It hands in the whole register, through the same gateway as an upload."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from agents.actions.registers import RegisterFile, find_register, hand_in, require_keeper
from agents.models import Register, Submission
from agents.queries.editing import waiting_in
from agents.queries.snapshot import stored_table
from agents.queries.starter import area_names
from agents.registers.editing import as_workbook
from agents.registers.reading import Reading
from agents.specialists.operations.checklist import CHECKLIST
from agents.specialists.operations.starter import NO_ITEMS, with_starter
from documents.uploads import Upload
from orprogram.errors import Outdated, Refused
from orprogram.programs.models import Actor, Program


def _require_nothing_newer(register: Register, version_id: int | None) -> None:
    if waiting := waiting_in(register):
        message = _("%(number)s is waiting, and this would replace it. Have that decided or withdrawn first.")
        raise Refused(message % {"number": waiting.number})
    if not Register.objects.filter(pk=register.pk, current=version_id).exists():
        raise Outdated(_("A new version of the checklist was accepted meanwhile. Try again."))


def apply_starter(program: Program, *, actor: Actor, areas: Sequence[str] = ()) -> Submission:
    """To every area, unless some are named."""
    register = find_register(program, CHECKLIST.key)
    require_keeper(actor, register)
    version_id = register.current_id
    _require_nothing_newer(register, version_id)
    if not (names := area_names(register, areas)):
        raise Refused(_("There are no areas yet. The systems register and the PSSR name them."))
    before = stored_table(register.type, register.current.rows_id) if register.current else NO_ITEMS
    table = with_starter(before, names)
    words = {"count": len(table) - len(before), "areas": ", ".join(names)}
    if not words["count"]:
        raise Refused(_("Every starter item is already there for: %(areas)s.") % words)
    note = _("Items added from the model-written starter checklist: %(count)d, for %(areas)s.") % words
    upload = Upload(f"{register.type}.xlsx", as_workbook(CHECKLIST, table))
    handed = RegisterFile.store(Reading(table, [note]), upload)
    return hand_in(register, handed, actor, guard=lambda: _require_nothing_newer(register, version_id))
