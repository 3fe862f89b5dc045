"""Sierra Verde's systems, punch list and checklist, drawn from a seed and model-written phrases.

Water and utilities is ready to start up. One A item of the contributor's holds Reagents.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from agents.specialists.execution.systems import Stage as SystemStage
from agents.specialists.operations.checklist import ChecklistItem
from agents.specialists.operations.starter import starter_table
from governance.demo.areas import AREAS, ONE_ITEM_SHORT, READY, Row
from governance.demo.cast import CAST, lead_of
from governance.demo.sample import Sample, as_upload
from governance.demo.stage import Stage

SEED = 3800
# In the sample's own calendar. No A item falls due until five weeks after its week.
RECORDED_TO, A_ITEMS_DUE, PERFORMANCE_TEST = "2026-12-16", "2027-01-29", "2027-06-04"
ITEMS_OF_A_SYSTEM = (18, 40)
NAMES = {person.username: person.name for person in CAST}
CONTRACTORS = ("Andes Montajes", "Cordillera Electrical", "Puna Piping")
# How far each area's checklist has come.
_DONE = dict(zip(AREAS.values(), (0.75, 0.6, 0.5, 0.4, 0.3, 0.92, 0.85), strict=True))
# The contributor's open punch items: system, tag, category and description.
HIS_PUNCH_ITEMS = (
    ("700-01", "PU", "A", "Spray shield is missing from the acid unloading pump's discharge flange"),
    ("700-02", "TK", "B", "Level gauge cannot be read from the walkway"),
    ("100-03", "GB", "B", "Breather is the transport plug"),
    ("100-04", "CV", "B", "Primary scraper needs setting"),
    ("200-01", "GB", "B", "Oil level cannot be seen from the floor"),
    ("200-03", "GB", "C", "Oil grade is not marked"),
    ("600-02", "PU", "C", "Tag plate is missing"),
)
# And those of the checklist: the area and the topic of which he has all that is not critical.
_HIS_TOPIC = (AREAS["100"], "Lubrication")


def _text(day: date | None) -> str:
    return day.isoformat() if day else ""


def _location(system: str) -> str:
    area, number = system.split("-")
    return f"SV-01-CU-{area}-S{int(number)}"


class StartUp:
    """The rows of the three registers, the same each time."""

    def __init__(self, sample: Sample) -> None:
        self.sample, self.last = sample, sample.day(RECORDED_TO)
        self._plan = sample.table("sierra-verde-systems.csv")

    def _if_past(self, day: date) -> date | None:
        return day if day <= self.last else None

    def _between(self, draw: Random, first: date, last: date) -> date:
        """A weekday, where the span has one."""
        days = [first + timedelta(days) for days in range((last - first).days + 1)]
        return draw.choice([day for day in days if day.weekday() < 5] or [last])

    def systems(self) -> list[Row]:
        def system(plan: Row) -> Row:
            row = {name: plan[name] for name in ("code", "description", "depends_on", "milestone")}
            row |= {"area": AREAS[plan["code"][:3]], "locations": _location(plan["code"])}
            for stage in SystemStage:
                late = int(plan["slip_days"]) if stage == SystemStage.MECHANICAL_COMPLETION else 0
                reached = plan[stage] and self._if_past(date.fromisoformat(plan[stage]) + timedelta(late))
                row |= {f"planned_{stage}": plan[stage], f"actual_{stage}": _text(reached or None)}
            return row

        return list(map(system, self._plan))

    def _tags(self) -> dict[tuple[str, str], list[str]]:
        """By their system's location and their letters."""
        tags = defaultdict(list)
        for item in self.sample.rows("equipment"):
            tags[item["location"].rsplit("-", 2)[0], item["tag"].split("-")[1]].append(item["tag"])
        return tags

    def _punch_item(self, draw: Random, plan: Row, category: str) -> Row:
        """Items are found on the walk-downs before mechanical completion, and worked off after them."""
        complete = min(date.fromisoformat(plan["mechanical_completion"]), self.last + timedelta(days=7))
        raised = self._between(draw, complete - timedelta(weeks=6), min(complete, self.last - timedelta(3)))
        usual = {"A": 8, "B": 30, "C": 70}[category]
        verified = self._if_past(raised + timedelta(2 + int(draw.expovariate(1 / usual))))
        if category == "A" and AREAS[plan["code"][:3]] in (READY, ONE_ITEM_SHORT):
            verified = verified or self.last
        owner = draw.choice([NAMES["execution"]] * 4 + [NAMES["assets"]] * 4 + [draw.choice(CONTRACTORS)])
        if verified:
            due = raised + timedelta(2 * usual)
        elif category == "A":
            due = self.sample.day(A_ITEMS_DUE)
        else:
            due = self._between(draw, self.sample.day(A_ITEMS_DUE), self.sample.day(PERFORMANCE_TEST))
        return {
            "owner": owner,
            "due_date": _text(due),
            "cleared_by": owner if verified or draw.random() < 0.06 else "",
            "verified_by": NAMES["operations"] if verified else "",
            "raised_on": _text(raised),
            "verified_on": _text(verified),
        }

    def _punch_items(self) -> Iterator[Row]:
        draw, tags, phrases = Random(SEED), self._tags(), self.sample.punch_phrases
        his = dict.fromkeys(("cleared_by", "verified_by", "verified_on"), "") | {
            "owner": NAMES["contributor"],
            "due_date": _text(self.sample.day(A_ITEMS_DUE)),
            "raised_on": _text(self.last - timedelta(days=2)),
        }
        for system, letters, category, description in HIS_PUNCH_ITEMS:
            tag = tags[_location(system), letters][0]
            yield {"system": system, "tag": tag, "description": description, "category": category} | his
        for plan in self._plan:
            possible = [
                {"system": plan["code"], "tag": tag, "description": description, "category": category}
                for letters in plan["equipment"].split()
                for tag in tags[_location(plan["code"]), letters][1:]
                for category, descriptions in phrases[letters].items()
                for description in descriptions[:: 1 if category != "A" else draw.choice((2, -2))]
            ]
            for found in draw.sample(possible, draw.randint(*ITEMS_OF_A_SYSTEM)):
                yield found | self._punch_item(draw, plan, found["category"])

    def punch(self) -> list[Row]:
        items = sorted(self._punch_items(), key=lambda item: item["raised_on"])
        heading = ("system", "tag", "description", "category", "owner", "due_date")
        return [
            {"number": f"PL-{number:04}", **dict.fromkeys(heading, ""), **item}
            for number, item in enumerate(items, 1)
        ]

    def _checklist_item(self, draw: Random, item: ChecklistItem) -> Row:
        lead, critical = lead_of(item.workstream), item.priority == "critical"
        his = (item.area, item.topic) == _HIS_TOPIC and not critical
        share = _DONE[item.area] if item.needed_by == "G3" and not his else 0
        status = draw.choices(("open", "in_progress", "done"), (14, 5, 1))[0] if share else "open"
        if draw.random() < share or (critical and item.area in (READY, ONE_ITEM_SHORT)):
            status = "verified"
        done, verified = status in ("done", "verified"), status == "verified"
        # Slowly at first, and sooner in the areas that are ahead.
        day = self.last - timedelta(int(draw.triangular(0, 40 + 100 * _DONE[item.area], 10)))
        given = (
            "number",
            "area",
            "workstream",
            "topic",
            "item",
            "priority",
            "needed_by",
            "expected_evidence",
        )
        return {name: item.written(name) for name in given} | {
            "owner": NAMES["contributor" if his else lead],
            "status": status,
            "evidence": f"{item.expected_evidence}, filed under {item.number}" if done else "",
            "verifier": NAMES["manager" if lead == "operations" else "operations"],
            "verified_on": _text(day if verified else None),
        }

    def checklist(self) -> list[Row]:
        draw = Random(SEED)
        return [self._checklist_item(draw, item) for item in starter_table(list(AREAS.values()))]


def hand_in_the_start_up_registers(stage: Stage) -> None:
    start_up = StartUp(stage.sample)
    for type, rows in (
        ("systems", start_up.systems()),
        ("punch", start_up.punch()),
        ("checklist", start_up.checklist()),
    ):
        stage.submit(type, as_upload(type, rows))
