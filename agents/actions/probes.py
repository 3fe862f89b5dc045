"""Setting a specialist its probe. That is no canary and no draft, so it bears on no score."""

from agents.actions.canaries import request_of
from agents.actions.consulting import consult, keep
from agents.canaries.examination import Marked
from agents.drafting.guidance import specialist
from agents.health.probes import probe_for
from agents.models import Attempt
from orprogram.errors import Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream


def set_probe(program: Program, workstream: Workstream, *, actor: Actor) -> tuple[Attempt, Marked]:
    """Outside any transaction. It is refused where a pause, a budget or the breaker keeps it back."""
    require(actor, Permission.MANAGE, program)
    probe = probe_for(workstream, program.today())
    exchange = consult(program, request_of(probe, program, workstream), workstream=workstream)
    if exchange.unsent:
        raise Refused(str(exchange.fault))
    (marked,) = probe.mark(exchange.reply.text).answers
    attempt = keep(
        program,
        exchange,
        workstream=workstream,
        purpose=Attempt.Purpose.PROBE,
        outcome=Attempt.Outcome.PASSED if marked.right else Attempt.Outcome.REJECTED,
        prompt_version=specialist(workstream).base.stamp,
    )
    return attempt, marked
