"""Runs the trial's tasks, answering as their lead would, and counts what became of them."""

import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

from django.db.models import Sum

from agents.actions.runs import answer_question
from agents.models import Attempt, Run
from agents.queries.drafting import pause_of
from documents.actions.register import add_document
from documents.uploads import Upload
from governance.actions.setup import start_program
from governance.planning.config import parse_config
from orprogram.formats.yaml_files import read_yaml
from orprogram.ledger import jobs
from orprogram.ledger.schema import ensure_migrated
from orprogram.programs.actions.members import add_member
from orprogram.programs.models import Actor, Program, User
from orprogram.work.actions.approvals import approve

HERE = Path(__file__).parent
ANSWER = "There is no such record yet. Name it as an open item."
MOST_FAULTS = 5


def _set_up(settings: dict[str, object]) -> Program:
    ensure_migrated()
    config: Any = read_yaml((HERE / "plant.yaml").read_bytes(), "plant.yaml")
    config["project"]["settings"] = settings | {"parallel_drafts": 1}
    program = start_program(parse_config(config, HERE), actor=Actor.operator()).program
    add_document(
        program,
        actor=Actor.operator(),
        title="Reagent storage rules",
        workstream="contracts_compliance",
        type_code="LAW",
        upload=Upload("regulation.txt", (HERE / "regulation.txt").read_bytes()),
    )
    return program


def _manager(program: Program) -> Actor:
    """Signs every plan unread. The operator cannot sign."""
    user = User.objects.create_user("trial", "trial@example.com", name="Trial manager")
    add_member(program, user, actor=Actor.operator(), role="manager")
    return Actor.of(user)


def _work(program: Program) -> None:
    shown, manager = 0, _manager(program)
    jobs.run_due(jobs.DEFAULT_QUEUE)
    drafting = program.runs.filter(state__in=Run.OPEN).exclude(state=Run.State.ESCALATED)
    while drafting.exists() or program.peer_reviews.filter(closed_at=None).exists():
        if pause := pause_of(program):
            sys.exit(pause.reason)
        if failing := program.runs.filter(faults__gte=MOST_FAULTS).first():
            sys.exit(failing.reason)
        for waiting in program.runs.filter(state=Run.State.WAITING):
            answer_question(waiting, actor=Actor.operator(), text=ANSWER)
        for proposed in program.runs.filter(state=Run.State.PROPOSED):
            if approval := proposed.plans.latest("pk").approval:
                approve(approval, actor=manager, subject_hash=approval.subject_hash)
        if job := jobs.claim(jobs.DEFAULT_QUEUE) or jobs.claim():
            jobs.run(job)
        else:
            time.sleep(1)
        for each in program.attempts.filter(pk__gt=shown):
            task = each.task.key if each.task else ""
            print(
                each.number,
                task,
                each.piece or each.purpose,
                each.outcome,
                f"{each.seconds:.0f} s",
                file=sys.stderr,
            )
            shown = each.pk


def _ending(run: Run) -> str:
    if run.state != Run.State.SUBMITTED:
        return "escalated" if run.state == Run.State.ESCALATED else "unfinished"
    stage = max(run.attempts.exclude(stage=None).values_list("stage", flat=True))
    return {1: "accepted_first_attempt", 2: "accepted_second_attempt", 3: "accepted_after_split"}[stage]


def run(settings: dict[str, object]) -> dict[str, object]:
    program = _set_up(settings)
    _work(program)
    endings = Counter(map(_ending, program.runs.exclude(occasion__startswith="returned:")))
    reviews = Counter(program.peer_reviews.values_list("state", flat=True))
    drafts = list(program.attempts.filter(purpose=Attempt.Purpose.DRAFT))
    outcomes = Counter(each.outcome for each in drafts)
    rules = Counter(rule for each in drafts for rule in {defect["rule"] for defect in each.defects})
    scores = Counter(program.canaries.values_list("score", flat=True))
    totals = ("input_tokens", "cache_read_tokens", "output_tokens", "cost", "seconds")
    spent = program.attempts.aggregate(**{f"total_{name}": Sum(name) for name in totals})
    names = (
        "accepted_first_attempt",
        "accepted_second_attempt",
        "accepted_after_split",
        "escalated",
        "unfinished",
    )
    return {
        "model": program.policy.model_name,
        "tasks": endings.total(),
        **{name: endings[name] for name in names},
        "plans": program.run_plans.count(),
        "plans_on_the_fast_path": program.run_plans.filter(approval=None).count(),
        "attempts": len(drafts),
        **{f"attempts_{name}": count for name, count in sorted(outcomes.items())},
        **{f"attempts_failing_{rule}": count for rule, count in sorted(rules.items())},
        **{f"reviews_{state}": count for state, count in sorted(reviews.items())},
        **{f"canaries_{score}": count for score, count in sorted(scores.items())},
        **{
            name: round(float(value), 2) if value % 1 else int(value)
            for name, value in spent.items()
            if value
        },
    }
