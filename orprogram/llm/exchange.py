"""One request's rounds with a model: their connection, deadline, lookups and usage."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from ssl import SSLContext
from typing import Any, cast

import httpx2
from django.utils.translation import gettext as _
from pydantic import ValidationError

from orprogram.errors import UserError
from orprogram.llm.service import Service, Stopped
from orprogram.llm.types import Ending, Fault, Lookup, Reply, Request, Usage
from orprogram.redaction import redact

CONNECT_SECONDS = 10
# What a service wraps around a request: its chat template, and its own words on tools and schemas.
WRAPPING_TOKENS = 1000
# For an estimate, on the dear side. English runs to about four.
BYTES_IN_A_TOKEN = 3


@cache
def _tls(trust_env: bool) -> SSLContext:
    """Reading the authorities' certificates is slow, so each process does it once."""
    return httpx2.create_ssl_context(trust_env=trust_env)


class Exchange:
    def __init__(self, service: Service, request: Request) -> None:
        self.service, self.request = service, request
        self.deadline = time.monotonic() + request.seconds
        silence = min(service.silence_seconds, max(request.seconds, CONNECT_SECONDS))
        self.timeout = httpx2.Timeout(silence, connect=CONNECT_SECONDS)
        self.text = ""
        self.model = ""
        self.usage = Usage()
        self.lookups: list[Lookup] = []
        self._sent = self._allowed = 0

    def run(self, converse: Callable[["Exchange", httpx2.Client], Ending], *, proxies: bool) -> Reply:
        """However `converse` ends, the reply or the fault carries what was used until then."""
        try:
            with httpx2.Client(
                timeout=self.timeout,
                # llama.cpp closes a connection after a stream without saying so, which breaks the next round.
                limits=httpx2.Limits(max_keepalive_connections=0),
                # A redirect would send the program's data to an address that nobody chose.
                follow_redirects=False,
                trust_env=proxies,
                verify=_tls(proxies),
                event_hooks={"response": [self._watch]},
            ) as http:
                ending = converse(self, http)
        except Stopped as stopped:
            ending = stopped.ending
        except Fault as fault:
            fault.usage = self.usage
            raise
        return Reply(self.text, ending, self.model, self.usage, tuple(self.lookups))

    def begin_round(self, body: dict[str, Any], max_tokens: int) -> None:
        self.text = ""
        self.require_time()
        self._sent = len(json.dumps(body, ensure_ascii=False, default=str).encode(errors="replace"))
        self._allowed = max_tokens
        if self.request.meter:
            # No token is shorter than a byte. Earlier thinking may come back whole, though it was not shown.
            most = self._sent + WRAPPING_TOKENS + self.usage.output
            self.request.meter(self.usage, Usage(cache_write=most, output=max_tokens))

    def end_round(self, reported: Usage, received: str, *, finished: bool) -> None:
        """A stream tells its usage last, so one that is cut tells too little, or nothing."""
        if not reported.total - reported.output:
            reported = replace(reported, input=self._sent // BYTES_IN_A_TOKEN)
        if not (finished and reported.output):
            arrived = min(len(received.encode(errors="replace")) // BYTES_IN_A_TOKEN, self._allowed)
            reported = replace(reported, output=max(reported.output, arrived))
        if not finished:
            reported = replace(reported, unseen=max(self._allowed - reported.output, 0))
        self.usage += reported

    def require_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise Stopped("overtime")

    def require_stream(self, response: httpx2.Response) -> None:
        if not response.headers.get("content-type", "").startswith("text/event-stream"):
            raise self.service.not_a_model_server()

    def broken(self, error: BaseException | None) -> Fault:
        """What a failure of the connection means."""
        if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
            return self.service.unreachable(error)
        if isinstance(error, httpx2.TimeoutException):
            return self.service.silent()
        return self.service.cut_short()

    def look_up(self, name: str, arguments: dict[str, Any]) -> Lookup:
        """A lookup that fails tells the model why, so that it can try another."""
        try:
            lookup = Lookup(name, arguments, redact(self._run_tool(name, arguments)))
        except UserError as error:
            lookup = Lookup(name, arguments, redact(str(error)), failed=True)
        self.lookups.append(lookup)
        return lookup

    def _run_tool(self, name: str, arguments: dict[str, Any]) -> str:
        tools = {tool.name: tool for tool in self.request.tools}
        if name not in tools:
            message = _("There is no tool called %(name)s. The tools are: %(tools)s.")
            raise UserError(message % {"name": name, "tools": ", ".join(tools)})
        try:
            valid = tools[name].arguments.model_validate(arguments)
        except ValidationError as error:
            faults = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
            raise UserError(_("The arguments are not valid. %(faults)s") % {"faults": faults}) from None
        return tools[name].run(valid)

    def _watch(self, response: httpx2.Response) -> None:
        if response.is_success:
            response.stream = _Watched(cast(httpx2.SyncByteStream, response.stream), self.require_time)


class _Watched(httpx2.SyncByteStream):
    """Looks at the time as bytes arrive. Events would not do: a thinking model may send only pings."""

    def __init__(self, stream: httpx2.SyncByteStream, check: Callable[[], None]) -> None:
        self.stream, self.check = stream, check

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self.stream:
            self.check()
            yield chunk

    def close(self) -> None:
        self.stream.close()
