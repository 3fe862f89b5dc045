"""Failed jobs, silences and track records."""

from tests.access.lines import ADMINISTRATOR, MANAGEMENT, MEMBERS, get, post
from tests.agents.health.support import furnish_failed_jobs


def furnish(world):
    furnish_failed_jobs(world.program)


PAGES = [
    line
    for prefix, let_in in (("", MANAGEMENT), ("installation-", ADMINISTRATOR))
    for line in (
        get(f"{prefix}health", let_in),
        post(f"{prefix}job-retry", let_in, "JOB-001"),
        get(f"{prefix}job-discard", let_in, "JOB-001"),
        post(f"{prefix}job-discard", let_in, "JOB-001", reason="Done by hand."),
    )
]

REST = [
    get("api:stall-list", MANAGEMENT),
    get("api:failed-job-list", MANAGEMENT),
    get("api:failed-job-detail", MANAGEMENT, "JOB-001"),
    post("api:failed-job-retry", MANAGEMENT, "JOB-001"),
    post("api:failed-job-discard", MANAGEMENT, "JOB-001", reason="Done by hand."),
    get("api:track-records", MEMBERS),
    get("api:track-record", MEMBERS, "operations"),
]
