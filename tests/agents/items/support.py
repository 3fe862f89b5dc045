import io

from PIL import Image

from agents.actions.items import take_step
from agents.items.steps import Act
from agents.queries.items import Items
from agents.queries.snapshot import Snapshot
from documents.uploads import Upload
from tests.start_up import OPEN, TO_DO, small_plant


def photo(kind="JPEG", name="guard.jpg"):
    data = io.BytesIO()
    Image.new("RGB", (64, 48), "orange").save(data, kind)
    return Upload(name, data.getvalue())


PHOTO = photo()
# Row 3 of each holds the Mill, and the punch item is overdue. The contributor owns every item.
PUNCH = {3: OPEN | {"due_date": "2026-12-10"}}
CHECKLIST = {3: TO_DO}


def plant_with_open_items(**changes):
    return small_plant(**{"punch": PUNCH, "checklist": CHECKLIST} | changes)


def items(plant, type="punch"):
    return Items(Snapshot(plant.program), type)


def item(plant, row, type="punch"):
    return next(each for each in items(plant, type) if each.row.row == row)


def step(plant, act, by, *rows, type="punch", **given):
    numbers = [item(plant, row, type).number for row in rows]
    return take_step(plant.register(type), Act(act), numbers, actor=getattr(plant, by), **given)


def close_and_verify(plant, *rows, type="punch", by="hse"):
    step(plant, "closed", "contributor", *rows, type=type, evidence=PHOTO)
    step(plant, "verified", by, *rows, type=type)
