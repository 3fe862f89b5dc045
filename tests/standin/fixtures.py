import pytest

from orprogram.llm.claude import Claude
from orprogram.llm.local import Local
from tests.standin.server import StandIn


@pytest.fixture
def standin(settings):
    """A running stand-in, at which both providers point."""
    with StandIn() as server:
        for name, value in server.settings.items():
            setattr(settings, name, value)
        yield server


@pytest.fixture(scope="session", autouse=True)
def _no_real_model():
    """`pytest.fail` raises no `Exception`, so the code under test cannot take it for a fault."""

    def guarded(build):
        def build_on_loopback(self, service):
            if not service.on_this_machine:
                pytest.fail(f"A test built a model client for {service.address}. Use the standin fixture.")
            build(self, service)

        return build_on_loopback

    with pytest.MonkeyPatch.context() as patch:
        for client in (Claude, Local):
            patch.setattr(client, "__init__", guarded(client.__init__))
        yield
