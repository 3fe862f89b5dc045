"""The stand-in is strict, and no test can reach a real model."""

import os
import subprocess
import sys

import httpx2
import pytest

from orprogram.llm.clients import client_for
from orprogram.llm.types import SetUpFault
from tests.llm.asking import asking
from tests.paths import ROOT
from tests.standin.server import StandIn

MARKED = {"type": "text", "text": "Stable.", "cache_control": {"type": "ephemeral"}}
ASKED = {"role": "user", "content": "Hello."}


def output(schema):
    return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        (output({"type": "object", "properties": {}}), "additionalProperties"),
        (output({"type": "string", "maxLength": 5}), "maxLength"),
        ({"system": [MARKED] * 5}, "maximum of 4"),
        ({"temperature": 0}, "temperature"),
        ({"tool_choice": {"type": "any"}}, "forced"),
        ({"messages": [ASKED, {"role": "assistant", "content": [MARKED]}, ASKED]}, "thinking"),
    ],
)
def test_the_stand_in_rejects_what_the_real_service_would(standin, changes, complaint):
    response = httpx2.post(
        f"{standin.address}/v1/messages",
        json={"model": standin.model, "max_tokens": 9, "stream": True, "messages": [ASKED], **changes},
        headers={"x-api-key": standin.key, "anthropic-version": "2023-06-01"},
        trust_env=False,
    )
    assert response.status_code == 400
    assert complaint in response.json()["error"]["message"]


def test_an_authors_mistake_is_raised_when_the_stand_in_stops(settings):
    with pytest.raises(ZeroDivisionError), StandIn() as standin:  # noqa: PT012
        standin.author = lambda call: 1 / 0
        settings.LOCAL_MODEL_URL, settings.LOCAL_MODEL_KEY = standin.address, standin.key
        with pytest.raises(SetUpFault):
            client_for("local", standin.model).ask(asking())


def test_building_a_client_for_another_machine_fails_the_test(provider, settings):
    """The client is only built, which opens no connection."""
    settings.ANTHROPIC_API_KEY = "made-up"
    settings.ANTHROPIC_BASE_URL = settings.LOCAL_MODEL_URL = "https://model.invalid"
    with pytest.raises(pytest.fail.Exception, match="Use the standin fixture"):
        client_for(provider, "any")


def test_a_developers_own_model_is_hidden_from_tests_and_the_processes_they_start(standin):
    code = (
        "import os, tests.settings as s;"
        f"print([name for name in {list(standin.env)} if name in os.environ],"
        "[s.ANTHROPIC_API_KEY, s.LOCAL_MODEL_URL, s.LOCAL_MODEL_KEY], s.MODEL_SILENCE_SECONDS)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | standin.env, cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout == "[] ['', '', ''] 300\n"
