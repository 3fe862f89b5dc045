"""A JSON schema in few tokens, for a model whose server enforces the schema but does not show it."""

import json
from collections.abc import Mapping
from typing import Any

MOST_CHOICES = 40
LIMITS = {
    "format": "{}",
    "pattern": "matching {}",
    "minimum": "at least {}",
    "exclusiveMinimum": "over {}",
    "maximum": "at most {}",
    "exclusiveMaximum": "under {}",
    "maxLength": "at most {} characters",
    "minItems": "at least {} items",
    "maxItems": "at most {} items",
}


def outline(schema: Mapping[str, Any]) -> str:
    """Such as `{"rows": [{"tag": "P-1" | "P-2", "note"?: string (Why it fails)}, ...]}`."""
    return _outline(schema, schema.get("$defs", {}), set())


def _outline(node: Any, definitions: Mapping[str, Any], explained: set[str]) -> str:
    if not isinstance(node, Mapping):
        return "any"
    notes = [text.format(node[key]) for key, text in LIMITS.items() if key in node]
    if "prefixItems" in node:
        notes = []
    # Rows of one kind repeat their descriptions, and once is enough.
    description = " ".join(node.get("description", "").split())
    if description and description not in explained:
        explained.add(description)
        notes.insert(0, description)
    shape = _shape(node, definitions, explained)
    return f"{shape} ({'; '.join(notes)})" if notes else shape


def _shape(node: Mapping[str, Any], definitions: Mapping[str, Any], explained: set[str]) -> str:
    def inner(child: Any) -> str:
        return _outline(child, definitions, explained)

    if "$ref" in node:
        # Leaving it out of the definitions ends a schema that refers to itself.
        others = dict(definitions)
        name = node["$ref"].rpartition("/")[2]
        return _outline(others.pop(name), others, explained) if name in others else name
    if "const" in node:
        return _literal(node["const"])
    if "enum" in node:
        choices = [_literal(choice) for choice in node["enum"]]
        return " | ".join(choices if len(choices) <= MOST_CHOICES else [*choices[:MOST_CHOICES], "..."])
    if options := node.get("anyOf") or node.get("oneOf"):
        return " | ".join(map(inner, options))
    if "properties" in node:
        required = node.get("required", ())
        fields = (
            f"{_literal(name)}{'' if name in required else '?'}: {inner(child)}"
            for name, child in node["properties"].items()
        )
        return "{" + ", ".join(fields) + "}"
    if "prefixItems" in node:
        return "[" + ", ".join(map(inner, node["prefixItems"])) + "]"
    if "items" in node:
        return f"[{inner(node['items'])}, ...]"
    kind = node.get("type", "any")
    return kind if isinstance(kind, str) else " | ".join(kind)


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
