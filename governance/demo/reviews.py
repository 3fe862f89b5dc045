"""The demo has no model, so its one peer review is a lead's."""

from agents.actions.reviews import give_review, request_review
from agents.models import Standing
from governance.demo.cast import lead_of
from governance.demo.stage import Stage
from orprogram.work.actions.inbox import acknowledge

CHECKED = "I read it against each criterion, and against the alarms and interlocks that my team relies on."


def leave_waiting(stage: Stage) -> None:
    waiting = stage.program.submissions.filter(standing__state=Standing.State.AWAITING_APPROVAL)
    review = request_review(waiting.get(type="operations_manual"), actor=stage.by("manager"))
    give_review(review, actor=stage.by(lead_of(review.reviewer)), comment=CHECKED)
    # The manager reads the answer at once.
    answer = stage.program.messages.get(key=f"peer-review:{review.number}:ended")
    acknowledge(answer, actor=stage.by("manager"))
