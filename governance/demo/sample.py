"""The Sierra Verde sample, with every date moved by whole weeks so that today falls in its week."""

import csv
import io
import re
from collections.abc import Callable
from datetime import date, timedelta
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

from documents.uploads import Upload
from governance.demo.areas import Row, in_their_areas
from orprogram import clock
from orprogram.formats.yaml_files import read_yaml

SAMPLES = files("governance") / "samples"
MONDAY = date(2026, 12, 21)
_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b")


def _text(path: str) -> str:
    return SAMPLES.joinpath(path).read_text(encoding="utf-8")


def _yaml(text: str) -> Any:
    return read_yaml(text.encode(), "sample.yaml")


def as_upload(type: str, rows: list[Row]) -> Upload:
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return Upload(f"{type}.csv", text.getvalue().encode())


class Sample:
    def __init__(self, today: date | None = None) -> None:
        config = _text("sierra-verde/program.yaml")
        self.zone = ZoneInfo(_yaml(config)["project"]["timezone"])
        self.today = today or clock.today(self.zone)
        self.shift = self.today - timedelta(days=self.today.weekday()) - MONDAY
        self.project: dict[str, Any] = _yaml(self._moved(config))["project"]
        self.facts: dict[str, dict[str, object]] = _yaml(self._moved(_text("sierra-verde/facts.yaml")))[
            "shared_project_state"
        ]
        self.prose: dict[str, dict[str, str]] = _yaml(_text("sierra-verde-prose.yaml"))

    @property
    def library(self) -> dict[str, Any]:
        return self.read("sierra-verde-documents.yaml")

    @property
    def punch_phrases(self) -> dict[str, dict[str, list[str]]]:
        return _yaml(_text("sierra-verde-punch.yaml"))

    def day(self, written: str) -> date:
        """Where a day of the sample's own calendar has moved to."""
        return date.fromisoformat(written) + self.shift

    def _moved(self, text: str) -> str:
        return _DATE.sub(lambda found: self.day(found[0]).isoformat(), text)

    def read(self, path: str) -> Any:
        return _yaml(self._moved(_text(path)))

    def table(self, path: str) -> list[Row]:
        return list(csv.DictReader(io.StringIO(self._moved(_text(path)))))

    def rows(self, type: str) -> list[Row]:
        return in_their_areas(type, self.table(f"sierra-verde/registers/{type}.csv"))

    def register(self, type: str, edit: Callable[[Row], Row] = dict) -> Upload:
        """As it stands today, or with each row put through `edit`."""
        return as_upload(type, [edit(row) for row in self.rows(type)])
