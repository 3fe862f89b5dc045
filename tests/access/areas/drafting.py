"""Specialists, their runs and their attempts."""

from tests.access.bodies import SECTIONS
from tests.access.figures import FIGURES
from tests.access.lines import ASSIGNEE, LEAD, MANAGEMENT, MANAGER, MEMBERS, TRUSTED, WORKERS, get, post
from tests.agents.drafting.cases import furnish_runs
from tests.cast import user_named

GUIDANCE = {"guidance": "Use the headcount fact."}
ANSWER = {"text": "Four of them."}
MENDED = dict.fromkeys(SECTIONS, "We will employ [[fact:workforce.total_fte]] people in all.")
TYPED = {f"section{place}": text for place, text in enumerate(MENDED.values(), 1)}
# A question about an assigned task goes to its assignee, and the lead has no copy to reply to.
ASKED = MANAGER | ASSIGNEE


def furnish(world):
    made = furnish_runs(world.team, f"It pays {FIGURES['salary']}.", user_named("assignee"))
    program = world.program
    world.name(
        **made,
        question=made["waiting"].question,
        attempt=made["escalated"].attempts.first(),
        canary=program.canaries.get(),
        monitoring=program.monitoring.get(),
        pause=program.pauses.get(kind="set_up"),
    )
    world.names["escalated_step"] = made["escalated"].step


def _form(name, let_in, /, *arguments, **data):
    return [get(name, let_in, *arguments), post(name, let_in, *arguments, **data)]


PAGES = [
    get("specialists", MEMBERS),
    get("specialist", MEMBERS, "operations"),
    *(get("run", MEMBERS, f"{{{name}}}") for name in ("handed_in", "escalated", "waiting", "escalated_rows")),
    get("run-download", MEMBERS, "{escalated}"),
    get("run-download", MEMBERS, "{escalated_rows}"),
    get("question-run", MANAGEMENT | ASSIGNEE, "{question}")
    .giving(302)
    .hidden_from(MEMBERS - MANAGEMENT - ASSIGNEE),
    *_form("task-draft", WORKERS, "{undrafted}", **GUIDANCE),
    get("run-answer", ASKED | LEAD, "{waiting}"),
    post("run-answer", ASKED, "{waiting}", **ANSWER),
    *_form("run-retry", WORKERS, "{escalated}", **GUIDANCE),
    *_form("run-take-over", WORKERS, "{escalated}"),
    *_form("run-edit", WORKERS, "{escalated}", step="{escalated_step}", **TYPED),
    get("attempts", MEMBERS),
    get("attempt", MEMBERS, "{attempt}"),
    get("attempt", TRUSTED, "{confidential_attempt}"),
]

REST = [
    get("api:drafting", MEMBERS),
    get("api:specialist-list", MEMBERS),
    get("api:specialist-detail", MEMBERS, "operations"),
    get("api:run-list", MEMBERS),
    post("api:run-list", WORKERS, task="{undrafted}"),
    get("api:run-detail", MEMBERS, "{escalated}"),
    get("api:run-draft", MEMBERS, "{escalated}"),
    get("api:run-rows", MEMBERS, "{escalated_rows}"),
    post("api:run-answer", ASKED, "{waiting}", **ANSWER),
    post("api:run-retry", WORKERS, "{escalated}", **GUIDANCE),
    post("api:run-take-over", WORKERS, "{escalated}"),
    post("api:run-edit", WORKERS, "{escalated}", sections=MENDED),
    get("api:attempt-list", MEMBERS),
    get("api:attempt-detail", MEMBERS, "{attempt}"),
    get("api:attempt-detail", TRUSTED, "{confidential_attempt}"),
    get("api:canary-list", MEMBERS),
]
