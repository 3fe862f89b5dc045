"""Documents as sources that deliverables rest on."""

from collections.abc import Collection, Iterator, Mapping

from documents.models import Revision, Status
from documents.queries.access import documents
from orprogram.facts.lineage.graph import Ref
from orprogram.facts.lineage.suppliers import Source, Supplier, Version
from orprogram.facts.models import Reliance
from orprogram.programs.models import Program
from orprogram.work.models import Approval

DOCUMENT = Reliance.Kind.DOCUMENT.value


class Documents(Supplier):
    def sources(self, program: Program, keys: Mapping[str, Collection[str]]) -> Iterator[Source]:
        cited = list(documents(program).filter(number__in=keys.get(DOCUMENT, ())))
        versions: dict[int, dict[str, Version]] = {}
        for revision in Revision.objects.filter(document__in=cited):
            versions.setdefault(revision.document_id, {})[revision.version] = Version(
                str(revision), revision.file_id
            )
        for document in cited:
            in_force = document.head if document.status != Status.OBSOLETE else None
            yield Source(
                kind=DOCUMENT,
                key=document.number,
                title=document.number if document.restricted else document.title,
                url="" if document.restricted else document.get_absolute_url(),
                version=in_force.version if in_force else "",
                versions=versions[document.pk],
            )

    def renewed_by(self, approval: Approval) -> Mapping[Ref, str]:
        drafts = Revision.objects.filter(issue_requests__approval=approval)
        return {(DOCUMENT, number): file for number, file in drafts.values_list("document__number", "file")}
