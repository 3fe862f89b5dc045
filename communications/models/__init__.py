from communications.models import (
    adoption,
    bulletins,
    deliveries,
    plans,
    polishes,
    rfis,
    stakeholders,
    surveys,
)

__all__ = ["adoption", "bulletins", "deliveries", "plans", "polishes", "rfis", "stakeholders", "surveys"]
