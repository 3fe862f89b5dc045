"""Anthropic's Messages API: what it rejects, what it counts, and its events."""

import hashlib
import json
import re

from tests.standin.actions import Answer, Call, Refuse, Truncate, UseTool, pieces, require, text_of, tokens

FIELDS = {"model", "max_tokens", "messages", "system", "tools", "tool_choice", "output_config", "stream"}
KEYWORDS = {"type", "title", "description", "enum", "const", "default", "format", "pattern", "anyOf", "allOf"}
KEYWORDS |= {"$ref", "$defs", "properties", "required", "additionalProperties", "items", "minItems"}
THOUGHT = "Considering the task."


def _event(name, **fields):
    return f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n"


def _blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _signature(body, turn):
    """Binds a thinking block to all that came before it, as the newest models do."""
    before = [body.get("tools"), body.get("system"), body["messages"][:turn]]
    return hashlib.sha256(json.dumps(before, sort_keys=True).encode()).hexdigest()


def _nodes(schema):
    yield schema
    children = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    children += [*schema.get("anyOf", ()), *schema.get("allOf", ())]
    for child in children + ([schema["items"]] if "items" in schema else []):
        yield from _nodes(child)


def _check_schema(schema):
    optional = unions = 0
    for node in _nodes(schema):
        require(node.keys() <= KEYWORDS, f"output_config.format: {node.keys() - KEYWORDS} is not supported")
        require(node.get("minItems", 0) <= 1, "output_config.format: minItems over 1 is not supported")
        if node.get("type") == "object":
            closed = node.get("additionalProperties") is False
            require(closed, "output_config.format: additionalProperties must be set to false")
            fields = node.get("properties", {})
            optional += len(fields.keys() - set(node.get("required", ())))
            unions += sum("anyOf" in each or isinstance(each.get("type"), list) for each in fields.values())
    require(optional <= 24, f"The schema has too many optional parameters ({optional})")
    require(unions <= 16, f"The schema has too many parameters with union types ({unions})")


def _check_turns(body):
    turns = body["messages"]
    roles = [turn["role"] for turn in turns]
    require(roles == ["user", "assistant"] * (len(turns) // 2) + ["user"], "roles must alternate")
    for number in range(1, len(turns), 2):
        said, answered = turns[number]["content"], _blocks(turns[number + 1]["content"])
        thought = {"type": "thinking", "thinking": THOUGHT, "signature": _signature(body, number)}
        require(said[0] == thought, "thinking blocks, and the turns before them, cannot be modified")
        uses = [block["id"] for block in said if block["type"] == "tool_use"]
        results = [block.get("tool_use_id") for block in answered[: len(uses)]]
        require(uses == results, "each tool_use must have a tool_result immediately after")


class AnthropicWire:
    ping = _event("ping")
    mid_stream_error = _event("error", error={"type": "overloaded_error", "message": "Overloaded"})

    def __init__(self):
        self.cached = set()

    def read(self, body, headers):
        require("anthropic-version" in headers, "anthropic-version: header is required")
        require(body.keys() <= FIELDS, f"{body.keys() - FIELDS}: Extra inputs are not permitted")
        require(body.get("stream") and body.get("max_tokens", 0) > 0, "stream and max_tokens are required")
        forced = body.get("tool_choice", {}).get("type") in ("any", "tool")
        require(not forced, "tool_choice: forced tool use is not supported for this model")
        system, tools = _blocks(body.get("system", [])), body.get("tools", [])
        said = [block for turn in body["messages"] for block in _blocks(turn["content"])]
        marks = sum("cache_control" in block for block in [*tools, *system, *said])
        require(marks <= 4, f"A maximum of 4 blocks with cache_control may be provided. Found {marks}.")
        texts = [block["text"] for block in [*system, *said] if block["type"] == "text"]
        require(all(map(str.strip, texts)), "text content blocks must contain non-whitespace text")
        for tool in tools:
            require(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", tool["name"]), "tools: the name is not valid")
            require(tool["input_schema"].get("type") == "object", "tools: input_schema must be an object")
        schema = body.get("output_config", {}).get("format", {}).get("schema", {})
        _check_schema(schema)
        _check_turns(body)
        results = [block["content"] for block in said if block["type"] == "tool_result"]
        return Call([block["text"] for block in system], said[0]["text"], schema, results, body, headers)

    def lists_lookups(self, call):
        return False

    def error(self, status):
        details = {"details": {"error_code": status.error_code}} if status.error_code else {}
        return {"type": "error", "error": {"type": status.type, "message": status.message, **details}}

    def events(self, call, action, model):
        """The events up to the end of the text, and those that close the stream."""
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": model, "content": []}
        message |= {"stop_reason": None, "stop_sequence": None, "usage": self._usage(call.body)}
        turn = len(call.body["messages"])
        opening = [
            _event("message_start", message=message),
            _event("content_block_start", index=0, content_block={"type": "thinking", "thinking": ""}),
            _event("content_block_delta", index=0, delta={"type": "thinking_delta", "thinking": THOUGHT}),
            _event(
                "content_block_delta",
                index=0,
                delta={"type": "signature_delta", "signature": _signature(call.body, turn)},
            ),
            _event("content_block_stop", index=0),
            self.ping,
        ]
        if isinstance(action, UseTool):
            text = json.dumps(action.arguments)
            block = {"type": "tool_use", "id": f"toolu_{turn}", "name": action.name, "input": {}}
            deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces(text)]
        else:
            text = text_of(action)
            block = {"type": "text", "text": ""}
            deltas = [{"type": "text_delta", "text": piece} for piece in pieces(text)]
        opening.append(_event("content_block_start", index=1, content_block=block))
        opening += [_event("content_block_delta", index=1, delta=delta) for delta in deltas]
        reason = {UseTool: "tool_use", Truncate: "max_tokens", Refuse: "refusal"}.get(
            type(action), "end_turn"
        )
        stop = {
            "stop_reason": (isinstance(action, Answer) and action.reason) or reason,
            "stop_sequence": None,
        }
        closing = [
            _event("content_block_stop", index=1),
            _event("message_delta", delta=stop, usage={"output_tokens": tokens(THOUGHT + text)}),
            _event("message_stop"),
        ]
        return opening, closing

    def _usage(self, body):
        """The longest marked prefix seen before is read, and the rest up to the last mark is written."""
        prefix = json.dumps([body.get("tools"), body.get("output_config")])
        read = marked = 0
        for block in _blocks(body.get("system", [])):
            prefix += block["text"]
            if "cache_control" in block:
                marked = tokens(prefix)
                read = marked if prefix in self.cached else read
                self.cached.add(prefix)
        return {
            "input_tokens": tokens(prefix) - marked + tokens(body["messages"]),
            "output_tokens": 1,
            "cache_read_input_tokens": read,
            "cache_creation_input_tokens": marked - read,
        }
