"""A small model can fall into saying one thing over and over, until its tokens run out."""

import re

REPEATS = 6
SHORTEST_LOOP = 600
LONGEST_PERIOD = 1500
_STEP_NUMBER = re.compile(r"\d{1,3}[.)] ")


def is_looping(text: str) -> bool:
    """Whether it ends in the same words many times over, with at most a list's numbers changing."""
    # The last characters may be half of a step's number.
    tail = _STEP_NUMBER.sub("", text[-2 * REPEATS * LONGEST_PERIOD :])[:-4]
    for period in range(1, LONGEST_PERIOD + 1):
        length = max(REPEATS * period, SHORTEST_LOOP)
        if length > len(tail):
            return False
        if tail[period - length :] == tail[-length:-period]:
            return True
    return False
