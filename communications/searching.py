from collections.abc import Collection, Iterator

from django.utils.translation import gettext_lazy as _

from communications.models.rfis import Rfi
from communications.models.stakeholders import Stakeholder
from communications.queries.rfis import visible_rfis
from orprogram.programs.models import Actor, Program
from orprogram.search.sources import Record, Scope, Source, Summary


class RfiSource(Source):
    kind, actions, title = "rfi", "rfi.*", _("RFIs")

    def records(self, program: Program, references: Collection[str]) -> Iterator[Record]:
        for rfi in program.rfis.filter(number__in=references).prefetch_related("answers", "files"):
            asked = [rfi.to_name, rfi.context, *rfi.questions, rfi.impact]
            details = [*asked, *rfi.answers.all(), *rfi.files.all(), rfi.resolution]
            yield Record(rfi.pk, rfi.number, rfi.subject, [rfi.number], details)

    def scope(self, actor: Actor, program: Program) -> Scope:
        return Scope(visible_rfis(actor, program))

    def summary(self, rfi: Rfi) -> Summary:
        url, state = rfi.get_absolute_url(), rfi.get_state_display()
        return Summary(rfi.number, rfi.subject, url, state, rfi.tone, rfi.to_name)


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
