"""The live log. It stands beside the audit log, which records only what changes a program."""

from django.db.models import F

from agents.hub.callers import Caller
from agents.models.hub import HubCall
from orprogram import clock


def note_call(caller: Caller, tool: str, task_number: object, outcome: str, seconds: float) -> None:
    program, calls = caller.program, caller.program.hub_calls
    named = isinstance(task_number, str) and task_number.isascii() and task_number.isprintable()
    task = program.tasks.filter(number__iexact=task_number).only("pk").first() if named else None
    line = {"caller": caller.actor, "tool": tool, "task": task, "outcome": outcome}
    timing = {"at": clock.now(), "milliseconds": round(seconds * 1000)}
    if outcome == HubCall.Outcome.IDLE or tool == "heartbeat":
        busy = (
            calls.filter(caller=caller.actor).exclude(outcome=HubCall.Outcome.IDLE).exclude(tool="heartbeat")
        )
        since = busy.order_by("-pk").values_list("pk", flat=True).first() or 0
        if calls.filter(pk__gt=since, **line).update(times=F("times") + 1, **timing):
            return
    calls.create(**line, **timing)
    kept = program.policy.hub_log_calls
    if surplus := list(calls.values_list("pk", flat=True)[kept : kept + 500]):
        calls.filter(pk__in=surplus).delete()
