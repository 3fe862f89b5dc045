"""What the stand-in can be told to do. A dict or a str is an answer."""

import json
from dataclasses import dataclass, field

HALF_AN_ANSWER = '{"sections": [{"heading": "Purp'


@dataclass
class Call:
    """One request, read the same way from either wire format."""

    # On the OpenAI-compatible wire the blocks arrive as one text.
    system: list[str]
    prompt: str
    schema: dict
    tool_results: list[str]
    body: dict
    # With names in lower case.
    headers: dict


class UseTool:
    def __init__(self, name, /, **arguments):
        self.name, self.arguments = name, arguments


@dataclass
class Status(Exception):
    """Any error response. The wire formats raise it for a request that the real service would reject."""

    code: int
    message: str = ""
    type: str = "invalid_request_error"
    headers: dict = field(default_factory=dict)
    error_code: str = ""


class RateLimit(Status):
    def __init__(self, retry_after=None):
        headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
        super().__init__(429, "This request would exceed your rate limit.", "rate_limit_error", headers)


class Overload(Status):
    def __init__(self):
        super().__init__(529, "Overloaded", "overloaded_error")


class WrongKey(Status):
    def __init__(self):
        super().__init__(401, "invalid API key", "authentication_error")


class WrongModel(Status):
    def __init__(self):
        super().__init__(404, "model: not found", "not_found_error")


@dataclass
class CutStream:
    """The stream ends half way: tidily, or with the connection `dropped`."""

    dropped: bool = False


class MidStreamError:
    """An error event after half an answer."""


@dataclass
class Silence:
    """Nothing until the client hangs up: not even headers, unless `midway`."""

    midway: bool = False


class Endless:
    """Half an answer, then signs of life until the client hangs up."""


@dataclass
class Truncate:
    text: str = HALF_AN_ANSWER


class Refuse:
    pass


@dataclass
class Answer:
    """An answer from another model, or one that stops for a reason given in the wire format's own word."""

    content: dict | str
    model: str = ""
    reason: str = ""


def text_of(action):
    """What the model says before its stream ends, one way or another."""
    match action:
        case str():
            return action
        case dict():
            return json.dumps(action, ensure_ascii=False, default=str)
        case Answer():
            return text_of(action.content)
        case Truncate():
            return action.text
        case Refuse() | UseTool():
            return ""
        case CutStream() | MidStreamError() | Silence() | Endless():
            return HALF_AN_ANSWER
    raise TypeError(f"The stand-in cannot play {action!r}.")


def pieces(text):
    size = max(16, len(text) // 8)
    return [text[start : start + size] for start in range(0, len(text), size)]


def tokens(value):
    return len(value if isinstance(value, str) else json.dumps(value)) // 4 + 1


def require(condition, message):
    if not condition:
        raise Status(400, message)
