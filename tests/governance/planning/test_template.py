from collections import Counter

import pytest

from agents.deliverables.compiling import compilers
from agents.deliverables.types import deliverable_type
from agents.registers.catalogue import register_types
from governance.planning.config import read_config
from governance.planning.plan import make_plan
from orprogram.programs.workstreams import GATE_CODES, Workstream
from tests.governance.planning.configs import deliverables, planned, tasks_of, upstream
from tests.paths import SAMPLES, SIERRA_VERDE


@pytest.fixture(
    params=[SAMPLES / "lithium-plant.yaml", SIERRA_VERDE / "program.yaml"], ids=lambda path: path.stem
)
def sample(request):
    return read_config(request.param)


def test_a_sample_gets_about_75_tasks_that_fit_its_gates(sample):
    tasks, targets = tasks_of(sample), {gate.code: gate.target_date for gate in sample.gates}
    assert 70 <= len(tasks) <= 82
    assert make_plan(sample).overruns == []
    for task in tasks.values():
        assert sample.or_start <= task.start <= task.due <= targets[task.gate], task.key
        assert all(tasks[key].due < task.start and tasks[key].gate <= task.gate for key in task.depends_on)


def test_every_agent_can_start_at_once(sample):
    free = [task for task in tasks_of(sample).values() if not task.depends_on]
    assert {task.workstream for task in free} == set(Workstream)
    assert 13 <= len(free) <= 20


def test_the_critical_path_runs_through_staffing_training_and_the_pssr(sample):
    assert {"staffing", "training", "pssr"} <= set(make_plan(sample).critical_path)


def test_each_gate_ends_with_a_package_of_its_work(sample):
    tasks = tasks_of(sample)
    for gate in sample.gates:
        *work, package = (task for task in tasks.values() if task.gate == gate.code)
        assert (package.type, package.gate_deliverable) == ("gate_package", False)
        assert set(package.depends_on) == {task.key for task in work}
        assert not any(package.key in task.depends_on for task in tasks.values())


def test_each_register_is_built_once_by_g3_after_those_that_it_refers_to():
    tasks = planned()
    built, before = Counter(task.type for task in tasks.values()), upstream(tasks)
    for key, register in register_types().items():
        if register.optional:
            continue
        assert (built[key], tasks[key].type) == (1, key)
        assert tasks[key].gate <= "G3"
        assert set(register.refers_to) <= before[key], key


def test_each_compiler_waits_for_its_registers():
    tasks = planned()
    for key, compiler in compilers().items():
        assert tasks[key].type == key
        assert set(compiler.registers) <= set(tasks[key].depends_on), key


def test_a_synthesis_waits_only_for_contributions():
    tasks = planned()
    joined = {
        key: [tasks[part] for part in task.depends_on]
        for key, task in tasks.items()
        if task.type == "synthesis"
    }
    assert {key: len(parts) for key, parts in joined.items()} == {
        "or_strategy": 2,
        "or_plan": 3,
        "handover": 5,
    }
    assert {part.type for parts in joined.values() for part in parts} == {"contribution"}


def test_the_usual_chains_cross_the_workstreams():
    before = upstream(planned())
    for first, second, third in [
        ("operating_model", "maintenance_strategy", "opex"),
        ("permits", "procurement_plan", "commissioning_plan"),
    ]:
        assert first in before[second]
        assert second in before[third]


def test_gates_that_name_nothing_get_the_usual_deliverables():
    tasks = planned()
    assert [len(deliverables(tasks, gate)) for gate in GATE_CODES] == [3, 4, 7, 7, 4]
    assert deliverables(tasks, "G0") == {"charter", "team_structure", "risk_heat_map"}
    assert deliverables(tasks, "G4") == {"handover", "ramp_up_plan", "opex_report", "lessons_learned"}
    assert {deliverable_type(tasks[key].type).form for key in deliverables(tasks, "G3")} == {"compiled"}


def test_the_lithium_gates_name_the_usual_deliverables():
    usual, lithium = planned(), tasks_of(read_config(SAMPLES / "lithium-plant.yaml"))
    for gate in ("G1", "G2", "G3"):
        assert deliverables(lithium, gate) == deliverables(usual, gate)
