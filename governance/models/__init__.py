# Django must meet these. They are imported by their module's name.
from governance.models import cycle, forecast, kpis, lessons, portfolio, ramp_up, reports  # noqa: F401
from governance.models.authorisations import Authorisation, Certificate, LaterBlocker, Revocation
from governance.models.gates import Attestation, AttestedCriterion, Decision, Outcome, Package, Waiver
from governance.models.schedules import MilestoneLink, ScheduleImport, ScheduleProposal, ScheduleUpload
from governance.models.seals import Seal, WeeklyCheck

__all__ = [
    "Attestation",
    "AttestedCriterion",
    "Authorisation",
    "Certificate",
    "Decision",
    "LaterBlocker",
    "MilestoneLink",
    "Outcome",
    "Package",
    "Revocation",
    "ScheduleImport",
    "ScheduleProposal",
    "ScheduleUpload",
    "Seal",
    "Waiver",
    "WeeklyCheck",
]
