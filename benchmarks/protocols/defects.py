"""Choosing a defect for an output, and those that either form of work can have."""

import json
from typing import Any

from benchmarks.protocols import prose_defects, row_defects
from benchmarks.protocols.work import Draft


def bad_json(draft: Draft) -> bool:
    ways = (lambda text: text[: len(text) // 2], lambda text: f"Here it is: {text}", lambda text: "")
    garble = draft.random.choice(ways)
    draft.serialise, draft.readable = lambda answer: garble(json.dumps(answer)), False
    return True


def wrong_shape(draft: Draft) -> bool:
    work = "sections" if draft.is_prose else "rows"
    ways = (
        lambda answer: answer[work],
        lambda answer: answer | {"verified": True},
        lambda answer: answer | {work: "See above."},
        lambda answer: answer | {work: [each | {"unit_cost": 900} for each in answer[work]]},
        lambda answer: answer | {work: [dict(list(each.items())[1:]) for each in answer[work]]},
    )
    reshape = draft.random.choice(ways)
    draft.serialise, draft.readable = lambda answer: json.dumps(reshape(answer)), False
    return True


def overtime(draft: Draft) -> bool:
    draft.ending, draft.readable = "overtime", False
    return True


def loop(draft: Draft) -> bool:
    draft.serialise = lambda answer: json.dumps(answer)[:60] + " The crew checks the valve." * 40
    draft.ending, draft.readable = "truncated", False
    return True


def wrong_self_audit(draft: Draft) -> bool:
    def misstate(answer: dict[str, Any]) -> str:
        figure = draft.random.choice(answer["self_audit"])
        if draft.random.random() < 0.5:
            figure["value"] = 2 * figure["value"] + 2
        else:
            answer["self_audit"].remove(figure)
        return json.dumps(answer)

    if draft.form.brief.self_audit:
        draft.serialise = misstate
    return draft.form.brief.self_audit


_EITHER = {each.__name__: each for each in (bad_json, wrong_shape, overtime, loop, wrong_self_audit)}
KINDS = (
    *_EITHER,
    *prose_defects.DEFECTS,
    *prose_defects.EVASIONS,
    *row_defects.DEFECTS,
    *row_defects.EVASIONS,
)
# A retry can drop a listed failure mode only after this defect, which would be one in thirty.
_WEIGHTS = {"unapproved_listed_mode": 5}


def plant_defect(draft: Draft) -> str:
    """Names its kind. Half the time a retry evades its findings if it can, as it has few chances to."""
    own, random = prose_defects if draft.is_prose else row_defects, draft.random
    planters = _EITHER | own.DEFECTS | own.EVASIONS
    evasions = random.sample(list(own.EVASIONS), len(own.EVASIONS)) if random.random() < 0.5 else []
    others = [kind for kind in (*_EITHER, *own.DEFECTS) for _turn in range(_WEIGHTS.get(kind, 1))]
    random.shuffle(others)
    return next(kind for kind in (*evasions, *others) if planters[kind](draft))
