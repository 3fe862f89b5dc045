from django.utils.translation import gettext as _

from documents import rendering
from documents.queries.names import next_revision_number
from governance.gates.package import package_report
from governance.gates.review import Review
from governance.queries.gates import passing_decision
from governance.queries.matrix import evaluate_with_areas
from orprogram.errors import Refused
from orprogram.formats.reports.model import Stamp
from orprogram.programs.models import Gate


def package_file(gate: Gate, form: str) -> rendering.Download:
    """The issued package of a passed gate; for any other, a draft from today's evidence."""
    if decision := passing_decision(gate):
        if decision.package is None:
            raise Refused(
                _("%(gate)s was passed before this system, so it has no package here.") % {"gate": gate.code}
            )
        return rendering.download(decision.package, form)
    return draft_package(gate, evaluate_with_areas(gate), form)


def draft_package(gate: Gate, review: Review, form: str) -> rendering.Download:
    program, document = gate.program, gate.package.document
    stamp = Stamp(
        program=program.name,
        number=next_revision_number(document),
        issued=review.as_of,
        marks=[_("Draft"), *([_("Sample")] if program.simulated else [])],
        control=[
            (_("Version"), f"{document.issues}.1"),
            (_("Author"), _("The orchestrator, from the program's records")),
            (_("SHA-256 of the evidence"), review.evidence_hash),
        ],
    )
    return rendering.render(package_report(review), stamp, form)
