from orprogram.programs.command import ProgramCommand


class DeliveryVerbs(ProgramCommand):
    pass
