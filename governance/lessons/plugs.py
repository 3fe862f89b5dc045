"""Lessons in the approval queue, in the search index and in a specialist's brief."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.drafting.brief import Text
from governance.actions import lessons as actions
from governance.models.lessons import Lesson
from governance.queries.lessons import lessons, offered_on
from orprogram.errors import Outdated
from orprogram.programs.models import Actor, Program
from orprogram.search.sources import Record, Scope, Source, Summary
from orprogram.work.approval_kinds import ApprovalKind
from orprogram.work.models import Approval, Task


class LessonApproval(ApprovalKind):
    key = actions.APPROVAL_KIND
    title = _("Reuse of a lesson")
    template = "governance/lessons/approval.html"

    def subject(self, approval: Approval) -> Lesson:
        return approval.program.lessons.get(number=approval.subject)

    def url(self, approval: Approval) -> str:
        return self.subject(approval).get_absolute_url()

    def check(self, approval: Approval) -> None:
        lesson = self.subject(approval)
        if actions.wording_hash(lesson) != approval.subject_hash:
            raise Outdated(gettext("%(number)s has changed since.") % {"number": lesson.number})
        actions.require_anonymous(lesson)

    def apply(self, approval: Approval, actor: Actor) -> None:
        actions.share(self.subject(approval), actor=actor)

    def decline(self, approval: Approval, actor: Actor, reason: str) -> None:
        actions.return_lesson(self.subject(approval), actor=actor)


class LessonSource(Source):
    kind, actions, title = "lesson", "lesson.*", _("Lessons")

    def records(self, program: Program, references: Collection[str]) -> Iterator[Record]:
        for each in program.lessons.standing().filter(number__in=references):
            details = [each.happened, each.cause, each.effect, each.recommendation, *each.tags]
            yield Record(each.pk, each.number, each.title, [each.number], details)

    def scope(self, actor: Actor, program: Program) -> Scope:
        return Scope(lessons(program).exclude(state=Lesson.State.WITHDRAWN))

    def summary(self, lesson: Lesson) -> Summary:
        url, state = lesson.get_absolute_url(), lesson.get_state_display()
        return Summary(lesson.number, lesson.title, url, state, lesson.tone, lesson.get_workstream_display())


def for_a_brief(task: Task) -> Iterator[Text]:
    """The recommendation comes first, since a prompt may have no room for the rest."""
    for offer in offered_on(task):
        lesson = offer.lesson
        parts = {
            "Recommendation": lesson.recommendation,
            "What happened": lesson.happened,
            "Cause": lesson.cause,
            "Effect": lesson.effect,
        }
        body = "\n".join(f"{name}: {text}" for name, text in parts.items() if text)
        yield Text(lesson.reference, lesson.title, body)
