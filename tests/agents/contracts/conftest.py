from tests.agents.drafting.support import drafting
from tests.agents.talks.support import pair, specialists

__all__ = ["drafting", "pair", "specialists"]
