"""The one way to a program's model, and the record of each request."""

import json
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions import breakers
from agents.actions.breaches import escalate_breaches
from agents.actions.budgets import Meter, warn_of_spending
from agents.actions.pauses import pause_drafting
from agents.models import Attempt
from agents.queries.contracts import in_force
from agents.queries.control import last_pause, why_held, why_too_late
from agents.registers.findings import Finding
from orprogram import clock
from orprogram.errors import Refused
from orprogram.ledger import files
from orprogram.ledger.models import StoredFile
from orprogram.llm.clients import client_for
from orprogram.llm.cost import cost
from orprogram.llm.types import Deferred, Fault, Held, Reply, Request, SetUpFault, TooLate
from orprogram.programs.models import Actor, Program
from orprogram.programs.policy import Policy
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock, next_number, record
from orprogram.redaction import redact
from orprogram.work.models import Task


@dataclass
class Exchange:
    policy: Policy
    # After a fault it is empty, but for the tokens that were spent.
    reply: Reply
    # `keep` sets it too, if a pause came meanwhile. So look at it again before acting on the reply.
    fault: Fault | None
    inputs: StoredFile
    output: StoredFile
    started_at: datetime
    seconds: float
    # The id of the program's last pause when it began.
    began_after: int
    # Whether a pause, a budget or the breaker kept all of it back.
    unsent: bool


def _ask(policy: Policy, request: Request, meter: Meter) -> Reply:
    assert policy.model_provider
    if why := why_held(meter.program, workstream=meter.workstream, task=meter.task):
        raise Held(why)
    with breakers.guarding(policy.model_provider, policy.model_name, meter.seconds):
        return meter.ask(client_for(policy.model_provider, policy.model_name), request)


def consult(
    program: Program, request: Request, *, workstream: str = "", task: Task | None = None
) -> Exchange:
    """Outside any transaction. Only the model that the program names is ever asked.

    The fault is `Held` under a pause or a spent budget, and `Deferred` where a short wait will do.
    """
    policy, fault = program.policy, None
    if policy.model_provider is None:
        raise Refused(_("No model is configured for this program."))
    started_at, start = clock.now(), time.monotonic()
    request = replace(request, system=tuple(map(redact, request.system)), prompt=redact(request.prompt))
    meter = Meter(program, workstream, task, request.seconds, began_after=last_pause(program))
    try:
        reply = _ask(policy, request, meter)
    except Fault as error:
        reply, fault = Reply("", usage=error.usage), error
    seconds = time.monotonic() - start
    inputs = {
        "system": request.system,
        "prompt": request.prompt,
        "schema": request.schema.model_json_schema(),
        "lookups": [json.loads(redact(json.dumps(asdict(each)))) for each in reply.lookups],
    }
    reply = replace(reply, text=redact(reply.text))
    stored = files.store(json.dumps(inputs).encode()), files.store(reply.text.encode(errors="replace"))
    unsent = isinstance(fault, Held | Deferred) and meter.charge is None
    exchange = Exchange(policy, reply, fault, *stored, started_at, seconds, meter.began_after, unsent)
    _refuse_if_late(exchange, program, workstream, task)
    return exchange


def seconds_to_wait(exchange: Exchange) -> float:
    """Before a request that was kept back is worth making again."""
    return (isinstance(exchange.fault, Deferred) and exchange.fault.retry_after) or 0


def _refuse_if_late(exchange: Exchange, program: Program, workstream: str, task: Task | None) -> None:
    if not exchange.fault and (why := why_too_late(program, exchange.began_after, workstream, task)):
        exchange.fault = TooLate(why)
        exchange.reply = Reply("", model=exchange.reply.model, usage=exchange.reply.usage)


@transaction.atomic
def keep(
    program: Program,
    exchange: Exchange,
    *,
    workstream: str,
    purpose: Attempt.Purpose,
    outcome: str,
    prompt_version: str,
    findings: Iterable[Finding] = (),
    **fields: Any,
) -> Attempt:
    """A fault or a late result is kept as that, whatever `outcome` says. A wrong set-up pauses drafting."""
    task = fields.get("task") or (fields["run"].task if fields.get("run") else None)
    _refuse_if_late(exchange, lock(program), workstream, task)
    if isinstance(exchange.fault, TooLate):
        outcome, findings = Attempt.Outcome.DISCARDED, ()
    elif exchange.fault:
        outcome = Attempt.Outcome.FAULT
    policy, usage = exchange.policy, exchange.reply.usage
    if "contract_version" not in fields:
        fields["contract_version"] = in_force(program, workstream).version
    attempt = program.attempts.create(
        number=next_number(program, "ATT", 4),
        workstream=workstream,
        purpose=purpose,
        provider=policy.model_provider or "",
        model=(exchange.reply.model or policy.model_name)[:200],
        prompt_version=prompt_version,
        inputs=exchange.inputs,
        output=exchange.output,
        outcome=outcome,
        fault=str(exchange.fault or ""),
        findings=[asdict(each) for each in findings],
        input_tokens=usage.input,
        output_tokens=usage.output,
        cache_read_tokens=usage.cache_read,
        cache_write_tokens=usage.cache_write,
        cost=cost(usage, policy.input_price, policy.output_price),
        started_at=exchange.started_at,
        seconds=exchange.seconds,
        **fields | {"task": task},
    )
    record(
        Actor.specialist(Workstream(workstream)),
        "attempt.made",
        attempt,
        purpose=attempt.purpose,
        outcome=attempt.outcome,
        model=attempt.model,
        prompt_version=prompt_version,
        contract_version=attempt.contract_version,
        inputs_sha256=attempt.inputs_id,
        output_sha256=attempt.output_id,
    )
    if attempt.run is None:
        # A run sees to its own, since it may have to start afresh.
        escalate_breaches(attempt, task)
    if isinstance(exchange.fault, SetUpFault):
        pause_drafting(program, policy, str(exchange.fault))
    warn_of_spending(program, task)
    return attempt


def keep_if_sent(program: Program, exchange: Exchange, **fields: Any) -> Attempt | None:
    """What a pause, a budget or the breaker kept back is no attempt."""
    return None if exchange.unsent else keep(program, exchange, **fields)
