import pytest

from orprogram.llm.clients import client_for


@pytest.fixture(params=["anthropic", "local"])
def provider(request):
    return request.param


@pytest.fixture
def model(provider, standin):
    """Each of the two real clients in turn."""
    return client_for(provider, standin.model)


@pytest.fixture
def claude(standin):
    return client_for("anthropic", standin.model)


@pytest.fixture
def local(standin):
    return client_for("local", standin.model)
