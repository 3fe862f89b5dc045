from tests.governance.history.story import outdated

__all__ = ["outdated"]
