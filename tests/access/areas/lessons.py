"""Lessons and their library."""

from tests.access.bodies import WHY
from tests.access.lines import LEAD, MANAGEMENT, MEMBERS, VIEWER, get, patch, post
from tests.governance.lessons.support import TOLD, captured, proposed, shared

AUTHORS, KEEPERS = MEMBERS - VIEWER, MANAGEMENT | LEAD
REWORDED = TOLD | {"cause": "A guess"}


def furnish(world):
    reusable = shared(world.team)
    world.name(
        lesson=captured(world.team), reusable_lesson=reusable, lesson_approval=proposed(world.team).approval
    )
    world.names["shared_lesson"] = reusable.shared.reference


PAGES = [
    get("lessons", MEMBERS),
    *(get("lessons", MEMBERS, export=each) for each in ("xlsx", "pdf")),
    get("lesson-library", MEMBERS),
    get("lesson-capture", AUTHORS),
    post("lesson-capture", AUTHORS, **TOLD),
    get("lesson", MEMBERS, "{reusable_lesson}"),
    get("approval", MEMBERS, "{lesson_approval}"),
    get("lesson-edit", KEEPERS, "{lesson}"),
    post("lesson-edit", KEEPERS, "{lesson}", **REWORDED),
    get("lesson-withdraw", KEEPERS, "{lesson}"),
    post("lesson-withdraw", KEEPERS, "{lesson}", **WHY),
    post("lesson-reuse", KEEPERS, "{lesson}"),
    post("lesson-stop-reuse", KEEPERS, "{reusable_lesson}"),
]

REST = [
    get("api:lesson-list", MEMBERS),
    post("api:lesson-list", AUTHORS, **TOLD),
    get("api:lesson-gates", MEMBERS),
    get("api:lesson-pdf", MEMBERS),
    get("api:lesson-detail", MEMBERS, "{reusable_lesson}"),
    patch("api:lesson-detail", KEEPERS, "{lesson}", **REWORDED),
    post("api:lesson-reuse", KEEPERS, "{lesson}"),
    post("api:lesson-stop-reuse", KEEPERS, "{reusable_lesson}"),
    post("api:lesson-withdraw", KEEPERS, "{lesson}", **WHY),
    get("api:lesson-library-list", MEMBERS),
    get("api:lesson-library-detail", MEMBERS, "{shared_lesson}"),
    get("api:task-lesson-list", MEMBERS, "{task}"),
]
