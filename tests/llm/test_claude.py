import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from orprogram.llm.claude import LOOKUP_ROUNDS
from orprogram.llm.clients import client_for
from orprogram.llm.types import PassingFault
from tests.llm.asking import EQUIPMENT, NOTE, asking
from tests.paths import ROOT
from tests.standin.server import Answer, CutStream, StandIn, UseTool

ASK = """
import sys, django
django.setup()
from orprogram.llm.clients import client_for
from tests.llm.asking import asking
client = client_for("anthropic", sys.argv[1])
assert "anthropic" not in sys.modules
print(client.ask(asking()).text)
"""


def test_the_first_and_last_system_blocks_are_cache_breakpoints(claude, standin):
    standin.author = lambda call: NOTE
    first = claude.ask(asking()).usage
    assert ["cache_control" in block for block in standin.calls[0].body["system"]] == [True, False, True]
    assert claude.ask(asking(prompt="Another.")).usage.cache_read == first.cache_write
    other_group = claude.ask(asking(system=("Base context.", "Another skill group."))).usage
    assert 0 < other_group.cache_read < first.cache_write
    assert other_group.cache_write > 0


def test_the_narrowed_schema_is_not_sent_and_bounds_become_words(claude, standin):
    standin.script(NOTE)
    claude.ask(asking(narrowed={"type": "object", "properties": {"text": {"const": "only this"}}}))
    [call] = standin.calls
    assert "only this" not in json.dumps(call.body)
    assert call.schema["properties"]["text"]["description"] == "What to do\n\n{maxLength: 200}"


def test_turns_are_only_appended_and_thinking_goes_back_untouched(claude, standin):
    standin.script(UseTool("equipment", tag="P-1"), UseTool("equipment", tag="P-404"), NOTE)
    claude.ask(asking(tools=(EQUIPMENT,)))
    _first, second, third = (call.body["messages"] for call in standin.calls)
    assert third[:3] == second
    assert [block["type"] for block in third[3]["content"]] == ["thinking", "tool_use"]
    assert [third[turn]["content"][0]["is_error"] for turn in (2, 4)] == [False, True]


def test_a_model_that_keeps_looking_things_up_is_made_to_answer(claude, standin):
    standin.author = lambda call: NOTE if "tool_choice" in call.body else UseTool("equipment", tag="P-1")
    reply = claude.ask(asking(tools=(EQUIPMENT,)))
    assert (json.loads(reply.text), len(reply.lookups)) == (NOTE, LOOKUP_ROUNDS)
    last = standin.calls[-1].body
    assert (last["tool_choice"], last["tools"]) == ({"type": "none"}, standin.calls[0].body["tools"])


def test_the_rounds_end_even_if_the_model_never_answers(claude, standin):
    standin.author = lambda call: UseTool("equipment", tag="P-1")
    reply = claude.ask(asking(tools=(EQUIPMENT,)))
    assert (reply.text, len(reply.lookups), len(standin.calls)) == ("", LOOKUP_ROUNDS, LOOKUP_ROUNDS + 1)


def test_a_full_context_window_is_truncation(claude, standin):
    standin.script(Answer('{"te', reason="model_context_window_exceeded"))
    assert claude.ask(asking()).ending == "truncated"


def test_the_input_of_a_cut_stream_is_counted(claude, standin):
    standin.script(CutStream(dropped=True))
    with pytest.raises(PassingFault) as caught:
        claude.ask(asking())
    assert min(caught.value.usage.input, caught.value.usage.cache_write) > 0


@pytest.mark.parametrize("alias", ["claude-sonnet-4", "claude-sonnet-4-0", "claude-sonnet-4-latest"])
def test_each_form_of_alias_resolves(claude, alias):
    replace(claude.service, model=alias).require_model("claude-sonnet-4-20250514")


def test_the_sdks_own_variables_and_profiles_have_no_effect(standin, tmp_path):
    standin.author = lambda call: NOTE
    client_for("anthropic", standin.model).ask(asking())
    (tmp_path / "configs").mkdir()
    (tmp_path / "active_config").write_text("stray")
    with StandIn() as elsewhere:
        profile = {"base_url": elsewhere.address, "workspace_id": "stray"}
        (tmp_path / "configs" / "stray.json").write_text(json.dumps(profile))
        stray = {
            "ANTHROPIC_API_KEY": "stray-key",
            "ANTHROPIC_AUTH_TOKEN": "stray-token",
            "ANTHROPIC_BASE_URL": elsewhere.address,
            "ANTHROPIC_CONFIG_DIR": str(tmp_path),
            "ANTHROPIC_PROFILE": "stray",
            "ANTHROPIC_CUSTOM_HEADERS": "X-Stray: 1\nAuthorization: Bearer stray\nanthropic-beta: stray",
            "ANTHROPIC_LOG": "debug",
            "ANTHROPIC_OPEN_TELEMETRY_TRACES_CONTENT_MODE": "content",
            "ANTHROPIC_WORKSPACE_ID": "stray",
        }
        env = os.environ | stray | standin.env | {"DJANGO_SETTINGS_MODULE": "orprogram.settings"}
        done = subprocess.run(
            [sys.executable, "-c", ASK, standin.model], env=env, cwd=ROOT, capture_output=True, text=True
        )
    assert (done.stderr, json.loads(done.stdout), elsewhere.paths) == ("", NOTE, [])
    clean, among_strays = standin.calls
    assert (among_strays.headers, among_strays.body) == (clean.headers, clean.body)
