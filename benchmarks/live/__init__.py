"""`./run bench live`: small tasks of a fictional plant, drafted by a real model through the real jobs.

It works in an installation of its own. Of a user's program it reads only the drafting settings.
"""

import json
import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

Figures = dict[str, object]

ROOT = Path(__file__).resolve().parents[2]
# Anything that would tie the trial to a real installation.
NOT_INHERITED = ("DATABASE_URL", "REDIS_URL", "ORPROGRAM_S3_URL", "ORPROGRAM_SMTP_URL")
SETTINGS = ("model_provider", "model_name", "input_price", "output_price", "output_tokens")
READ_SETTINGS = """
from orprogram.errors import UserError
from orprogram.programs.command import find_program
from orprogram.programs.models import Actor
try:
    print(find_program({project!r}, Actor.operator()).policy.model_dump_json())
except UserError as error:
    raise SystemExit(str(error))
"""


def add_arguments(parser: Any) -> None:
    parser.add_argument("--project", help="use the model that this program allows")
    parser.add_argument(
        "--provider", choices=["anthropic", "local"], help="with --model, instead of a program"
    )
    parser.add_argument("--model")
    parser.add_argument("--output-tokens", type=int, help="the longest answer")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the installation, to read its attempts"
    )


def _settings(options: Namespace) -> dict[str, object]:
    if bool(options.provider) != bool(options.model):
        sys.exit("Give both --provider and --model, or neither.")
    if options.model:
        return {"model_provider": options.provider, "model_name": options.model}
    code = READ_SETTINGS.format(project=options.project)
    command = [sys.executable, "-m", "orprogram", "shell", "--verbosity", "0", "--command", code]
    environment = {"ORPROGRAM_HOME": str(ROOT / ".data"), **os.environ}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    policy = {} if done.returncode else json.loads(done.stdout)
    if not policy.get("model_provider"):
        sys.exit(
            "No program with a model was found. Name one with --project, or give --provider and --model."
        )
    return {name: policy[name] for name in SETTINGS}


def measure(options: Namespace) -> Figures:
    settings = _settings(options) | (
        {"output_tokens": options.output_tokens} if options.output_tokens else {}
    )
    if options.keep and options.keep.exists() and any(options.keep.iterdir()):
        sys.exit(f"{options.keep} is not empty. Name a new folder.")
    with tempfile.TemporaryDirectory() as folder:
        home = options.keep or Path(folder)
        home.mkdir(parents=True, exist_ok=True)
        for name in NOT_INHERITED:
            os.environ.pop(name, None)
        os.environ |= {"ORPROGRAM_HOME": str(home), "DJANGO_SETTINGS_MODULE": "orprogram.settings"}
        import django

        django.setup()
        from benchmarks.live import trial

        return trial.run(settings)


def missed(figures: Figures) -> list[str]:
    """There is no target for a model. The trial itself must come to an end for every task."""
    return [f"{figures['unfinished']} tasks did not finish"] if figures["unfinished"] else []
