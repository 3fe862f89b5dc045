"""Tools for a server with no reliable tool parser: the model lists its lookups under a schema instead."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import models_json_schema

from orprogram.llm.outline import outline
from orprogram.llm.types import Lookup, Tool

MOST = 3


class Wanted(BaseModel):
    tool: str
    arguments: dict[str, Any]


class _Listing(BaseModel):
    lookups: list[Wanted]


def invitation(tools: Sequence[Tool]) -> str:
    return "\n".join(
        [
            "Before you answer, you may look things up with these tools:",
            *(
                f"- {tool.name}: {tool.description} Arguments: {outline(tool.arguments.model_json_schema())}"
                for tool in tools
            ),
            f"Do not answer yet. List at most {MOST} lookups that you still need, as "
            '{"lookups": [{"tool": NAME, "arguments": {...}}]}. If you need none, reply {"lookups": []}.',
        ]
    )


def schema(tools: Sequence[Tool]) -> dict[str, Any]:
    references, definitions = models_json_schema([(tool.arguments, "validation") for tool in tools])
    options = [
        _object(tool={"const": tool.name}, arguments=references[tool.arguments, "validation"])
        for tool in tools
    ]
    return definitions | _object(lookups={"type": "array", "items": {"anyOf": options}, "maxItems": MOST})


def _object(**fields: Any) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def wanted(text: str) -> list[Wanted]:
    """An unusable list only means that nothing is looked up."""
    try:
        return _Listing.model_validate_json(text).lookups[:MOST]
    except ValidationError:
        return []


def shown(lookup: Lookup) -> str:
    """A result as the model reads it. Nothing in a document can close the element and pose as the prompt."""
    asked = json.dumps({"tool": lookup.tool, "arguments": lookup.arguments}, ensure_ascii=False)
    outcome = "failed" if lookup.failed else "gave"
    inside = f"{asked} {outcome}:\n{lookup.result}".replace("</", "< /")
    return f"<lookup>{inside}\n</lookup>"
