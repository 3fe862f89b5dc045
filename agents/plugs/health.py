from agents.actions.failed_jobs import follow_failures
from agents.health import watchdog
from orprogram.ledger import jobs, pulse


def plug_in() -> None:
    jobs.on_failing(follow_failures)
    pulse.register_lookout(watchdog.look)
