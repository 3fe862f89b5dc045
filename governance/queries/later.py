"""What the audit log says happened after a moment. It gives the old values of fields with no history."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from orprogram.ledger.models import AuditEvent
from orprogram.programs.models import Program


class Later:
    def __init__(self, program: Program, moment: datetime) -> None:
        self.events = AuditEvent.objects.filter(chain_id=program.chain_id, at__gte=moment).order_by(
            "sequence"
        )

    def subjects(self, *actions: str) -> set[str]:
        return set(self.events.filter(action__in=actions).values_list("subject", flat=True))

    def old_values(self, *actions: str) -> dict[str, dict[str, Any]]:
        """For each subject, what the fields that these actions changed held before the first of them."""
        values: dict[str, dict[str, Any]] = defaultdict(dict)
        for event in self.events.filter(action__in=actions):
            for field, (old, _new) in event.details["changes"].items():
                values[event.subject].setdefault(field, old)
        return values
