import pytest

from tests.agents.items.support import plant_with_open_items


@pytest.fixture
def plant(db, days):
    return plant_with_open_items()
