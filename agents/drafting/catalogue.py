"""Which deliverables a model may draft."""

from typing import Any

from agents.deliverables.types import DeliverableType
from agents.drafting.brief import Brief
from agents.drafting.forms import Form
from agents.drafting.prose_form import ProseForm
from agents.drafting.row_drafts import row_drafts
from agents.drafting.row_form import RowForm


def can_be_drafted(kind: DeliverableType) -> bool:
    return kind.key in row_drafts() or (kind.form == "prose" and bool(kind.outline) and not kind.from_people)


def form_for(brief: Brief) -> Form[Any]:
    return RowForm(brief) if brief.kind.form == "register" else ProseForm(brief)
