from tests.agents.control.support import work
from tests.agents.drafting.support import drafting

__all__ = ["drafting", "work"]
