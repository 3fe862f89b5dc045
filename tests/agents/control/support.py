import pytest
from pydantic import BaseModel

from agents.actions.consulting import consult, keep
from orprogram.llm.claude import Claude
from orprogram.llm.types import Request, Tool
from orprogram.programs.actions.programs import change_settings
from orprogram.programs.models import Program
from tests.agents.drafting.support import configure, one_task

PRICES = {"input_price": 3, "output_price": 15}
# Every request here may take its 4,000 tokens of output, 1,000 of wrapping and a few hundred of its own.
OUTPUT = 4000
ALL_IT_CAN = "word " * (OUTPUT * 4 // 5 - 20)


class Said(BaseModel):
    text: str


ECHO = Tool("echo", "Says it back.", Said, lambda asked: asked.text)


@pytest.fixture
def work(db, days):
    """Its tasks are records, which no model drafts unasked."""
    types = {"work": "equipment", "work2": "pm_plans"}
    tasks = [{"key": key, "type": type, "gate": "G1", "duration_days": 5} for key, type in types.items()]
    return one_task(tasks=tasks)


def modelled(team, standin, **settings):
    """A program whose model is asked only by the test."""
    configure(team, standin, **settings)
    standin.author = lambda call: {"text": "Fine."}
    return team


def settle(team, **values):
    change_settings(team.program, actor=team.manager, values=values)


def asking(team, task=None, workstream="operations", **request):
    """As a worker does, with a copy of the program of its own."""
    request = {"system": (), "prompt": "Say it.", "schema": Said, "max_tokens": OUTPUT} | request
    program = Program.objects.get(pk=team.program.pk)
    return consult(program, Request(**request), workstream=workstream, task=task)


def kept(team, exchange, task=None, outcome="passed", purpose="talk"):
    about = {"workstream": "operations", "purpose": purpose, "outcome": outcome, "prompt_version": ""}
    return keep(team.program, exchange, task=task, **about)


def subjects(team, part):
    return list(team.program.messages.filter(subject__contains=part).values_list("subject", flat=True))


def meanwhile(monkeypatch, act):
    """Runs `act` once, when the model's next answer has been sent and has not yet been read."""
    ask, acts = Claude.ask, [act]

    def interrupted(self, request):
        reply = ask(self, request)
        if acts and (request.tools or request.schema is Said):
            acts.pop()()
        return reply

    monkeypatch.setattr(Claude, "ask", interrupted)
