"""The scenes in which agents are supervised. The demo has no model, so people play them."""

from governance.demo import contracts, control, hub, plans, reviews, talks
from governance.demo.stage import Stage

SCENES = (*contracts.SCENES, *talks.SCENES)


def leave_waiting(stage: Stage) -> None:
    for topic in (contracts, control, hub, plans, reviews):
        topic.leave_waiting(stage)
