"""A server on loopback that speaks both model wire formats and says what a test tells it to. It is no model.

    with StandIn() as standin:
        standin.author = lambda call: {"answer": call.prompt}
        standin.script(RateLimit(retry_after=3), UseTool("search", query="acid"))

Scripted actions come first, in order, and then the author's. Both run on the server's threads, and an
exception in either is raised again when the stand-in stops.

The OpenAI-compatible client asks for lookups in rounds of their own, which lack the answer's schema. Such a
round takes the next scripted action if that is a `UseTool` or is scripted with `script_lookups`. Otherwise
it gets an empty list and is left out of `calls`, so that one script means the same on both wires.
"""

import json
import select
import threading
from collections import defaultdict, deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.standin import asides
from tests.standin.actions import (
    Answer,
    Call,
    CutStream,
    Endless,
    MidStreamError,
    Overload,
    RateLimit,
    Refuse,
    Silence,
    Status,
    Truncate,
    UseTool,
    WrongKey,
    WrongModel,
)
from tests.standin.anthropic_wire import AnthropicWire
from tests.standin.openai_wire import OpenAIWire

__all__ = [
    "Answer",
    "Call",
    "CutStream",
    "Endless",
    "MidStreamError",
    "Overload",
    "RateLimit",
    "Refuse",
    "Silence",
    "StandIn",
    "Status",
    "Truncate",
    "UseTool",
    "WrongKey",
    "WrongModel",
]


def _no_author(call):
    raise AssertionError(f"The stand-in has no script and no author for: {call.prompt[:200]}")


class StandIn:
    model = "claude-stand-in"
    key = "stand-in-key"
    # Long enough for an author on a busy machine. A test that plays `Silence` sets a shorter time.
    silence_seconds = 10

    def __init__(self):
        self.author = _no_author
        self.calls = []
        # The path of every request, whether or not it became a call.
        self.paths = []
        # More of what /v1/models says about the model.
        self.card = {}
        self.errors = []
        self.stopping = threading.Event()
        self.wires = {"/v1/messages": AnthropicWire(), "/v1/chat/completions": OpenAIWire()}
        self._script, self._lookups = deque(), deque()
        # By kind. They are left out of `calls`.
        self.asides, self._aside_scripts = defaultdict(list), defaultdict(deque)
        self._lock = threading.Lock()

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.standin = self
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()
        if self.errors:
            raise self.errors[0]

    @property
    def settings(self):
        return {
            "ANTHROPIC_API_KEY": self.key,
            "ANTHROPIC_BASE_URL": self.address,
            "LOCAL_MODEL_KEY": self.key,
            "LOCAL_MODEL_URL": self.address,
            "MODEL_SILENCE_SECONDS": self.silence_seconds,
        }

    @property
    def env(self):
        return {f"ORPROGRAM_{name}": str(value) for name, value in self.settings.items()}

    def script(self, *actions):
        self._script.extend(actions)

    def script_lookups(self, *actions):
        self._lookups.extend(actions)

    def script_aside(self, kind, *actions):
        self._aside_scripts[kind].extend(actions)

    def _aside(self, kind, call, lists_lookups):
        with self._lock:
            script = self._aside_scripts[kind]
            if lists_lookups and not (script and isinstance(script[0], UseTool)):
                return {"lookups": []}
            action = script.popleft() if script else asides.kinds()[kind].sound
            self.asides[kind].append(call)
        return action(call) if callable(action) else action

    def action_for(self, call, *, lists_lookups):
        if kind := asides.kind_of(call):
            return self._aside(kind, call, lists_lookups)
        with self._lock:
            if lists_lookups and self._lookups:
                action = self._lookups.popleft()
            elif lists_lookups and not (self._script and isinstance(self._script[0], UseTool)):
                return {"lookups": []}
            else:
                action = self._script.popleft() if self._script else self.author
            self.calls.append(call)
        return action(call) if callable(action) else action


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass

    def handle(self):
        self.standin = self.server.standin
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        self._answer(self.standin.wires["/v1/chat/completions"], self._list_models)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        wire = self.standin.wires.get(self.path, self.standin.wires["/v1/messages"])
        self._answer(wire, lambda: self._complete(wire, body))

    def _answer(self, wire, respond):
        self.standin.paths.append(self.path)
        try:
            if self.path not in (*self.standin.wires, "/v1/models"):
                raise Status(404, "Not found", "not_found_error")
            sent = self.headers.get("X-Api-Key") or self.headers.get("Authorization", "")
            if sent.removeprefix("Bearer ") != self.standin.key:
                raise WrongKey
            respond()
        except Status as status:
            self._send(status.code, wire.error(status), status.headers)
        except ConnectionError:
            raise
        except BaseException as error:
            self.standin.errors.append(error)
            self._send(400, wire.error(Status(400, f"The stand-in failed: {error!r}")))

    def _list_models(self):
        card = {"id": self.standin.model, "object": "model", **self.standin.card}
        self._send(200, {"object": "list", "data": [card]})

    def _complete(self, wire, body):
        if body.get("model") != self.standin.model:
            raise WrongModel
        call = wire.read(body, {name.lower(): value for name, value in self.headers.items()})
        action = self.standin.action_for(call, lists_lookups=wire.lists_lookups(call))
        if isinstance(action, Status):
            raise action
        if action == Silence():
            self._wait_for_hang_up()
            return
        model = (isinstance(action, Answer) and action.model) or self.standin.model
        opening, closing = wire.events(call, action, model)
        self._begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        self._stream(*opening)
        match action:
            case CutStream(dropped=True):
                self.close_connection = True
            case CutStream():
                self._stream("")
            case MidStreamError():
                self._stream(wire.mid_stream_error, "")
            case Silence():
                self._wait_for_hang_up()
            case Endless():
                self._wait_for_hang_up(wire.ping)
            case _:
                self._stream(*closing, "")
                # As llama.cpp does, it takes no more on this connection, and has not said so.
                self._wait_for_hang_up()

    def _wait_for_hang_up(self, *pings):
        self.close_connection = True
        while not (self.standin.stopping.is_set() or select.select([self.connection], [], [], 0.02)[0]):
            self._stream(*pings)

    def _begin(self, code, headers):
        self.send_response(code)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _send(self, code, content, headers=None):
        data = json.dumps(content).encode()
        self._begin(
            code, {"Content-Type": "application/json", "Content-Length": len(data), **(headers or {})}
        )
        self.wfile.write(data)

    def _stream(self, *events):
        """An empty event ends the response."""
        for data in map(str.encode, events):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
