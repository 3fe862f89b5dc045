"""The gate cycle. The world's G4 is cut off before it is held, and its G3 has had no step."""

from governance.actions.cycle import run_step
from tests.access.lines import LEAD, MANAGEMENT, MANAGER, MEMBERS, get, post

WATCHERS = MANAGEMENT | LEAD


def furnish(world):
    run_step(world.team.gate("G4"), actor=world.team.manager, step="cut_off")


PAGES = [
    get("gate-tracker", MEMBERS, "G3"),
    get("gate-watch", WATCHERS, "G3", "{required_task}"),
    post("gate-watch", WATCHERS, "G3", "{required_task}", note="Asked weekly."),
    get("gate-step", MANAGEMENT, "G3", "cut_off"),
    post("gate-step", MANAGEMENT, "G3", "readiness"),
    get("gate-follow-up", MANAGER, "G4", "{lessons_task}"),
    post("gate-follow-up", MANAGER, "G4", "{lessons_task}", note="We met."),
    get("gate-changes", MEMBERS, "G4"),
    get("gate-cut-off-package", MEMBERS, "G4", format="xlsx"),
]

REST = [
    get("api:gate-cycle", MEMBERS, "G4"),
    post("api:gate-cycle", MANAGEMENT, "G3", step="readiness"),
    get("api:gate-tracker", MEMBERS, "G3"),
    post("api:gate-watch", WATCHERS, "G3", item="{required_task}", note="Asked weekly."),
    post("api:gate-close-follow-up", MANAGER, "G4", task="{lessons_task}", note="We met."),
    get("api:gate-changes", MEMBERS, "G4"),
    get("api:gate-changes-file", MEMBERS, "G4", format="xlsx"),
    get("api:gate-cut-off-package", MEMBERS, "G4", format="xlsx"),
]
