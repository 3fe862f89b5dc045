from orprogram.work.models.approvals import Approval, RequiredSigner, Signature
from orprogram.work.models.baselines import Baseline, Placement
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
    "Recipient",
    "RequiredSigner",
    "Signature",
    "Task",
    "Transition",
]
