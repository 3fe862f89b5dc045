from tests.agents.hub.support import agent, committed

__all__ = ["agent", "committed"]
