from django.utils.translation import gettext as _

from governance.actions.dependencies import add_dependency, remove_dependency
from governance.api.portfolio import ProgramDependencySerializer
from governance.portfolio.results import DependencyStanding, PortfolioGate, PortfolioProgram
from governance.queries.portfolio import portfolio_of
from orprogram.programs.command import DatabaseCommand, catch_up, find_program, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output

PROJECT = argument("--project", required=True, help="the waiting program's code or name")


class Command(WithVerbs, DatabaseCommand):
    help = "Show all your programs together, and keep the dependencies between them."

    @verb("status", "Show each program, its gates and forecast, and the dependencies.")
    def status(self) -> Output:
        catch_up()
        portfolio = portfolio_of(self.actor)
        programs, dependencies = portfolio.programs, portfolio.dependencies
        text = paragraphs(
            table(
                [
                    _("Program"),
                    _("Name"),
                    _("Health"),
                    _("Progress"),
                    _("Next gate"),
                    _("Readiness"),
                    _("KPIs"),
                ],
                map(_program, programs),
                _("There is no program to show."),
            ),
            table(
                [_("Program"), _("Gate"), _("Target"), _("Passed"), "P10", "P50", "P90", _("Chance on time")],
                ([each.code, *_gate(gate)] for each in programs for gate in each.gates),
            ),
            table(
                [
                    *(_("Dependency"), _("Waiting"), _("For"), _("Needed by"), _("Planned"), _("Slack")),
                    *("P50", _("Slack"), _("State")),
                ],
                map(_dependency, dependencies),
            ),
            (f"{each.waiting.program} {each.number}: {each.why}" for each in dependencies if each.why),
        )
        return Output(portfolio.model_dump(), text)

    @verb(
        "depend",
        "Make a gate or task wait for one of another program.",
        argument("waiting", metavar="GATE_OR_TASK", help="a gate's code or a task's number"),
        PROJECT,
        argument("--on", nargs=2, required=True, metavar=("PROGRAM", "GATE_OR_TASK"), help="by their codes"),
        argument("--note", default=""),
    )
    def depend(self, waiting: str, project: str, on: list[str], note: str) -> Output:
        program = find_program(project, self.actor)
        made = add_dependency(
            program, actor=self.actor, waiting=waiting, on_program=on[0], awaited=on[1], note=note
        )
        words = {
            "number": made.number,
            "here": made.waiting,
            "there": f"{made.on_program.code} {made.awaited}",
        }
        return Output(
            ProgramDependencySerializer(made).data, _("%(number)s: %(here)s waits for %(there)s.") % words
        )

    @verb("remove", "Remove a dependency.", argument("number", metavar="DEP"), PROJECT)
    def remove(self, number: str, project: str) -> Output:
        removed = remove_dependency(find_program(project, self.actor), actor=self.actor, number=number)
        text = _("%(number)s is removed.") % {"number": removed.number}
        return Output(ProgramDependencySerializer(removed).data, text)


def _program(line: PortfolioProgram) -> list[object]:
    gate = line.upcoming
    return [
        line.code,
        line.name,
        line.health,
        None if line.progress is None else f"{line.progress}%",
        line.next_gate,
        f"{gate.readiness}%" if gate else None,
        _("%(green)d green, %(amber)d amber, %(red)d red, %(no_data)d no data") % line.kpis,
    ]


def _gate(gate: PortfolioGate) -> list[object]:
    dates = gate.forecast
    ahead = (dates.p10, dates.p50, dates.p90, f"{dates.chance}%") if dates else (None,) * 4
    return [gate.gate, gate.target, gate.passed_on, *ahead]


def _dependency(line: DependencyStanding) -> list[object]:
    return [
        line.number,
        *(f"{end.program} {end.key}" for end in (line.waiting, line.awaited)),
        line.needed_by,
        line.planned,
        line.planned_slack,
        line.forecast.p50 if line.forecast else None,
        line.forecast_slack,
        line.state.label,
    ]
