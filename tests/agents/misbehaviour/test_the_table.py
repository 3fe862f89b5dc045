import re
from importlib import import_module
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs" / "supervision.md"


def test_every_test_that_the_manual_names_is_there():
    named = re.findall(r"`(test_\w+)\.py::(\w+)`", MANUAL.read_text(encoding="utf-8"))
    assert named
    assert [name for file, name in named if not hasattr(import_module(f"{__package__}.{file}"), name)] == []
