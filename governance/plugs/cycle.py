from governance.actions.after_decisions import close_lessons_tasks
from governance.actions.cycle import keep_to_the_cycle
from orprogram.ledger import jobs
from orprogram.ledger.chain import subscribe
from orprogram.programs.models import Program


# After the orchestrator's jobs and the plan's timing, so that a package holds what they have settled.
@jobs.job("governance.run_gate_cycle", priority=-2)
def run_gate_cycle(chain: str) -> None:
    keep_to_the_cycle(chain)


@jobs.job("governance.count_lessons", priority=-1)
def count_lessons(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        close_lessons_tasks(program)


def plug_in() -> None:
    subscribe("gate.moved", run_gate_cycle, every_minute=True)
    for pattern in ("lesson.captured", "lesson.edited"):
        subscribe(pattern, count_lessons)
