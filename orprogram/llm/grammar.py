"""What of a JSON schema a local server can turn into a grammar."""

import re
from typing import Any

# llama.cpp refuses a rule that repeats 2,000 times.
MOST_REPEATS = 1900
COUNTS = ("minLength", "maxLength", "minItems", "maxItems")
# Classes such as \d, and groups such as (?!...).
_BEYOND_A_GRAMMAR = re.compile(r"\\[A-Za-z]|\(\?")


def enforceable(schema: Any) -> Any:
    """Without the limits that llama.cpp cannot compile: given one, it silently enforces no schema at all.

    The caller's validation still holds the answer to them.
    """
    if isinstance(schema, list | tuple):
        return [enforceable(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    return {key: enforceable(value) for key, value in schema.items() if _compiles(key, value)}


def _compiles(key: str, value: object) -> bool:
    # A field may be called "pattern" or "items" too, and then its value is a schema.
    if key in COUNTS and isinstance(value, int):
        return value <= MOST_REPEATS
    if key == "pattern" and isinstance(value, str):
        return value.startswith("^") and value.endswith("$") and not _BEYOND_A_GRAMMAR.search(value)
    return not (key == "items" and value is False)
