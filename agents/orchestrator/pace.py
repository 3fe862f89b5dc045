"""How far the orchestrator is behind the program's events."""

from datetime import timedelta

from agents.models import Look
from orprogram import clock
from orprogram.ledger.models import AuditEvent
from orprogram.programs.models import Program


def _wait(program: Program, look: Look) -> timedelta:
    """Today's longest, counting the oldest event that has not been looked at."""
    unseen = AuditEvent.objects.filter(chain_id=program.chain_id, sequence=look.sequence + 1)
    waits = [clock.now() - at for at in unseen.values_list("at", flat=True)]
    return max([*waits, look.longest_wait if look.day == program.today() else timedelta()])


def longest_wait(program: Program) -> timedelta | None:
    """None until the orchestrator has run."""
    look = Look.objects.filter(program=program).first()
    return _wait(program, look) if look else None


def note_look(program: Program, sequence: int) -> None:
    """After a look that began at that length of the log. A job has one runner, so this needs no lock."""
    look = Look.objects.filter(program=program).first()
    if look is None:
        Look.objects.create(program=program, sequence=sequence, day=program.today(), longest_wait=timedelta())
    elif look.sequence < sequence:
        look.longest_wait = _wait(program, look)
        look.sequence, look.day = sequence, program.today()
        look.save()
