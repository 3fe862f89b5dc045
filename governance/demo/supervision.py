"""The scenes in which agents are supervised."""

from governance.demo import contracts, control, health, hub, plans, reviews, talks, track_records
from governance.demo.stage import Stage

_TOPICS = (contracts, control, health, hub, plans, reviews, talks, track_records)
SCENES = tuple(scene for topic in _TOPICS for scene in topic.SCENES)


def leave_waiting(stage: Stage) -> None:
    for topic in _TOPICS:
        topic.leave_waiting(stage)
