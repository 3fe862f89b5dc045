"""Joins the specialists' contributions into one deliverable, and finds what lies between them."""

from agents.deliverables.synthesis.contributions import Cancelled, Contribution
from agents.deliverables.synthesis.report import synthesise

__all__ = ["Cancelled", "Contribution", "synthesise"]
