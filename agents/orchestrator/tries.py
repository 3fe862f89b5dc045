"""What a turn and a reply share: two tries, and a wait that costs none after a fault of the service."""

from collections.abc import Sequence
from datetime import timedelta

from agents.actions.run_states import FIRST_WAIT, LONGEST_WAIT
from agents.models.talks import AwaitsAModel
from agents.registers.findings import Finding
from agents.registers.rules import SCHEMA
from agents.routing.replies import Unusable
from orprogram import clock
from orprogram.llm.types import Deferred, Fault, PassingFault


def as_finding(error: Unusable) -> Finding:
    return Finding(SCHEMA, "defect", None, "", message=str(error))


def wait_out(row: AwaitsAModel, fault: Fault) -> None:
    asked = fault.retry_after if isinstance(fault, PassingFault) else None
    seconds = min(max(FIRST_WAIT * 2 ** min(row.faults, 10), asked or 0), LONGEST_WAIT)
    row.faults, row.not_before, row.step = (
        row.faults + (not isinstance(fault, Deferred)),
        clock.now() + timedelta(seconds=seconds),
        row.step + 1,
    )
    row.save()


def use_a_try(row: AwaitsAModel, findings: Sequence[Finding]) -> bool:
    """Says whether another is left, which will be told what was wrong."""
    row.findings = [{name: value for name, value in each.as_json().items() if value} for each in findings]
    row.tries, row.faults, row.not_before, row.step = row.tries + 1, 0, None, row.step + 1
    row.save()
    return row.tries < row.MOST_TRIES
