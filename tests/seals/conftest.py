import pytest

from tests.governance.test_gates import decide, finish_g0


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    """So that each test has a key of its own."""
    settings.HOME = tmp_path / "home"
    return settings.HOME


@pytest.fixture
def passed(team):
    finish_g0(team)
    decide(team, "G0", "pass")
    return team
