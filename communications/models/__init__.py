from communications.models import adoption, bulletins, deliveries, plans, rfis, stakeholders, surveys

__all__ = ["adoption", "bulletins", "deliveries", "plans", "rfis", "stakeholders", "surveys"]
