import pytest


@pytest.fixture(autouse=True)
def _site_address(settings):
    settings.SITE_URL = "https://or.example.com"
