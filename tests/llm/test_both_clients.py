import json
import socket
import time
import traceback
from dataclasses import replace

import pytest

from orprogram.llm.clients import client_for
from orprogram.llm.types import Lookup, PassingFault, SetUpFault
from tests.llm.asking import EQUIPMENT, NOTE, asking
from tests.standin.actions import HALF_AN_ANSWER
from tests.standin.server import (
    Answer,
    CutStream,
    Endless,
    MidStreamError,
    Overload,
    RateLimit,
    Refuse,
    Silence,
    StandIn,
    Status,
    Truncate,
    UseTool,
    WrongKey,
    WrongModel,
)

KEY_VARIABLES = {"anthropic": "ORPROGRAM_ANTHROPIC_API_KEY", "local": "ORPROGRAM_LOCAL_MODEL_KEY"}


def fault_of(kind, client, **changes):
    with pytest.raises(kind) as caught:
        client.ask(asking(**changes))
    return caught.value


def test_an_answer_comes_back_with_its_model_and_usage(model, standin):
    standin.author = lambda call: {"text": "Engrasar la válvula.\u2028Después, cerrar."}
    reply = model.ask(asking())
    assert json.loads(reply.text) == {"text": "Engrasar la válvula.\u2028Después, cerrar."}
    assert (reply.ending, reply.model, reply.lookups) == ("done", standin.model, ())
    assert min(reply.usage.input, reply.usage.output) > 1
    [call] = standin.calls
    assert "\n\n".join(call.system) == "Base context.\n\nSkill group.\n\nType."
    assert (call.prompt, list(call.schema["properties"])) == ("Write a note.", ["text"])
    assert call.body["max_tokens"] == 16000


def test_text_that_is_not_json_is_left_for_the_caller_to_judge(model, standin):
    standin.script("Certainly!")
    reply = model.ask(asking(system=("", " ")))
    assert (reply.text, reply.ending) == ("Certainly!", "done")


def test_a_repeated_prefix_is_read_from_the_cache(model, standin):
    standin.author = lambda call: NOTE
    first, second = model.ask(asking()).usage, model.ask(asking(prompt="Another.")).usage
    assert first.cache_read == second.cache_write == 0
    assert second.cache_read > 0


@pytest.mark.parametrize(
    ("action", "kind", "wait"),
    [
        (RateLimit(retry_after=17), "rate_limit", 17),
        (RateLimit(), "rate_limit", None),
        (Overload(), "overload", None),
        (Status(500), "overload", None),
        (Status(503, "Loading model", headers={"Retry-After": "5"}), "overload", 5),
        (Status(408), "timeout", None),
        (MidStreamError(), "cut_stream", None),
        (CutStream(), "cut_stream", None),
        (CutStream(dropped=True), "cut_stream", None),
        (Answer(NOTE, reason="schema_enforcement_failed"), "cut_stream", None),
    ],
)
def test_a_passing_fault_is_named_and_not_retried(model, standin, action, kind, wait):
    standin.script(action, NOTE)
    fault = fault_of(PassingFault, model)
    assert (fault.kind, fault.retry_after, len(standin.calls)) == (kind, wait, 1)


@pytest.mark.parametrize("midway", [False, True])
def test_a_silent_server_is_a_timeout(provider, standin, settings, midway):
    settings.MODEL_SILENCE_SECONDS = 0.3
    standin.script(Silence(midway))
    assert fault_of(PassingFault, client_for(provider, standin.model)).kind == "timeout"


def test_a_refused_connection_is_unreachable(provider, standin, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = settings.ANTHROPIC_BASE_URL = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        settings.LOCAL_MODEL_URL = address
        fault = fault_of(PassingFault, client_for(provider, standin.model))
    assert fault.kind == "unreachable"
    assert address in str(fault)


@pytest.mark.parametrize(
    ("action", "hint"),
    [
        (WrongKey(), "does not accept the key. Correct ORPROGRAM_"),
        (Status(403), "may not use claude-stand-in"),
        (WrongModel(), "Correct the model's name"),
        (Status(402), "no credit left"),
        (Status(400, "Your credit balance is too low."), "no credit left"),
        (Status(400, "You have reached your specified API usage limits."), "spending limit"),
        (Status(429, error_code="enforced_spend_limit_reached"), "spending limit"),
        (Status(400, "This model does not support output format."), "supports structured output"),
        (Answer(NOTE, model="claude-other"), "Another model answered"),
        (Answer(NOTE, model="claude-stand-in-5"), "Another model answered"),
        (Status(200, "Welcome"), "is not the model server"),
    ],
)
def test_a_fault_in_the_set_up_says_what_to_mend(model, standin, action, hint):
    standin.script(action)
    assert hint in str(fault_of(SetUpFault, model))


def test_a_wrong_key_names_its_variable(provider, standin, settings):
    settings.ANTHROPIC_API_KEY = settings.LOCAL_MODEL_KEY = "not-the-key"
    assert KEY_VARIABLES[provider] in str(fault_of(SetUpFault, client_for(provider, standin.model)))


def test_a_wrong_model_is_named(provider, standin):
    assert "claude-misspelt" in str(fault_of(SetUpFault, client_for(provider, "claude-misspelt")))
    assert standin.calls == []


def test_an_alias_may_resolve_to_its_dated_id(model, standin):
    standin.script(Answer(NOTE, model="claude-stand-in-20251001"))
    assert model.ask(asking()).model == "claude-stand-in-20251001"


@pytest.mark.parametrize("status", [400, 401, 429, 500])
def test_a_key_that_the_server_repeats_is_in_no_message_or_traceback(model, standin, status):
    standin.script(Status(status, f"Received {standin.key}."))
    fault = fault_of((SetUpFault, PassingFault), model)
    assert "Received" in str(fault)
    assert standin.key not in "".join(traceback.format_exception(fault)) + repr(model)


def test_a_redirect_is_not_followed(model, standin):
    with StandIn() as elsewhere:
        standin.script(Status(307, headers={"Location": f"{elsewhere.address}/v1/messages"}))
        assert "redirects" in str(fault_of(SetUpFault, model))
    assert elsewhere.paths == []


def test_a_proxy_in_the_environment_is_not_used(model, standin, monkeypatch):
    standin.script(NOTE)
    with StandIn() as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.address)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert model.ask(asking()).ending == "done"
    assert proxy.paths == []


@pytest.mark.parametrize(
    ("action", "ending"),
    [
        (Truncate(), "truncated"),
        (Status(413), "truncated"),
        (Status(400, "prompt is too long: 210000 tokens > 200000 maximum"), "truncated"),
        (Status(400, "request (9000 tokens) exceeds the available context size (8192 tokens)"), "truncated"),
        (Status(400, "This model's maximum context length is 8192 tokens."), "truncated"),
        (Refuse(), "refused"),
        (Status(400, "Output blocked by content filtering policy"), "refused"),
    ],
)
def test_too_much_work_and_a_refusal_are_endings_not_faults(model, standin, action, ending):
    standin.script(action)
    assert model.ask(asking()).ending == ending


def test_a_model_that_is_still_at_work_at_the_deadline_is_overtime(model, standin):
    standin.script(NOTE, Endless())
    # The first request pays for imports.
    model.ask(asking())
    reply = model.ask(asking(seconds=1))
    assert (reply.ending, reply.text) == ("overtime", HALF_AN_ANSWER)


def test_lookups_count_toward_the_deadline(model, standin):
    standin.script(NOTE, UseTool("equipment", tag="P-1"))
    model.ask(asking())
    slow = replace(EQUIPMENT, run=lambda arguments: time.sleep(1) or "At last.")
    reply = model.ask(asking(tools=(slow,), seconds=1))
    assert (reply.ending, reply.text, len(reply.lookups)) == ("overtime", "", 1)


def test_the_model_answers_with_the_results_of_its_lookups(model, standin):
    standin.script(UseTool("equipment", tag="P-1"), UseTool("equipment", tag="P-2"), NOTE)
    reply = model.ask(asking(tools=(EQUIPMENT,)))
    assert json.loads(reply.text) == NOTE
    assert reply.lookups == (
        Lookup("equipment", {"tag": "P-1"}, "P-1 is a pump."),
        Lookup("equipment", {"tag": "P-2"}, "P-2 is a pump."),
    )
    assert [call.tool_results for call in standin.calls] == [
        [],
        ["P-1 is a pump."],
        ["P-1 is a pump.", "P-2 is a pump."],
    ]


@pytest.mark.parametrize(
    ("use", "told"),
    [
        (UseTool("approve", name="all"), "There is no tool called approve. The tools are: equipment."),
        (UseTool("equipment", label="P-1"), "The arguments are not valid. tag: Field required"),
        (UseTool("equipment", tag="P-404"), "No such equipment."),
    ],
)
def test_a_failed_lookup_is_explained_to_the_model_and_recorded(model, standin, use, told):
    standin.script(use, NOTE)
    reply = model.ask(asking(tools=(EQUIPMENT,)))
    assert (reply.ending, reply.lookups) == ("done", (Lookup(use.name, use.arguments, told, failed=True),))
    assert standin.calls[-1].tool_results == [told]


def test_a_bug_in_a_tool_is_not_taken_for_a_fault(model, standin):
    standin.script(UseTool("equipment", tag="P-1"))
    with pytest.raises(ValueError, match="invalid literal"):
        model.ask(asking(tools=(replace(EQUIPMENT, run=lambda arguments: int(arguments.tag)),)))


def test_usage_is_summed_over_rounds_and_carried_on_a_fault(model, standin):
    uses = [UseTool("equipment", tag="P-1"), UseTool("equipment", tag="P-2")]
    standin.script(*uses, Overload(), *uses, NOTE, NOTE)
    lookups = fault_of(PassingFault, model, tools=(EQUIPMENT,)).usage
    whole = model.ask(asking(tools=(EQUIPMENT,))).usage
    answer = model.ask(asking()).usage
    assert whole.output == lookups.output + answer.output
    assert whole.input > lookups.input > answer.input
