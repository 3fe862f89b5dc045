"""What runs inside beat, which watches the workers as they watch it."""

import logging
from typing import Any

from celery import beat
from django.db import close_old_connections, connection

from orprogram.ledger import pulse

logger = logging.getLogger(__name__)


class Scheduler(beat.Scheduler):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.watcher = pulse.Watcher()

    def keep_watch(self) -> None:
        try:
            pulse.note_beat()
            self.watcher.look_if_due()
        except Exception:
            logger.exception("Beat could not reach the database")
            connection.close()

    def tick(self, *args: Any, **kwargs: Any) -> float:
        close_old_connections()
        self.keep_watch()
        return min(super().tick(*args, **kwargs), pulse.BETWEEN_LOOKS.total_seconds())
