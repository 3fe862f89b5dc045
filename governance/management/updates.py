from orprogram.programs.command import ProgramCommand


class PlanVerbs(ProgramCommand):
    pass
