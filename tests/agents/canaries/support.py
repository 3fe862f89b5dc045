import json

from agents.canaries.examination import examine
from agents.registers.catalogue import register_type
from agents.registers.context import Context
from tests.agents.registers.support import TODAY, read


def context_of(**registers):
    """Each register is given as the cells in which its rows differ from a sound one."""
    return Context(TODAY, registers={key: read(key, *rows).table for key, rows in registers.items()})


def examine_on(subject, context, **options):
    return examine(register_type(subject).keepers[0], context, subject=subject, **options)


def reply(fields):
    answers = [
        {"field": field, "values": values if isinstance(values, list) else [str(values)]}
        for field, values in fields.items()
    ]
    return json.dumps({"answers": answers})


def verdict(examination, fields, question=0):
    marked = examination.mark(reply(fields)).answers[question]
    return "right" if marked.right else "fundamental" if marked.fundamental else "wrong"


def fields_of(examination):
    return [part.field for question in examination.questions for part in question.parts]
