"""Work on items that hold no area, so that verifiers have something to look at."""

from agents.actions.items import take_step
from agents.actions.owners import match_owner
from agents.items.steps import Act
from agents.queries.items import Items
from agents.queries.snapshot import Snapshot
from governance.demo.stage import Stage
from governance.demo.start_up import CONTRACTORS, NAMES


def _his(stage: Stage, type: str) -> dict[str, str]:
    """The numbers of the contributor's items, by what they say."""
    items = Items(Snapshot(stage.program), type)
    return {each.text: each.number for each in items if each.row.owner == NAMES["contributor"]}


def work_off_some_items(stage: Stage) -> None:
    punch, checklist = (stage.program.registers.get(type=type) for type in ("punch", "checklist"))
    match_owner(stage.program, actor=stage.by("manager"), name=CONTRACTORS[0], member="execution")
    numbers = _his(stage, "punch")
    breather, scraper, plate = (
        numbers[text]
        for text in (
            "Breather is the transport plug",
            "Primary scraper needs setting",
            "Tag plate is missing",
        )
    )
    fitted = "The transport plug is out, and the maker's breather is fitted."
    record = stage.pdf("Breather fitting record", fitted)
    take_step(punch, Act.CLOSED, [breather], actor=stage.by("contributor"), note=fitted, evidence=record)
    take_step(
        punch, Act.CLOSED, [scraper, plate], actor=stage.by("contributor"), note="Done on the walk-down."
    )
    take_step(punch, Act.VERIFIED, [plate], actor=stage.by("execution"))
    gap = "It still stands clear of the belt on the drive side."
    take_step(punch, Act.RETURNED, [scraper], actor=stage.by("execution"), note=gap)
    two = list(_his(stage, "checklist").values())[:2]
    take_step(
        checklist, Act.CLOSED, two, actor=stage.by("contributor"), note="Seen to on the lubrication round."
    )
