"""The chapters of a turnover dossier that are about the system's equipment."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from agents.readiness.requirements import sop_fault
from agents.registers.table import identity
from agents.specialists.execution.systems import System
from documents.models import Document, Stage, Status, Tag
from documents.queries.access import documents_known_to
from governance.queries.dossier_parts import Entry, OfASystem, chapter
from governance.queries.systems import Systems
from governance.startup.dossier import Chapter, Gap
from governance.startup.equipment import equipment_of, locations_of
from orprogram.programs.models import Actor


class EquipmentChapters(OfASystem):
    def __init__(self, systems: Systems, system: System, reader: Actor) -> None:
        super().__init__(systems, system)
        self.reader, self.program = reader, self.records.program
        self.items = equipment_of(system, systems.table, systems.kept("locations"), systems.kept("equipment"))
        self.keys = {item.key for item in self.items}

    def _own(self, tags: Iterable[str]) -> str:
        """Those of these tags that are the system's."""
        return "; ".join(tag for tag in tags if identity(tag) in self.keys)

    def __iter__(self) -> Iterator[Chapter]:
        """With no equipment, the others would be complete only for being empty."""
        if self.items:
            yield from (self._sops(), self._plans(), self._spares(), self._vendors(), self._documents())
        yield self._equipment()

    def _equipment(self) -> Chapter:
        known = self.systems.kept("locations").by_key
        unknown = [
            Gap(label=code, reason=_("Not in the locations register."))
            for code in self.system.locations
            if identity(code) not in known
        ]
        plans = self.systems.kept("pm_plans")
        planned, fault = {identity(each.equipment_tag) for each in plans}, _("A-critical, with no PM plan.")
        return chapter(
            "equipment",
            _("Equipment"),
            [_("Tag"), _("Description"), _("Location"), _("Criticality")],
            (
                Entry(
                    item.tag,
                    self.url("equipment", item),
                    [item.description, item.location, item.criticality],
                    fault if item.criticality == "A" and item.key not in planned else "",
                    _("In order"),
                )
                for item in sorted(self.items, key=lambda item: item.criticality or "Z")
            ),
            summary=_("Items: %(all)d."),
            source=self.source("equipment"),
            none=_("No equipment lies at or under %(codes)s. Give the system its locations in its register.")
            % {"codes": ", ".join(locations_of(self.system))},
            lacking=unknown,
            needs_one=True,
        )

    def _sops(self) -> Chapter:
        return chapter(
            "sops",
            _("SOPs"),
            [_("SOP"), _("Title"), _("Its equipment")],
            (
                Entry(sop.label, self.url("sops", sop), [sop.title, tags], sop_fault(sop), _("Approved"))
                for sop in self.systems.kept("sops")
                if (tags := self._own(sop.equipment_tags))
            ),
            summary=_("%(good)d of %(all)d are approved."),
            source=self.source("sops"),
            none=_("No SOP names any of its equipment."),
            needs_one=True,
        )

    def _plans(self) -> Chapter:
        return chapter(
            "pm_plans",
            _("PM plans"),
            [_("Plan"), _("Tag"), _("Task")],
            (
                Entry(
                    plan.label,
                    self.url("pm_plans", plan),
                    [plan.equipment_tag, plan.task],
                    "" if plan.loaded else _("Not loaded."),
                    _("Loaded"),
                )
                for plan in self.systems.kept("pm_plans")
                if self._own([plan.equipment_tag])
            ),
            summary=_("%(good)d of %(all)d are loaded."),
            source=self.source("pm_plans"),
            none=_("No PM plan names any of its equipment."),
            lacking=self.not_kept("pm_plans"),
        )

    def _spares(self) -> Chapter:
        short = _("%(on_site)s of %(quantity)s on site.")
        return chapter(
            "spares",
            _("Critical spares"),
            [_("Part"), _("Description"), _("Tag")],
            (
                Entry(
                    spare.part_number,
                    self.url("spares", spare),
                    [spare.description, spare.equipment_tag],
                    short % {"on_site": spare.on_site, "quantity": spare.on_site + spare.shortfall}
                    if spare.shortfall
                    else "",
                    _("On site"),
                )
                for spare in self.systems.kept("spares")
                if spare.critical and self._own([spare.equipment_tag])
            ),
            summary=_("%(good)d of %(all)d are on site."),
            source=self.source("spares"),
            none=_("Its equipment has no critical spare."),
            lacking=self.not_kept("spares"),
        )

    def _vendors(self) -> Chapter:
        owed = self.program.vendor_documents.exclude(stage=Stage.CANCELLED).exclude(tag="")
        waiting = _("Not accepted: %(stage)s.")
        return chapter(
            "vendor_documents",
            _("Vendor documents"),
            [_("Number"), _("Title"), _("Vendor"), _("Tag"), _("Due")],
            (
                Entry(
                    each.number,
                    each.get_absolute_url(),
                    [each.title, each.vendor, each.tag, each.owed_on or each.due_on],
                    ""
                    if each.stage == Stage.ACCEPTED
                    else waiting % {"stage": Stage(each.stage).label.lower()},
                    _("Accepted"),
                )
                for each in owed
                if self._own([each.tag])
            ),
            summary=_("%(good)d of %(all)d are accepted."),
            source=_("The vendor document list"),
            none=_("No vendor is listed as owing any for its equipment."),
        )

    def _document_fault(self, document: Document) -> str:
        if document.status != Status.APPROVED:
            return _("No revision is approved.")
        if document.review_due and document.review_due < self.records.today:
            return _("Its review was due on %(day)s.") % {"day": document.review_due}
        return ""

    def _documents(self) -> Chapter:
        """Only those that the reader may know of."""
        known = documents_known_to(self.reader, self.program).exclude(status=Status.OBSOLETE)
        tags = defaultdict(list)
        for document, tag in Tag.objects.filter(document__in=known).values_list("document", "tag"):
            if self._own([tag]):
                tags[document].append(tag)
        return chapter(
            "documents",
            _("Controlled documents"),
            [_("Document"), _("Title"), _("Its equipment")],
            (
                Entry(
                    str(each.head),
                    each.get_absolute_url(),
                    [each.title, "; ".join(tags[each.pk])],
                    self._document_fault(each),
                    _("In force"),
                )
                for each in known.filter(pk__in=list(tags))
            ),
            summary=_("%(good)d of %(all)d are in force and current."),
            source=_("The document register"),
            none=_("No controlled document is tagged with any of its equipment."),
            needs_one=True,
        )
