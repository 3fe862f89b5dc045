"""The form in which every examination is answered, and how a reply is read."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict

from agents.canaries.parts import Part
from agents.registers.table import identity


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    field: str
    values: list[str]


class Answers(BaseModel):
    model_config = ConfigDict(extra="forbid")

    answers: list[Answer]


def narrowed(parts: Sequence[Part]) -> dict[str, Any]:
    """Names are not enumerated: a model that could not invent one could not be caught at it."""
    each = [_object(field={"type": "string", "const": part.field}, values=part.shape) for part in parts]
    return _object(
        answers={"type": "array", "prefixItems": each, "minItems": len(each), "maxItems": len(each)}
    )


def _object(**properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def read_answers(text: str) -> dict[str, list[str]]:
    """The values by the field's `identity`. A malformed answer is left out, and does not spoil the rest."""
    try:
        reply = json.loads(text, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        return {}
    answers = reply.get("answers") if isinstance(reply, dict) else None
    found: dict[str, list[str]] = {}
    for answer in answers if isinstance(answers, list) else ():
        match answer:
            case {"field": str(field), "values": list(values)} if all(isinstance(v, str) for v in values):
                found.setdefault(identity(field), [value.strip() for value in values])
    return found
