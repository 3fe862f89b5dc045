from orprogram.work.models.approvals import Approval, RequiredSigner, Signature
from orprogram.work.models.baselines import Baseline, Placement, PlanChange
from orprogram.work.models.inbox import Escalation, Message, Recipient
from orprogram.work.models.tasks import Comment, Dependency, Task, Transition

__all__ = [
    "Approval",
    "Baseline",
    "Comment",
    "Dependency",
    "Escalation",
    "Message",
    "Placement",
    "PlanChange",
    "Recipient",
    "RequiredSigner",
    "Signature",
    "Task",
    "Transition",
]
