from datetime import date
from pathlib import Path

from django.utils.translation import gettext as _

from agents.readiness.plant import Area
from agents.specialists.execution.systems import Stage
from governance.management.areas import AS_OF, IN_AREA
from governance.queries.areas import Areas
from governance.queries.dossiers import dossier_file, dossier_of
from governance.queries.past import records_on
from governance.queries.systems import Systems
from governance.startup.skyline import Progress
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output, write_file


def _stack(blocks: list[Progress]) -> str:
    held = _("%(code)s (%(state)s, %(count)d open A)")
    return "; ".join(
        (held if each.open_a else "%(code)s (%(state)s)")
        % {"code": each.system.code, "state": each.label, "count": each.open_a}
        for each in blocks
    )


class Command(WithVerbs, ProgramCommand):
    help = "Show the plant's systems, their skyline, and what is missing from a turnover dossier."

    def _systems(self, area: str, as_of: date | None) -> tuple[Systems, Area | None]:
        records = records_on(self.program, as_of)
        return Systems(records), Areas(records).find(area) if area else None

    @verb("list", "Show each system's stages and open punch items.", IN_AREA, AS_OF)
    def listing(self, area: str, as_of: date | None) -> Output:
        systems, only = self._systems(area, as_of)
        lines = systems.lines(only)
        text = table(
            [_("System"), _("Area"), *(str(each.label) for each in Stage), *"ABC"],
            (
                [
                    line.system.code,
                    line.system.area,
                    *(f"{each.label} {each.actual or each.planned or ''}" for each in line.stages),
                    *line.open_items.values(),
                ]
                for line in lines
            ),
            _("There are no systems yet."),
        )
        return Output({"systems": [each.as_json() for each in lines]}, text)

    @verb(
        "skyline",
        "Show the systems by the week in which a stage is planned.",
        argument("--stage", choices=Stage.values, default=Stage.MECHANICAL_COMPLETION.value),
        IN_AREA,
        AS_OF,
    )
    def skyline(self, stage: str, area: str, as_of: date | None) -> Output:
        systems, only = self._systems(area, as_of)
        skyline = systems.skyline(Stage(stage), only)
        stacks = [*((each.monday, each.blocks) for each in skyline.weeks), (_("No date"), skyline.undated)]
        lines = ([week, _stack(blocks)] for week, blocks in stacks if blocks)
        return Output(
            skyline.as_json(), table([_("Week"), _("Systems")], lines, _("There are no systems yet."))
        )

    @verb(
        "show",
        "Show what is missing from a system's turnover dossier, and write the dossier.",
        argument("code", metavar="CODE"),
        argument("--out", type=Path, metavar="FILE", help="the dossier (.pdf, .xlsx, .docx)"),
    )
    def dossier(self, code: str, out: Path | None) -> Output:
        dossier = dossier_of(self.program, code, self.actor)
        if out:
            write_file(out, dossier_file(self.program, dossier, out.suffix.lower().lstrip(".")).data)
        text = paragraphs(
            _("%(system)s. Missing: %(count)d.") % {"system": dossier.title, "count": len(dossier.missing)},
            *(
                [f"{each.title}: {each.summary}", *(f"  {gap}" for gap in each.missing)]
                for each in dossier.chapters
            ),
            _("Wrote %(file)s.") % {"file": out} if out else "",
        )
        return Output(dossier.as_json(), text)
