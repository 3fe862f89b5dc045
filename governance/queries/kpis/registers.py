"""KPIs from the accepted registers, counted as the gate's criteria count them. None gives an amount."""

from collections.abc import Callable
from decimal import Decimal

from django.utils.translation import gettext as _

from agents.queries.snapshot import REGISTER_GATES
from agents.readiness.criteria import CRITERIA, Horizon
from agents.readiness.judging import Requirement
from agents.registers.catalogue import register_type
from governance.kpis.metrics import PROGRAM, Measurement, share
from governance.queries.earned_value import performance_indices
from governance.queries.kpis.work import Measured, page
from governance.queries.records import Records
from orprogram.programs.models import Gate


def start_up_gate(records: Records) -> Gate | None:
    """The next gate that is judged from the registers, or else the last."""
    gates = [gate for gate in records.gates if gate.code in REGISTER_GATES]
    return next((gate for gate in gates if gate.passed_on is None), gates[-1] if gates else None)


def _not_kept(register: str) -> Measured:
    basis = _("%(register)s: no accepted version.") % {"register": register_type(register).title}
    return {PROGRAM: Measurement(basis=basis)}


def index(name: str) -> Callable[[Records], Measured]:
    def measure(records: Records) -> Measured:
        if "evm" not in records.snapshot.checksums:
            return _not_kept("evm")
        found = next(each for each in performance_indices(records) if each.name == name)
        basis = (
            _("From the accepted earned value register.") if found.health else _("Nothing to divide by yet.")
        )
        return {PROGRAM: Measurement(found.value, basis, page(records, "register", "evm"), found.exact)}

    return measure


def tally(requirement: Requirement) -> Callable[[Records], Measured]:
    """Rows that are needed later, or are waived, are left out."""
    criterion = next(each for each in CRITERIA if requirement in each.requirements)
    register = requirement.registers[0]

    def measure(records: Records) -> Measured:
        if register not in records.snapshot.checksums:
            return _not_kept(register)
        gate = start_up_gate(records)
        horizon = Horizon(gate.code, gate.target_date) if gate else Horizon(REGISTER_GATES[-1], records.today)
        waivers = records.waivers_in_force(gate) if gate else []
        waived = {ref for each in waivers if each.criterion == criterion.name for ref in each.refs}
        judged = criterion.assess(records.snapshot.context, horizon, waived).judged
        outcome = next(outcome for each, outcome in judged if each is requirement)
        if outcome.shares:
            part, whole = outcome.shares[0].have, outcome.shares[0].need
        else:
            part, whole = Decimal(len(outcome.counted) - len(outcome.blockers)), Decimal(len(outcome.counted))
        link = page(records, "register", register)
        if not whole:
            return {PROGRAM: Measurement(basis=_("The register has no row that counts yet."), link=link)}
        return {PROGRAM: share(part, whole, outcome.summary.replace("%", "%%"), link)}

    return measure
