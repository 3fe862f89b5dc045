"""How well the program is run, measured from its records."""

from governance.kpis.metrics import Metric

CRITERIA: tuple[Metric, ...] = ()
