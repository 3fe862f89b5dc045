"""Setting a task's criteria, and giving evidence for them."""

from collections.abc import Mapping, Sequence
from re import Match
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from agents.deliverables.types import deliverable_type
from agents.drafting import criteria as rules
from agents.drafting.brief import Brief
from agents.drafting.evidence import real_evidence
from agents.drafting.forms import Answer, Form
from agents.drafting.references import MARKER, SHORTEST_QUOTATION, Unresolved, holds, resolve
from agents.drafting.row_form import RowForm
from agents.models import Standing, Submission
from agents.models.plans import DoneWhen
from agents.queries.done_when import criteria_of
from agents.queries.rows import headings_of
from agents.queries.snapshot import stored_table
from agents.queries.submissions import may_produce
from agents.registers.table import identity
from documents.rendering import stored_report
from orprogram import clock
from orprogram.errors import Forbidden, Problem, Refused
from orprogram.formats.texts import report_text
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor
from orprogram.programs.writing import lock, record, refuse_if_changed
from orprogram.work.models import Task

LONGEST_PLACE, LONGEST_WORDS = 300, 1000


@transaction.atomic
def set_criteria(task: Task, *, actor: Actor, criteria: Sequence[str], seen: int | None = None) -> list[str]:
    """With none given, those of its type hold again. A run that is open then makes a new plan."""
    require(actor, Permission.PLAN, lock(task).program, task.workstream)
    if actor.kind not in (Actor.Kind.PERSON, Actor.Kind.SYSTEM):
        raise Forbidden(_("An agent cannot change what its work is judged by."))
    refuse_if_changed(task, seen)
    words = {"task": task.number, "most": rules.MOST, "longest": rules.LONGEST}
    if not (old := criteria_of(task)):
        raise Refused(_("%(task)s has no deliverable to hand in.") % words)
    if task.status in (Task.Status.CANCELLED, Task.Status.REVIEW):
        raise Refused(_("%(task)s is cancelled or in review, so its criteria cannot change now.") % words)
    given = list(dict.fromkeys(filter(None, (" ".join(each.split()) for each in criteria))))
    if len(given) > rules.MOST or any(len(each) > rules.LONGEST for each in given):
        message = _("Give at most %(most)s criteria, of at most %(longest)s characters each.")
        raise Refused(message % words, field="criteria")
    usual = rules.default_criteria(deliverable_type(task.type))
    if (new := given or usual) != old:
        DoneWhen.objects.update_or_create(task=task, defaults={"criteria": [] if new == usual else new})
        record(actor, "task.criteria_set", task, changes={"done_when": ["; ".join(old), "; ".join(new)]})
    return new


def _printed(brief: Brief, words: str) -> str:
    def value(marker: Match[str]) -> str:
        try:
            return resolve(brief, marker[1]).shown
        except Unresolved:
            return marker[0]

    return MARKER.sub(value, words)


def keep_evidence(submission: Submission, form: Form[Any], answers: Sequence[Answer]) -> None:
    """Within the action that hands a draft in. That left out the rows of any unit covered meanwhile."""
    dropped = form.draft.covered(form.brief.context) if isinstance(form, RowForm) else ()
    for number, each in sorted(real_evidence(form, answers).items()):
        if identity(each.place) not in dropped:
            submission.proofs.create(
                criterion=form.brief.criteria[number - 1],
                place=each.place[:LONGEST_PLACE],
                words=_printed(form.brief, each.words),
                checked=True,
                given_by=submission.author,
                at=clock.now(),
            )


def _text_of(submission: Submission) -> str | None:
    if submission.register_id:
        table = stored_table(submission.type, submission.content_id)
        headings = headings_of(table.type, table.columns)
        return "\n".join(" ".join(each.text(row) for each in headings) for row in table)
    return report_text(stored_report(submission.content_id)).text if submission.is_report else None


def _problem(entry: Mapping[str, Any], count: int, text: str | None) -> str:
    words = entry["words"]
    if not 1 <= entry["criterion"] <= count:
        return _("There is no criterion of this number.")
    if len(words.split()) < SHORTEST_QUOTATION or len(words) > LONGEST_WORDS:
        limits = {"least": SHORTEST_QUOTATION, "most": LONGEST_WORDS}
        return _("Quote at least %(least)s words, and at most %(most)s characters.") % limits
    if len(entry.get("place", "")) > LONGEST_PLACE:
        return _("Say where in at most %(most)s characters.") % {"most": LONGEST_PLACE}
    return "" if text is None or holds(text, words) else _("The work does not hold these words.")


def why_no_evidence(actor: Actor, submission: Submission) -> Refused | None:
    if submission.task is None or not may_produce(actor, submission.task):
        return Forbidden(_("Only someone who may hand its task in may give evidence for it."))
    if submission.producer == Submission.Producer.MODEL:
        return Refused(_("A draft brings its own evidence."))
    if submission.standing.state not in (*Standing.WAITING, Standing.State.ACCEPTED):
        words = {"number": submission.number, "state": str(submission.standing).lower()}
        return Refused(_("%(number)s has been %(state)s, so it takes no evidence.") % words)
    return None


def give_evidence(
    submission: Submission, *, actor: Actor, evidence: Sequence[Mapping[str, Any]]
) -> Submission:
    """For a person's or an outside agent's work. Each entry has `criterion`, `words` and maybe `place`."""
    if refusal := why_no_evidence(actor, submission):
        raise refusal
    text = _text_of(submission)
    with transaction.atomic():
        if refusal := why_no_evidence(actor, lock(submission)):
            raise refusal
        assert submission.task is not None
        criteria = criteria_of(submission.task)
        found = {each["criterion"]: _problem(each, len(criteria), text) for each in evidence}
        if not evidence or len(found) < len(evidence):
            raise Refused(_("Give evidence for at least one criterion, and once for each."))
        if problems := [Problem(f"criterion{number}", why) for number, why in found.items() if why]:
            raise Refused(_("No evidence was kept."), problems=problems)
        for each in evidence:
            submission.proofs.create(
                criterion=criteria[each["criterion"] - 1],
                place=each.get("place", ""),
                words=each["words"],
                checked=text is not None,
                given_by=actor,
                at=clock.now(),
            )
        record(actor, "submission.evidence_given", submission, criteria=sorted(found))
    return submission
