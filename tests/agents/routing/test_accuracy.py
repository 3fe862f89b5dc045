"""How often keywords agree with the model-labelled requests. Run with `-s` to see the figures and misses."""

from pathlib import Path

import pytest
import yaml

from agents.routing.deciding import Wanted, by_keywords
from orprogram.errors import Refused
from orprogram.programs.workstreams import Workstream


def routed(request):
    try:
        (choice,) = by_keywords(Wanted(request, list(Workstream))).chosen
    except Refused:
        return ["none"]
    return [choice.workstream.area, choice.skill_group, choice.type]


@pytest.mark.parametrize(
    ("name", "floors", "most_misrouted"), [("tuning", (58, 58, 58), 1), ("held_out", (18, 18, 16), 5)]
)
def test_keywords_agree_with_the_labels(name, floors, most_misrouted):
    labels = yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_text(encoding="utf-8"))
    found = {request: (routed(request), label.split()) for request, label in labels.items()}
    right = [sum(got[:depth] == label[:depth] for got, label in found.values()) for depth in (1, 2, 3)]
    print(f"\n{name}, of {len(labels)}: specialist {right[0]}, skill group {right[1]}, type {right[2]}")
    misrouted = sum(got[0] not in ("none", label[0]) for got, label in found.values())
    print(f"  To the wrong specialist: {misrouted}")
    for request, (got, label) in found.items():
        if got != label:
            print(f"  {request}: {' '.join(got)}, not {' '.join(label)}")
    assert all(count >= floor for count, floor in zip(right, floors, strict=True)), right
    assert misrouted <= most_misrouted
