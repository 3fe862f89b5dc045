from governance.models.gates import Attestation, AttestedCriterion, Decision, Outcome, Package, Waiver
from governance.models.schedules import MilestoneLink, ScheduleImport, ScheduleProposal, ScheduleUpload
from governance.models.seals import Seal, WeeklyCheck

__all__ = [
    "Attestation",
    "AttestedCriterion",
    "Decision",
    "MilestoneLink",
    "Outcome",
    "Package",
    "ScheduleImport",
    "ScheduleProposal",
    "ScheduleUpload",
    "Seal",
    "Waiver",
    "WeeklyCheck",
]
