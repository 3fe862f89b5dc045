from tests.agents.drafting.support import drafting

__all__ = ["drafting"]
