"""How well each register is being kept."""

from dataclasses import dataclass

from agents.models import Alarm, Register, Standing, Submission
from agents.queries.submissions import open_alarms, submissions
from orprogram.programs.models import Program


@dataclass(frozen=True)
class Upkeep:
    register: Register
    alarms: list[Alarm]
    unsettled: list[Submission]

    @property
    def is_waiting(self) -> bool:
        return any(each.standing.state in Standing.WAITING for each in self.unsettled)


def expected_registers(program: Program) -> list[Register]:
    """An optional one is expected only once it is kept."""
    return [each for each in program.registers.all() if each.current_id or not each.kind.optional]


def upkeep(program: Program) -> dict[str, Upkeep]:
    """By the register's type."""
    alarms = list(open_alarms(program).defer("submission__findings"))
    unsettled = list(
        submissions(program).filter(register__isnull=False, standing__state__in=Standing.UNSETTLED)
    )
    return {
        register.type: Upkeep(
            register,
            [each for each in alarms if each.register_id == register.pk],
            [each for each in unsettled if each.register_id == register.pk],
        )
        for register in program.registers.select_related("current", "accepted").defer("accepted__findings")
    }
