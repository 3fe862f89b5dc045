from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import Count, Q, QuerySet

from documents.models import Document, Status
from documents.queries.access import documents
from documents.queries.shares import percent
from orprogram.programs.models import Program
from orprogram.programs.workstreams import Workstream


@dataclass(frozen=True)
class Currency:
    """Of the approved documents."""

    total: int
    overdue: int
    expiring_soon: int

    @property
    def current(self) -> int:
        return self.total - self.overdue

    @property
    def percent(self) -> Decimal | None:
        return percent(self.current, self.total)


def _counts(program: Program) -> dict[str, Count]:
    today = program.today()
    soon = today + timedelta(days=program.policy.review_notice_days)
    return {
        "total": Count("pk"),
        "overdue": Count("pk", filter=Q(review_due__lt=today)),
        "expiring_soon": Count("pk", filter=Q(review_due__range=(today, soon))),
    }


def currency(program: Program, among: QuerySet[Document] | None = None) -> Currency:
    approved = (documents(program) if among is None else among).filter(status=Status.APPROVED)
    return Currency(**approved.aggregate(**_counts(program)))


def currency_by_workstream(program: Program, among: QuerySet[Document]) -> dict[str, Currency]:
    groups = among.filter(status=Status.APPROVED).order_by().values("workstream").annotate(**_counts(program))
    return {row.pop("workstream"): Currency(**row) for row in groups}


@dataclass(frozen=True)
class CurrencyReport:
    """Of the approved documents among those that it was given."""

    as_of: date
    whole: Currency
    by_workstream: list[tuple[Workstream, Currency]]
    overdue: list[Document]
    due_soon: list[Document]

    @property
    def of_each_workstream(self) -> dict[Workstream, Currency]:
        return dict(self.by_workstream)


def in_place(among: QuerySet[Document], workstream: str = "", plant_area: str = "") -> QuerySet[Document]:
    wanted = {"workstream": workstream, "plant_area__iexact": plant_area}
    return among.filter(**{path: value for path, value in wanted.items() if value})


def currency_report(program: Program, among: QuerySet[Document]) -> CurrencyReport:
    today = program.today()
    near = among.filter(review_due__lte=today + timedelta(days=program.policy.review_notice_days))
    listed = list(near.select_related("owner").order_by("review_due", "number"))
    groups = currency_by_workstream(program, among)
    return CurrencyReport(
        today,
        currency(program, among),
        [(each, groups[each]) for each in Workstream if each in groups],
        [each for each in listed if each.review_due and each.review_due < today],
        [each for each in listed if each.review_due and each.review_due >= today],
    )
