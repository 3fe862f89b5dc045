from orprogram.programs.command import ProgramCommand


class BulletinVerbs(ProgramCommand):
    pass
