"""All that the engine knows of a program. It needs no settings."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Node:
    """It most likely takes `days`, and at most `early` fewer or `late` more. A gate takes none."""

    ref: str
    days: int = 0
    early: float = 0
    late: float = 0
    after: tuple[str, ...] = ()


def ref_of(kind: str, key: str) -> str:
    return f"{kind}:{key}"
