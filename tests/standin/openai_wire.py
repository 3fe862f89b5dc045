"""The OpenAI-compatible chat format, as llama.cpp and vLLM speak it."""

import json
import re

from tests.standin.actions import Answer, Call, Refuse, Truncate, UseTool, pieces, require, text_of, tokens


def _event(**fields):
    return f"data: {json.dumps(fields)}\n\n"


def _texts(message):
    content = message["content"]
    return [content] if isinstance(content, str) else [part["text"] for part in content]


class OpenAIWire:
    ping = ": ping\n\n"
    mid_stream_error = _event(error={"code": 500, "message": "The slot failed.", "type": "server_error"})

    def __init__(self):
        self.cached = set()

    def read(self, body, headers):
        require(body.get("stream"), "stream is required")
        require("tools" not in body, "tools need a tool parser, and this server has none")
        roles = [message["role"] for message in body["messages"]]
        require("system" not in roles[1:], "The system message must be at the beginning")
        system = _texts(body["messages"][0]) if roles[0] == "system" else []
        prompt, *rest = _texts(body["messages"][roles.index("user")])
        found = (re.fullmatch(r"<lookup>[^\n]*\n(.*)\n</lookup>", text, re.S) for text in rest)
        schema = body["response_format"]["json_schema"]["schema"]
        return Call(system, prompt, schema, [match[1] for match in found if match], body, headers)

    def lists_lookups(self, call):
        return call.body["response_format"]["json_schema"]["name"] == "lookups"

    def error(self, status):
        details = {"details": {"error_code": status.error_code}} if status.error_code else {}
        return {"error": {"code": status.code, "type": status.type, "message": status.message, **details}}

    def events(self, call, action, model):
        """The events up to the end of the text, and those that close the stream."""

        def chunk(delta, reason=None):
            choice = {"index": 0, "delta": delta, "finish_reason": reason}
            return _event(object="chat.completion.chunk", model=model, choices=[choice])

        if isinstance(action, UseTool):
            assert self.lists_lookups(call), "On this wire, UseTool must be scripted, and at most twice."
            action = {"lookups": [{"tool": action.name, "arguments": action.arguments}]}
        text = text_of(action)
        opening = [chunk({"role": "assistant", "content": None})]
        opening += [chunk({"content": piece}) for piece in pieces(text)]
        reason = {Truncate: "length", Refuse: "content_filter"}.get(type(action), "stop")
        closing = [chunk({}, (isinstance(action, Answer) and action.reason) or reason)]
        if call.body.get("stream_options", {}).get("include_usage"):
            closing.append(_event(model=model, choices=[], usage=self._usage(call, text)))
        return opening, [*closing, "data: [DONE]\n\n"]

    def _usage(self, call, text):
        system = "".join(call.system)
        cached = tokens(system) if system in self.cached else 0
        self.cached.add(system)
        return {
            "prompt_tokens": tokens(call.body["messages"]),
            "completion_tokens": tokens(text),
            "prompt_tokens_details": {"cached_tokens": cached},
        }
