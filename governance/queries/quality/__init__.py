"""How well the program is run, measured from its records. Each is measured only for today."""

from governance.kpis.metrics import Metric
from governance.queries.quality import communications, documents, failure_modes, governance, orchestration

CRITERIA: tuple[Metric, ...] = (
    *orchestration.CRITERIA,
    *governance.CRITERIA,
    *documents.CRITERIA,
    *communications.CRITERIA,
    *failure_modes.CRITERIA,
)
