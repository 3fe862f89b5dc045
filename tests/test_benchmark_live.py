"""`bench live` as a user runs it, with the stand-in in a model's place."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.standin import author

ROOT = Path(__file__).parent.parent


@pytest.fixture
def python(standin, tmp_path):
    inherited = {name: value for name, value in os.environ.items() if not name.endswith(("_URL", "_MODULE"))}
    own = standin.env | {"ORPROGRAM_HOME": str(tmp_path)}

    def run(*arguments):
        command = [sys.executable, "-m", *map(str, arguments)]
        return subprocess.run(command, env=inherited | own, cwd=ROOT, capture_output=True, text=True)

    return run


@pytest.mark.slow
def test_the_model_of_a_program_is_tried_and_the_program_is_left_alone(python, standin, tmp_path):
    config = tmp_path / "mine.yaml"
    config.write_text(
        "project: {name: Secret mine, code: MINE, template: none, tasks: [],\n"
        "  timeline: {or_start: 2026-01-05, commissioning_start: 2098-06-02,\n"
        "    commercial_operation: 2098-12-01},\n"
        "  gates: [{gate: G1, target_date: 2098-01-06, deliverables: []}],\n"
        f"  settings: {{model_provider: local, model_name: {standin.model}}}}}\n"
    )
    started = python("orprogram", "start", "--config", config)
    assert started.returncode == 0, started.stderr
    standin.author = author.sound
    standin.script("Sorry.")

    done = python("benchmarks", "live", "--project", "MINE", "--format", "json")

    assert done.returncode == 0, done.stderr
    figures = json.loads(done.stdout)
    assert (figures["accepted_first_attempt"], figures["accepted_second_attempt"]) == (10, 1)
    assert not any("Secret mine" in call.prompt for call in standin.calls)


def test_with_no_model_it_says_how_to_name_one(python):
    done = python("benchmarks", "live")

    assert done.returncode == 1
    assert "--provider and --model" in done.stderr
