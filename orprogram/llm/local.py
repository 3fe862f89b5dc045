"""A model on the owner's hardware, behind a server that speaks OpenAI's chat format (llama.cpp, vLLM)."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import httpx2
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from orprogram.llm import listed_lookups
from orprogram.llm.exchange import Exchange
from orprogram.llm.grammar import enforceable
from orprogram.llm.loops import is_looping
from orprogram.llm.outline import outline
from orprogram.llm.service import Service
from orprogram.llm.types import Ending, Reply, Request, SetUpFault, Usage

LOOKUP_ROUNDS = 2
LOOKUP_TOKENS = 256
CHARACTERS_BETWEEN_LOOP_CHECKS = 100
# A small model copies the outline if that is the last thing that it reads.
ANSWER = "Your answer is one JSON object of this shape:\n{}\nNow do the task above, in your own words."
ENDINGS: dict[str | None, Ending] = {"stop": "done", "length": "truncated", "content_filter": "refused"}


class _Served(BaseModel):
    id: str
    aliases: list[str] = []
    owned_by: str | None = None
    max_model_len: int | None = None


class _Catalogue(BaseModel):
    data: list[_Served]


class _Delta(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    delta: _Delta = _Delta()
    finish_reason: str | None = None


class _Cached(BaseModel):
    cached_tokens: int | None = None


class _Used(BaseModel):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt_tokens_details: _Cached | None = None

    def counted(self) -> Usage:
        cached = (self.prompt_tokens_details or _Cached()).cached_tokens or 0
        return Usage(input=self.prompt_tokens - cached, output=self.completion_tokens, cache_read=cached)


class _Chunk(BaseModel):
    model: str | None = None
    choices: list[_Choice] = []
    usage: _Used | None = None
    error: Any = None


@dataclass(frozen=True)
class Local:
    service: Service

    def ask(self, request: Request) -> Reply:
        # This client is for data that may not leave, so it never goes through a proxy.
        return Exchange(self.service, request).run(_converse, proxies=False)


def _converse(exchange: Exchange, http: httpx2.Client) -> Ending:
    request = exchange.request
    http.base_url = httpx2.URL(f"{exchange.service.address}/v1/")
    if exchange.service.key:
        http.headers["Authorization"] = f"Bearer {exchange.service.key}"
    try:
        served = _served(exchange.service, http)
        if request.tools:
            _look_things_up(exchange, http, served)
        schema = request.narrowed or request.schema.model_json_schema()
        body = _body(exchange, served, ANSWER.format(outline(schema)), "answer", schema, request.max_tokens)
        return _round(exchange, http, served, body)
    except httpx2.RequestError as error:
        raise exchange.broken(error) from None


def _served(service: Service, http: httpx2.Client) -> _Served:
    """llama.cpp answers with the model that it has, whichever a request names."""
    response = http.get("models")
    if response.status_code == 404:
        raise service.not_a_model_server()
    _require_success(service, response)
    try:
        models = _Catalogue.model_validate_json(response.content).data
    except ValidationError:
        raise service.not_a_model_server() from None
    for model in models:
        if service.model in (model.id, *model.aliases):
            return model
    message = _(
        "The model server does not serve %(model)s, so nothing was sent. "
        "Serve that model, or name in the program's settings one that it does serve."
    ) % {"model": service.model}
    raise SetUpFault(service.quoting(message, ", ".join(model.id for model in models)))


def _look_things_up(exchange: Exchange, http: httpx2.Client, served: _Served) -> None:
    tools = exchange.request.tools
    invitation, schema = listed_lookups.invitation(tools), listed_lookups.schema(tools)
    for _number in range(LOOKUP_ROUNDS):
        _round(exchange, http, served, _body(exchange, served, invitation, "lookups", schema, LOOKUP_TOKENS))
        before = len(exchange.lookups)
        for wanted in listed_lookups.wanted(exchange.text):
            # Small models repeat themselves, and their context has no room for a result twice.
            if (wanted.tool, wanted.arguments) not in [(old.tool, old.arguments) for old in exchange.lookups]:
                exchange.look_up(wanted.tool, wanted.arguments)
        if len(exchange.lookups) == before:
            return


def _body(
    exchange: Exchange, served: _Served, asking: str, name: str, schema: Mapping[str, Any], max_tokens: int
) -> dict[str, Any]:
    # What changes between rounds comes last, so that the server reuses its work on the rest.
    parts = [exchange.request.prompt, *map(listed_lookups.shown, exchange.lookups), asking]
    messages: list[dict[str, Any]] = [
        {"role": "user", "content": [{"type": "text", "text": part} for part in parts]}
    ]
    # Many chat templates allow only one system message.
    if system := "\n\n".join(exchange.request.system).strip():
        messages.insert(0, {"role": "system", "content": system})
    body: dict[str, Any] = {
        "model": exchange.service.model,
        "messages": messages,
        "stream": True,
        "stream_options": {"include_usage": True},
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": name, "schema": enforceable(dict(schema))},
        },
    }
    # vLLM rejects a limit that its context has no room for, and without one it uses what room there is.
    most_prompt_tokens = sum(map(len, [system, *parts])) // 2
    if served.max_model_len is None or most_prompt_tokens + max_tokens <= served.max_model_len:
        body["max_tokens"] = max_tokens
    if served.owned_by == "llamacpp":
        # Otherwise it is silent while it reads the prompt, which takes minutes on a CPU.
        body["return_progress"] = True
    return body


def _round(exchange: Exchange, http: httpx2.Client, served: _Served, body: dict[str, Any]) -> Ending:
    service = exchange.service
    exchange.begin_round(body, body.get("max_tokens") or served.max_model_len or 0)
    reason, refused, reported, checked = None, False, Usage(), 0
    with http.stream("POST", "chat/completions", json=body) as response:
        _require_success(service, response)
        exchange.require_stream(response)
        try:
            for chunk in _chunks(service, response):
                if chunk.usage:
                    reported = chunk.usage.counted()
                if chunk.model and chunk.model not in (served.id, *served.aliases):
                    service.require_model(chunk.model)
                exchange.model = chunk.model or exchange.model
                for choice in chunk.choices:
                    exchange.text += choice.delta.content or choice.delta.refusal or ""
                    refused = refused or bool(choice.delta.refusal)
                    reason = choice.finish_reason or reason
                if not reason and len(exchange.text) - checked >= CHARACTERS_BETWEEN_LOOP_CHECKS:
                    checked = len(exchange.text)
                    if is_looping(exchange.text):
                        # Hanging up frees the server, which could go on like this for the whole time limit.
                        return "truncated"
        finally:
            exchange.end_round(reported, exchange.text, finished=reason is not None)
    if reason not in ENDINGS:
        raise service.cut_short(reason or "")
    return "refused" if refused else ENDINGS[reason]


def _chunks(service: Service, response: httpx2.Response) -> Iterator[_Chunk]:
    for event in httpx2.EventSource(response):
        if event.data in ("", "[DONE]"):
            continue
        try:
            chunk = _Chunk.model_validate_json(event.data)
        except ValidationError:
            raise service.cut_short() from None
        if chunk.error:
            raise service.failure(response.status_code, chunk.error, response.headers)
        yield chunk


def _require_success(service: Service, response: httpx2.Response) -> None:
    if response.is_success:
        return
    response.read()
    try:
        body = json.loads(response.text)
    except ValueError:
        body = response.text
    raise service.failure(response.status_code, body, response.headers)
