"""The questions on a prose draft, which any specialist or the orchestrator can be asked."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from agents.canaries.parts import Number, Value
from agents.canaries.questions import Exhibit, Question, last_rows
from agents.registers.table import as_text, identity

# Asking for a long passage would test copying, and nothing else.
_LONGEST_VALUE = 80


@dataclass(frozen=True)
class Figure:
    """`kind` is fact, register, quotation or assumption."""

    kind: str
    what: str
    value: str


def questions_on(figures: Sequence[Figure], turn: int) -> list[Question]:
    distinct = dict.fromkeys(figures)
    rows = last_rows(distinct)
    if not rows:
        return []
    values = [as_text(each.value) for each in rows]
    exhibit = Exhibit(
        "figures",
        {"kind": [each.kind for each in rows], "what": [each.what for each in rows], "value": values},
        sliced=len(distinct) > len(rows),
    )
    assumed = sum(each.kind == "assumption" for each in rows)
    questions = [
        Question(
            "How many figures does your draft use, and how many of them are assumptions?",
            [exhibit],
            [
                Number("figure_count", "the number of rows in figures", len(rows)),
                Number("assumption_count", "the number whose kind is assumption", assumed),
            ],
        )
    ]
    uses = Counter(identity(each.what) for each in rows)
    unambiguous = [
        (each.what, value)
        for each, value in zip(rows, values, strict=True)
        if uses[identity(each.what)] == 1 and 0 < len(value.strip()) <= _LONGEST_VALUE
    ]
    if unambiguous:
        what, value = unambiguous[turn % len(unambiguous)]
        questions.append(
            Question(
                f"What value does your draft give for {json.dumps(what, ensure_ascii=False)}?",
                [exhibit],
                [Value("figure_value", "its value, as written in figures", value)],
            )
        )
    return questions
