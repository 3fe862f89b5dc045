"""Real workers draft in parallel, and a kill -9 costs no finished batch."""

import threading

import pytest
import yaml

from tests.agents.drafting.support import pump
from tests.cast import as_upload
from tests.installation import PATIENCE, wait_until
from tests.shell import saved
from tests.standin import author


@pytest.mark.slow
def test_workers_draft_side_by_side_and_finished_batches_survive_a_kill(installation, standin, tmp_path):
    equipment = [{"tag": pump(n), "location": "P-1", "criticality": "A"} for n in (1, 2, 3)]
    saved(as_upload(equipment, "equipment.csv"), tmp_path)
    project = {
        "name": "Kill",
        "code": "K",
        "template": "none",
        "timeline": {"or_start": "2026-01-05"},
        "gates": [{"gate": "G1", "target_date": "2099-01-05", "deliverables": []}],
        "settings": {"model_provider": "anthropic", "model_name": standin.model, "batch_size": 1},
        "registers": {"equipment": "equipment.csv"},
        "tasks": [{"key": key, "type": key, "duration_days": 1} for key in ("fmeca", "staffing_plan")],
    }
    (tmp_path / "program.yaml").write_text(yaml.safe_dump({"project": project}))
    installation.env |= standin.env | {"ORPROGRAM_MODEL_SILENCE_SECONDS": str(PATIENCE)}
    installation.run("user", "create", "ana", "--admin")
    token = installation.json("token", "create", "--user", "ana")["token"]
    together, in_last_batch, killed = threading.Barrier(2), threading.Event(), threading.Event()

    def subjects(call):
        return list(author.data(call.prompt, "subjects", []))

    def meet(call):
        together.wait(PATIENCE)
        return author.sound(call)

    def hang_in_the_last_batch(call):
        if subjects(call) == [pump(3)]:
            in_last_batch.set()
            killed.wait(PATIENCE)
        return author.sound(call)

    def states():
        return sorted(each["state"] for each in installation.api(token, "programs/K/runs/")["results"])

    standin.script(meet, meet)
    standin.author = hang_in_the_last_batch
    installation.start()
    installation.wait_for_a_worker()
    installation.run("start", "--config", tmp_path / "program.yaml")
    assert in_last_batch.wait(PATIENCE), installation.log

    installation.kill()
    killed.set()
    installation.start()
    wait_until(lambda: states() == ["submitted"] * 2, "both drafts are handed in")

    assert [tag for call in standin.calls for tag in subjects(call)] == [pump(1), pump(2), pump(3), pump(3)]
    assert installation.json("verify")["intact"]
