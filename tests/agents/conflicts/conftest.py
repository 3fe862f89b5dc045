from tests.agents.conflicts.support import site

__all__ = ["site"]
