"""What may be read of the surveys. Scores leave this module only for closed rounds and large enough groups.

Nothing is ever summed across groups, since a total less the groups shown would give away the rest.
"""

from dataclasses import dataclass, replace
from decimal import Decimal

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from communications.adkar.scores import Element, Scores, as_shown
from communications.models.bulletins import Bulletin
from communications.models.stakeholders import Group
from communications.models.surveys import Survey, Tally
from orprogram.errors import NotFound
from orprogram.formats.reports.model import Tone
from orprogram.ledger.models import SignedLink
from orprogram.programs.models import Program


def surveys(program: Program) -> QuerySet[Survey]:
    tallies = Tally.objects.select_related("group", "link").defer("tickets")
    return program.surveys.prefetch_related(Prefetch("tallies", tallies))


def closed_surveys(program: Program) -> QuerySet[Survey]:
    """Oldest first."""
    return surveys(program).filter(closed_on__lte=program.today())


def invitations(survey: Survey) -> QuerySet[Bulletin]:
    """Newest first."""
    found = survey.program.bulletins.filter(key__startswith=f"survey:{survey.number}:")
    return found.exclude(state=Bulletin.State.WITHDRAWN)


def tally_of(token: str) -> Tally:
    link = SignedLink.of_token(token)
    if link and link.is_open and (found := Tally.objects.filter(link=link).first()):
        return found
    raise NotFound(_("This survey has closed, or the link is incomplete."))


def _may_be_shown(tally: Tally) -> bool:
    return not tally.survey.is_open and tally.has_enough


def scores_of(tally: Tally) -> Scores | None:
    threshold = tally.program.policy.adkar_barrier
    return Scores.of(tally.totals, tally.answers, threshold) if _may_be_shown(tally) else None


def comments_of(tally: Tally) -> list[str]:
    """For those who manage the program."""
    return tally.comments if _may_be_shown(tally) else []


@dataclass(frozen=True)
class Square:
    element: Element
    score: Decimal
    tone: Tone
    is_barrier: bool
    change: Decimal | None

    @property
    def signed_change(self) -> str:
        return "" if self.change is None else f"{self.change:+}" if self.change else f"±{self.change}"


@dataclass(frozen=True)
class Row:
    group: Group
    # Empty for a group that the round did not ask.
    turnout: str
    answers: int | None = None
    scores: Scores | None = None
    # The last earlier round in which the group had scores.
    compared_with: Survey | None = None
    before: Scores | None = None
    # With no scores of its own: the last round in which the group had some, and those.
    carried_from: Survey | None = None
    carried: Scores | None = None

    @property
    def last_known(self) -> Scores | None:
        return self.scores or self.carried

    @property
    def squares(self) -> list[Square]:
        now, before = self.scores, self.before
        if now is None:
            return []
        return [
            Square(
                each,
                now.shown(each),
                now.tone(each),
                each == now.barrier,
                now.shown(each) - before.shown(each) if before else None,
            )
            for each in Element
        ]

    @property
    def barrier(self) -> Element | None:
        return self.last_known.barrier if self.last_known else None

    @property
    def phase(self) -> Element | None:
        return self.last_known.phase if self.last_known else None

    @property
    def barrier_label(self) -> str:
        if self.last_known is None:
            return ""
        label = str(self.barrier.label) if self.barrier else _("None")
        return _("%(barrier)s (from an earlier round)") % {"barrier": label} if self.carried else label

    @property
    def moved(self) -> int | None:
        """By how many elements the barrier has moved on."""
        return self.scores.stage - self.before.stage if self.scores and self.before else None

    @property
    def trend(self) -> str:
        if self.carried_from:
            return _("Last measured in %(survey)s") % {"survey": self.carried_from.number}
        if self.before is None or self.moved is None:
            return ""
        if not self.moved:
            return _("Unchanged")
        if self.before.barrier is None:
            return _("Fell back from no barrier")
        words = {"element": self.before.barrier.label.lower()}
        return (_("Moved on from %(element)s") if self.moved > 0 else _("Fell back from %(element)s")) % words


@dataclass(frozen=True)
class HeatMap:
    survey: Survey | None
    threshold: Decimal
    rows: list[Row]

    @property
    def phase(self) -> Element | None:
        return min(filter(None, (row.phase for row in self.rows)), key=lambda each: each.rank, default=None)

    @property
    def compared(self) -> list[Row]:
        return [row for row in self.rows if row.moved is not None]

    @property
    def moved_on(self) -> int:
        return sum((row.moved or 0) > 0 for row in self.rows)

    def row_of(self, group: Group) -> Row | None:
        return next((row for row in self.rows if row.group == group), None)


def _carry(rows: list[Row], earlier: dict[Group, tuple[Survey, Scores]]) -> list[Row]:
    """A barrier is not gone because nobody measured it again."""
    by_group = {row.group: row for row in rows}
    for group, (survey, scores) in earlier.items():
        row = by_group.get(group, Row(group, ""))
        if row.scores is None:
            by_group[group] = replace(row, carried_from=survey, carried=scores)
    return list(by_group.values())


def heat_map(program: Program, survey: Survey | None = None) -> HeatMap:
    """Of one closed round alone; or of the latest, where a group with no scores keeps its last barrier."""
    rounds = list(closed_surveys(program).filter(pk__lte=survey.pk) if survey else closed_surveys(program))
    if survey and survey not in rounds:
        raise NotFound(_("%(survey)s has no scores until it is closed.") % {"survey": survey.number})
    threshold = as_shown(program.policy.adkar_barrier)
    if not rounds:
        return HeatMap(None, threshold, [])
    earlier = {
        tally.group: (each, scores)
        for each in rounds[:-1]
        for tally in each.tallies.all()
        if (scores := scores_of(tally))
    }
    rows = [
        Row(tally.group, tally.turnout, tally.answers, scores, *earlier.get(tally.group, (None, None)))
        if (scores := scores_of(tally))
        else Row(tally.group, tally.turnout)
        for tally in rounds[-1].tallies.all()
    ]
    return HeatMap(rounds[-1], threshold, rows if survey else _carry(rows, earlier))


def program_phase(program: Program) -> str | None:
    """The earliest phase of any group, by its last scores in the rounds closed by the program's day."""
    phase = heat_map(program).phase
    return phase.value if phase else None
