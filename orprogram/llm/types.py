"""What is asked of a model and what comes back, whoever serves it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from pydantic import BaseModel

from orprogram.redaction import redact


@dataclass(frozen=True)
class Tool:
    """Something that a model may look up. `run` gets valid `arguments`, and may raise a `UserError`."""

    name: str
    description: str
    arguments: type[BaseModel]
    run: Callable[[Any], str]


@dataclass(frozen=True, kw_only=True)
class Request:
    # The stable prefix, most stable first. It is cached where the service can do that.
    system: tuple[str, ...]
    prompt: str
    schema: type[BaseModel]
    # A JSON schema of the same shape that allows only what this one request can use. Anthropic does not get
    # it, because a changed schema empties the prompt cache.
    narrowed: Mapping[str, Any] | None = None
    tools: tuple[Tool, ...] = ()
    max_tokens: int = 16000
    # For the whole exchange, lookups included.
    seconds: float = 1800
    # Called before each round, with what was used so far and the most that the round can use.
    # It raises a `Fault` to keep the round from being sent.
    meter: Callable[["Usage", "Usage"], None] | None = None


@dataclass(frozen=True)
class Usage:
    """In tokens. `input` leaves out those that were read from the cache or written to it."""

    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0
    # Output that the model was free to make in rounds whose end never came, beyond what arrived.
    unseen: int = 0

    @property
    def total(self) -> int:
        return self.input + self.output + self.cache_read + self.cache_write

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input + other.input,
            self.output + other.output,
            self.cache_read + other.cache_read,
            self.cache_write + other.cache_write,
            self.unseen + other.unseen,
        )


@dataclass(frozen=True)
class Lookup:
    tool: str
    arguments: Mapping[str, Any]
    result: str
    failed: bool = False


# A request that does not fit the model's context is `truncated` too: either way the work must be smaller.
Ending = Literal["done", "truncated", "refused", "overtime"]


@dataclass(frozen=True)
class Reply:
    """`text` is as it came. Whether it fits the schema is for the caller to judge."""

    text: str
    ending: Ending = "done"
    # As the service names it.
    model: str = ""
    usage: Usage = field(default_factory=Usage)
    lookups: tuple[Lookup, ...] = ()


class Fault(Exception):
    """The service failed, and the specialist did not. The message is for users, and holds no key."""

    def __init__(self, message: str, *, usage: Usage | None = None) -> None:
        super().__init__(redact(message))
        self.usage = usage or Usage()


PassingKind = Literal["rate_limit", "overload", "cut_stream", "timeout", "unreachable", "deferred"]


class PassingFault(Fault):
    """Worth trying again later."""

    def __init__(
        self, kind: PassingKind, message: str, *, retry_after: float | None = None, usage: Usage | None = None
    ) -> None:
        super().__init__(message, usage=usage)
        self.kind, self.retry_after = kind, retry_after


class SetUpFault(Fault):
    """Nothing will work until a person mends the key, the address or the model's name."""


class Held(Fault):
    """A pause or a budget keeps it back, until a person changes that. The service did nothing wrong."""


class TooLate(Held):
    """Its work was paused or cancelled while the model had it."""


class Deferred(PassingFault):
    """It must wait for a short while, behind a breaker or other requests. The service did nothing wrong."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__("deferred", message, retry_after=seconds)


class Client(Protocol):
    def ask(self, request: Request) -> Reply:
        """One try, with no waiting and no retry. Raises `Fault`."""
