"""What to do after a try that failed. No ORM."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

BACK_OFF = tuple(timedelta(minutes=each) for each in (1, 5, 15, 60))
# A safety escalation cannot wait an hour for one channel while there is another.
URGENT_TRIES = 2
AFTER_FAILURE = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=7)


@dataclass(frozen=True)
class Miss:
    channel: str
    # Trying again there is pointless.
    for_good: bool


@dataclass(frozen=True)
class Step:
    # Empty when nothing is left to try.
    channel: str
    wait: timedelta = timedelta()
    # Every channel has had its tries, so someone must be told.
    failed: bool = False


def next_step(channels: Sequence[str], misses: Sequence[Miss], *, urgent: bool, age: timedelta) -> Step:
    """`channels` are the reader's, the preferred one first. `age` counts from the first miss."""
    allowed = URGENT_TRIES if urgent else len(BACK_OFF) + 1
    counts = {channel: sum(each.channel == channel for each in misses) for channel in channels}
    hopeful = [each for each in channels if Miss(each, for_good=True) not in misses]
    for channel in hopeful:
        if counts[channel] < allowed:
            return Step(channel, BACK_OFF[counts[channel] - 1] if counts[channel] else timedelta())
    if not hopeful or age >= GIVE_UP_AFTER:
        return Step("", failed=True)
    channel = min(hopeful, key=counts.__getitem__)
    beyond = sum(counts[each] - allowed for each in hopeful)
    return Step(
        channel, BACK_OFF[min(beyond + 1, len(BACK_OFF) - 1)] if urgent else AFTER_FAILURE, failed=True
    )
