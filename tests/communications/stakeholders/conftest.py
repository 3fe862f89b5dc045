import pytest

from tests.communications.stakeholders.support import load


@pytest.fixture
def peopled(team, settings):
    settings.SITE_URL = "https://or.example.com"
    load(team)
    return team
