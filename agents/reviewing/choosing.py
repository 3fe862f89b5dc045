"""Who reviews whose work."""

from collections.abc import Container

from orprogram.programs.workstreams import SPECIALISTS, Workstream

# The one that has to live with the work.
FIRST_CHOICE = {
    Workstream.OPERATIONS: Workstream.ASSET_MANAGEMENT,
    Workstream.ASSET_MANAGEMENT: Workstream.OPERATIONS,
    Workstream.HSE: Workstream.OPERATIONS,
    Workstream.CONTRACTS: Workstream.EXECUTION,
    Workstream.EXECUTION: Workstream.OPERATIONS,
    Workstream.GOVERNANCE: Workstream.EXECUTION,
}


def reviewers_of(author: Workstream, *, safety_critical: bool, scope: Container[str]) -> list[Workstream]:
    """In order. The author is never among them, and HSE comes first for safety even if out of scope."""

    def rank(each: Workstream) -> tuple[bool, bool, bool]:
        for_safety = safety_critical and each is Workstream.HSE
        return not for_safety, each not in scope, each is not FIRST_CHOICE[author]

    return sorted((each for each in SPECIALISTS if each is not author), key=rank)
