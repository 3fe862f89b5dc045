"""What the commands on areas and systems share."""

from django.utils.translation import gettext as _

from governance.startup.matrix import Matrix, verdict_of
from governance.startup.trails import held_by
from orprogram.programs.command import table
from orprogram.programs.verbs import argument, day

AS_OF = argument("--as-of", type=day, metavar="DATE", help="as it stood at the end of a past day")
IN_AREA = argument("--area", default="", metavar="AREA", help="only this area's, by its name or its slug")


def verdicts_text(matrix: Matrix) -> str:
    return table(
        [_("Area"), _("Verdict"), _("Authorisation"), _("Held by")],
        (
            [each.name, verdict_of(each)[0], matrix.authorisation_of(each).label, held_by(each)]
            for each in matrix.areas
        ),
        _("There are no areas yet. The systems register and the PSSR name them."),
    )
