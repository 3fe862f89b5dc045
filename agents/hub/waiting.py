"""Waiting for any process to write to a program.

Every write lengthens the program's audit chain. One look at those lengths serves all who wait, on one
connection and one thread, and there is none while nobody waits.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import DatabaseError, connections

from orprogram.ledger.models import Chain

LOOK_SECONDS = 0.025
AFTER_A_FAULT_SECONDS = 1

logger = logging.getLogger(__name__)


def _lengths(chains: set[int]) -> dict[int, int]:
    return dict(Chain.objects.filter(pk__in=chains).values_list("pk", "length"))


class Lookout:
    def __init__(self) -> None:
        self._waiting: dict[asyncio.Event, tuple[int, int]] = {}
        self._thread = ThreadPoolExecutor(1, "lookout")
        self._watching: asyncio.Task[None] | None = None

    async def wait(self, chain: int, seen: int, seconds: float) -> None:
        """Until the chain is longer than `seen`, or the time is up."""
        moved = asyncio.Event()
        self._waiting[moved] = (chain, seen)
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(moved.wait(), seconds)
        finally:
            del self._waiting[moved]

    async def _watch(self) -> None:
        try:
            while self._waiting:
                await asyncio.sleep(await self._look())
        finally:
            self._thread.submit(connections.close_all)

    async def _look(self) -> float:
        chains = {chain for chain, _seen in self._waiting.values()}
        try:
            lengths = await asyncio.wrap_future(self._thread.submit(_lengths, chains))
        except DatabaseError:
            logger.exception("The hub cannot look for new messages.")
            self._thread.submit(connections.close_all)
            return AFTER_A_FAULT_SECONDS
        for moved, (chain, seen) in self._waiting.items():
            if lengths.get(chain, 0) > seen:
                moved.set()
        return LOOK_SECONDS
