"""The one way to a program's model, and the record of each request."""

import json
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions.pauses import pause_drafting
from agents.models import Attempt
from agents.registers.findings import Finding
from orprogram import clock
from orprogram.errors import Refused
from orprogram.ledger import files
from orprogram.ledger.models import StoredFile
from orprogram.llm.clients import client_for
from orprogram.llm.cost import cost
from orprogram.llm.types import Fault, Reply, Request, SetUpFault
from orprogram.programs.models import Actor, Program
from orprogram.programs.policy import Policy
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock, next_number, record
from orprogram.work.models import Task


@dataclass(frozen=True)
class Exchange:
    policy: Policy
    # After a fault it is empty, but for the tokens that were spent.
    reply: Reply
    fault: Fault | None
    inputs: StoredFile
    output: StoredFile
    started_at: datetime
    seconds: float


def consult(
    program: Program, request: Request, *, workstream: str = "", task: Task | None = None
) -> Exchange:
    """Outside any transaction. Only the model that the program names is ever asked."""
    policy, fault = program.policy, None
    if policy.model_provider is None:
        raise Refused(_("No model is configured for this program."))
    started_at, start = clock.now(), time.monotonic()
    try:
        reply = client_for(policy.model_provider, policy.model_name).ask(request)
    except Fault as error:
        reply, fault = Reply("", usage=error.usage), error
    seconds = time.monotonic() - start
    inputs = {
        "system": request.system,
        "prompt": request.prompt,
        "schema": request.schema.model_json_schema(),
        "lookups": [asdict(each) for each in reply.lookups],
    }
    stored = files.store(json.dumps(inputs).encode()), files.store(reply.text.encode(errors="replace"))
    return Exchange(policy, reply, fault, *stored, started_at, seconds)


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
    """A fault is recorded as that, whatever `outcome` says. A fault of the set-up also pauses drafting."""
    policy, usage = exchange.policy, exchange.reply.usage
    attempt = lock(program).attempts.create(
        number=next_number(program, "ATT", 4),
        workstream=workstream,
        purpose=purpose,
        provider=policy.model_provider or "",
        model=(exchange.reply.model or policy.model_name)[:200],
        prompt_version=prompt_version,
        inputs=exchange.inputs,
        output=exchange.output,
        outcome=Attempt.Outcome.FAULT if exchange.fault else outcome,
        fault=str(exchange.fault or ""),
        findings=[asdict(each) for each in findings],
        input_tokens=usage.input,
        output_tokens=usage.output,
        cache_read_tokens=usage.cache_read,
        cache_write_tokens=usage.cache_write,
        cost=cost(usage, policy.input_price, policy.output_price),
        started_at=exchange.started_at,
        seconds=exchange.seconds,
        **fields,
    )
    record(
        Actor.specialist(Workstream(workstream)),
        "attempt.made",
        attempt,
        purpose=attempt.purpose,
        outcome=attempt.outcome,
        model=attempt.model,
        prompt_version=prompt_version,
        inputs_sha256=attempt.inputs_id,
        output_sha256=attempt.output_id,
    )
    if isinstance(exchange.fault, SetUpFault):
        pause_drafting(program, policy, str(exchange.fault))
    return attempt
