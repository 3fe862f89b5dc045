"""A forecast as it was run. Pages, REST, reports and gate packages all show this."""

from datetime import date
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, ConfigDict


class Driver(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: Literal["task", "permit", "spare"]
    # A task's number, or a row's key.
    key: str
    title: str
    link: str
    # The percentage of trials in which it lay on the chain that set the gate's date.
    share: Decimal


class GateForecast(BaseModel):
    model_config = ConfigDict(frozen=True)

    gate: str
    name: str
    target: date
    p10: date
    p50: date
    p90: date
    # The percentage of trials that met the target.
    chance: Decimal
    drivers: tuple[Driver, ...] = ()


class Forecast(BaseModel):
    model_config = ConfigDict(frozen=True)

    as_of: date
    trials: int
    seed: int
    # Those that are still to pass, in order.
    gates: tuple[GateForecast, ...] = ()
    assumptions: tuple[str, ...] = ()

    def of(self, gate: str) -> GateForecast | None:
        return next((each for each in self.gates if each.gate == gate), None)
