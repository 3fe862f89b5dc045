"""The demo's fictional people. Each signs in under the name of their role."""

from dataclasses import dataclass

from orprogram.programs.models import Role
from orprogram.programs.workstreams import Workstream


@dataclass(frozen=True)
class Person:
    username: str
    name: str
    role: Role
    leads: Workstream | None = None


DOMAIN = "sierraverde.example.com"

CAST = (
    Person("director", "Elena Quiroga", Role.DIRECTOR),
    Person("manager", "Martín Salas", Role.MANAGER),
    Person("operations", "Olivia Paredes", Role.LEAD, Workstream.OPERATIONS),
    Person("assets", "Andrés Mamani", Role.LEAD, Workstream.ASSET_MANAGEMENT),
    Person("hse", "Helena Soto", Role.LEAD, Workstream.HSE),
    Person("contracts", "Camila Fuentes", Role.LEAD, Workstream.CONTRACTS),
    Person("execution", "Ewan Reid", Role.LEAD, Workstream.EXECUTION),
    Person("controller", "Daniela Cortés", Role.CONTROLLER),
    Person("contributor", "Tomás Vega", Role.CONTRIBUTOR),
    Person("viewer", "Victoria Lam", Role.VIEWER),
)


def lead_of(workstream: str) -> str:
    """The manager looks after governance."""
    return next((person.username for person in CAST if person.leads == workstream), "manager")
