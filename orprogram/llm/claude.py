"""Claude, through Anthropic's SDK."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import httpx2

from orprogram.llm.exchange import Exchange
from orprogram.llm.service import Service
from orprogram.llm.types import Ending, Lookup, Reply, Request, Usage

if TYPE_CHECKING:
    from anthropic import Anthropic
    from anthropic.types import Message

LOOKUP_ROUNDS = 6
ANSWER_NOW = "No more lookups are possible. Give your answer now, from what you have."
ENDINGS: dict[str | None, Ending] = {
    "end_turn": "done",
    "tool_use": "done",
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "refusal": "refused",
}


@dataclass(frozen=True)
class Claude:
    service: Service

    def ask(self, request: Request) -> Reply:
        # Many companies reach the internet only through a proxy.
        return Exchange(self.service, request).run(_converse, proxies=not self.service.on_this_machine)


def _converse(exchange: Exchange, http: httpx2.Client) -> Ending:
    sdk = _sdk(exchange, http)
    call = _opening(exchange.service.model, exchange.request)
    message = _round(sdk, exchange, call)
    for number in range(1, LOOKUP_ROUNDS + 1):
        if message.stop_reason != "tool_use":
            break
        results = [
            _result(block.id, exchange.look_up(block.name, block.input))
            for block in message.content
            if block.type == "tool_use"
        ]
        if number == LOOKUP_ROUNDS:
            # The tools stay in the request: thinking blocks are valid only after an unchanged prefix.
            results.append({"type": "text", "text": ANSWER_NOW})
            call["tool_choice"] = {"type": "none"}
        call["messages"] += [message.to_param(), {"role": "user", "content": results}]
        message = _round(sdk, exchange, call)
    return ENDINGS[message.stop_reason]


def _sdk(exchange: Exchange, http: httpx2.Client) -> "Anthropic":
    """A client on which none of the SDK's own environment variables has any effect."""
    import anthropic

    # On import, ANTHROPIC_LOG makes these loggers write out whole prompts.
    for name in ("anthropic", "httpx2"):
        logging.getLogger(name).setLevel(logging.NOTSET)
    sdk = anthropic.Anthropic(
        api_key=exchange.service.key,
        base_url=exchange.service.address,
        webhook_key="",
        max_retries=0,
        timeout=exchange.timeout,
        open_telemetry=False,
        http_client=http,
    )
    # No argument turns ANTHROPIC_CUSTOM_HEADERS off, and it can replace the key.
    sdk._custom_headers = {}
    return sdk


def _opening(model: str, request: Request) -> dict[str, Any]:
    from anthropic import transform_schema

    call: dict[str, Any] = {
        "model": model,
        "max_tokens": request.max_tokens,
        "messages": [{"role": "user", "content": request.prompt}],
        "output_config": {"format": {"type": "json_schema", "schema": transform_schema(request.schema)}},
    }
    system: list[dict[str, Any]] = [{"type": "text", "text": text} for text in request.system if text.strip()]
    if system:
        # The first block is shared by more requests than the whole prefix is.
        system[0]["cache_control"] = system[-1]["cache_control"] = {"type": "ephemeral"}
        call["system"] = system
    if request.tools:
        call["tools"] = [
            {
                "name": tool.name,
                "description": tool.description,
                "input_schema": tool.arguments.model_json_schema(),
            }
            for tool in request.tools
        ]
    return call


def _round(sdk: "Anthropic", exchange: Exchange, call: dict[str, Any]) -> "Message":
    import anthropic

    service = exchange.service
    exchange.begin_round(call, call["max_tokens"])
    message: Message | None = None
    # The SDK's errors are not chained, because a log would print the service's words, key and all.
    try:
        with sdk.messages.stream(**call) as stream:
            exchange.require_stream(stream.response)
            for event in stream:
                if event.type == "message_start":
                    # The SDK goes on filling in this same object.
                    message = stream.current_message_snapshot
                    service.require_model(message.model)
    except anthropic.APIStatusError as error:
        raise service.failure(error.status_code, error.body, error.response.headers) from None
    except anthropic.APIConnectionError as error:
        raise exchange.broken(error.__cause__) from None
    except (ValueError, httpx2.RequestError):
        # Half an event, or a tool's arguments that are not JSON.
        raise service.cut_short() from None
    finally:
        if message is not None:
            _record(exchange, message)
    if message is None or message.stop_reason not in ENDINGS:
        raise service.cut_short((message and message.stop_reason) or "")
    return message


def _record(exchange: Exchange, message: "Message") -> None:
    used = message.usage
    exchange.model = message.model
    exchange.text = "".join(block.text for block in message.content if block.type == "text")
    reported = Usage(
        input=used.input_tokens or 0,
        output=used.output_tokens or 0,
        cache_read=used.cache_read_input_tokens or 0,
        cache_write=used.cache_creation_input_tokens or 0,
    )
    thought = "".join(block.thinking for block in message.content if block.type == "thinking")
    exchange.end_round(reported, thought + exchange.text, finished=message.stop_reason is not None)


def _result(use_id: str, lookup: Lookup) -> dict[str, Any]:
    return {"type": "tool_result", "tool_use_id": use_id, "content": lookup.result, "is_error": lookup.failed}
