"""Punch items in each state, their owners, and a file that clashes with a step."""

from agents.actions.items import take_step
from agents.actions.owners import match_owner
from agents.items.steps import Act
from agents.queries.items import Items
from agents.queries.snapshot import Snapshot
from documents.uploads import Upload
from tests.access.lines import ASSIGNEE, MANAGEMENT, MANAGER, MEMBERS, PLANNERS, VIEWER, get, post
from tests.agents.registers.support import csv_of
from tests.cast import PDF

CLOSERS = MANAGER | ASSIGNEE
NOTE = {"note": "Seen on site."}
MATCH = {"name": "Rigger", "member": "assignee"}


def _file(*numbers):
    cells = {"category": "B", "owner": "Fitter", "system": "", "tag": ""}
    return Upload("punch.csv", csv_of("punch", *(cells | {"number": each} for each in numbers)))


def furnish(world):
    team = world.team
    submission = team.submit("punch", _file("P/1", "P/2", "P/3"), "execution")
    assert submission.standing.state == "accepted", submission.findings
    match_owner(team.program, actor=team.manager, name="Fitter", member="assignee")
    punch = team.register("punch")
    closed = take_step(punch, Act.CLOSED, ["P/2", "P/3"], actor=team.member("assignee").actor, evidence=PDF)
    take_step(punch, Act.VERIFIED, ["P/3"], actor=team.hse)
    world.name(clashing=team.submit("punch", _file("P/1", "P/2"), "execution"))
    first = Items(Snapshot(team.program), "punch").find("P/1")
    world.names |= {"item_evidence": closed[0].evidence_id, "open_item": f"{first.version}:P/1"}


PAGES = [
    get("items", MEMBERS, "punch"),
    get("item", MEMBERS, "punch", "P/2"),
    get("item-evidence", MEMBERS, "punch", "{item_evidence}"),
    get("item-step", MEMBERS - VIEWER, "punch", step="close", item="{open_item}"),
    post("item-step", CLOSERS, "punch", step="close", item="{open_item}", **NOTE),
    get("owners", MEMBERS),
    post("owners", MANAGEMENT, **MATCH),
    get("submission-clashes", MANAGER, "{clashing}"),
    post("submission-clashes", MANAGER, "{clashing}", on_clash="overwrite"),
]

REST = [
    get("api:item-list", MEMBERS, "punch"),
    get("api:item-detail", MEMBERS, "punch", "P/2"),
    get("api:item-evidence", MEMBERS, "punch", "{item_evidence}"),
    post("api:item-close", CLOSERS, "punch", items=["P/1"], **NOTE),
    post("api:item-verify", PLANNERS, "punch", items=["P/2"]),
    post("api:item-return", PLANNERS | ASSIGNEE, "punch", items=["P/2"], **NOTE),
    post("api:item-reopen", PLANNERS | ASSIGNEE, "punch", items=["P/3"], **NOTE),
    get("api:owner-list", MEMBERS),
    post("api:owner-match", MANAGEMENT, **MATCH),
    post("api:owner-forget", MANAGEMENT, name="Fitter"),
    post("api:submission-clashes", MANAGER, "{clashing}", on_clash="overwrite"),
]
