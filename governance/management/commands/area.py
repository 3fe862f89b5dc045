from datetime import date

from django.utils.translation import gettext as _

from governance.management.areas import AS_OF, IN_AREA, verdicts_text
from governance.queries.areas import Areas
from governance.queries.burn_downs import burn_downs
from governance.queries.matrix import RowLine, area_json, find_cell, matrix_of, rows_behind, unplaced_rows
from governance.queries.past import records_on
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output

AREA = argument("area", metavar="AREA", help="its name or its slug")


def _rows(rows: list[RowLine], heading: str, empty: str) -> Output:
    lines = ([each.state_label, each.register, each.row, each.label, each.says] for each in rows)
    text = table([_("State"), _("Register"), _("Row"), _("Item"), _("What it says")], lines, empty)
    return Output({"rows": [each.as_json() for each in rows]}, paragraphs(heading, text))


class Command(WithVerbs, ProgramCommand):
    help = "Show which areas of the plant are ready to start up, and what holds the others."

    def _areas(self, as_of: date | None) -> Areas:
        return Areas(records_on(self.program, as_of))

    @verb("list", "Show every area against every criterion.", AS_OF)
    def listing(self, as_of: date | None) -> Output:
        matrix = matrix_of(self._areas(as_of))
        grid = table(
            [_("Criterion"), _("Mandatory"), *(each.name for each in matrix.areas)],
            (
                [row[0].slug, _("yes") if row[0].result.mandatory else _("no"), *(each.text for each in row)]
                for row in matrix.rows
            ),
        )
        count = matrix.rows_in_no_area
        note = _("Rows with no area, which count against all: %(count)d.") % {"count": count} if count else ""
        return Output(matrix.as_json(), paragraphs(verdicts_text(matrix), grid, note))

    @verb("show", "Show an area's criteria, and the rows that hold it.", AREA, AS_OF)
    def show_one(self, area: str, as_of: date | None) -> Output:
        areas = self._areas(as_of)
        data = area_json(areas, areas.find(area))
        verdict = _("%(name)s is ready to start up.") if data["ready"] else _("%(name)s is not ready.")
        text = paragraphs(
            verdict % data,
            table(
                [_("Criterion"), _("State"), _("Evidence")],
                ([each["criterion"], each["state"], each["evidence"]] for each in data["criteria"]),
            ),
            table(
                [_("In the way"), _("Register"), _("Why")],
                ([each["label"], each["register_type"], each["reason"]] for each in data["blocking"]),
            ),
        )
        return Output(data, text)

    @verb(
        "rows",
        "Show the rows behind one cell of the matrix.",
        AREA,
        argument("criterion", metavar="CRITERION", help="such as process-safety"),
        AS_OF,
    )
    def rows(self, area: str, criterion: str, as_of: date | None) -> Output:
        areas = self._areas(as_of)
        cell = find_cell(areas.review(areas.find(area)), criterion)
        return _rows(rows_behind(areas, cell), cell.result.evidence, "")

    @verb(
        "unplaced",
        "Show the rows that count against every area.",
        argument("--register", default="", metavar="TYPE"),
        AS_OF,
    )
    def unplaced(self, register: str, as_of: date | None) -> Output:
        return _rows(unplaced_rows(self._areas(as_of), register), "", _("There are none."))

    @verb("burn-down", "Show the open punch and checklist items, week by week.", IN_AREA, AS_OF)
    def burn_down(self, area: str, as_of: date | None) -> Output:
        areas = self._areas(as_of)
        found = burn_downs(areas.records, areas.find(area) if area else None)
        headers = [_("Day"), _("Open"), _("If closed when due")]
        texts = (
            [each.title, table(headers, (list(point.values()) for point in each.points))] for each in found
        )
        text = paragraphs(*texts) or _("There is no punch or checklist item.")
        return Output({"burn_downs": [each.as_json() for each in found]}, text)
