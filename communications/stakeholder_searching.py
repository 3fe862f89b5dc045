from collections.abc import Collection, Iterator

from django.utils.translation import gettext_lazy as _

from communications.models.stakeholders import Stakeholder
from orprogram.programs.models import Actor, Program
from orprogram.search.sources import Record, Scope, Source, Summary


class StakeholderSource(Source):
    """Only what every member may see of them."""

    kind, actions, title = "stakeholder", "stakeholder.*", _("Stakeholders")

    def records(self, program: Program, references: Collection[str]) -> Iterator[Record]:
        for each in program.stakeholders.filter(number__in=references):
            yield Record(each.pk, each.number, each.name, [each.number], [each.organisation, each.position])

    def scope(self, actor: Actor, program: Program) -> Scope:
        return Scope(program.stakeholders.all())

    def summary(self, person: Stakeholder) -> Summary:
        status = "" if person.active else str(_("Inactive"))
        return Summary(
            person.number, person.name, person.get_absolute_url(), status, about=person.organisation
        )
