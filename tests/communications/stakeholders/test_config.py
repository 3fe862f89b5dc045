from datetime import date

import pytest
import yaml

from governance.planning.config import parse_config
from orprogram.errors import Unreadable
from orprogram.programs.models import Program
from tests.cast import Team, small_project
from tests.paths import SIERRA_VERDE
from tests.shell import data, orprogram


def start(folder, **changes):
    (folder / "program.yaml").write_text(yaml.safe_dump({"project": small_project(**changes)}))
    return orprogram(f"start --config {folder}/program.yaml")


def test_start_loads_the_sample_and_plans_for_its_six_groups(db, days, tmp_path):
    levels = {"reporting_levels": {"executive": "bi-weekly"}}
    result = start(tmp_path, stakeholders=str(SIERRA_VERDE / "stakeholders.csv"), governance=levels)
    assert "Stakeholder map loaded (42 stakeholders). Communication plan set up (7 lines)." in result.out
    lines = data("comms plan")["lines"]
    assert [(each["groups"][0], each["frequency"], each["next_on"]) for each in lines[:6]] == [
        ("Board and executives", "fortnightly", "2026-12-28"),
        ("Site management", "fortnightly", "2026-12-28"),
        ("Operations crews", "weekly", "2026-12-28"),
        ("Maintenance crews", "weekly", "2026-12-28"),
        ("Contractors and vendors", "monthly", "2027-01-01"),
        ("Community and regulators", "monthly", "2027-01-01"),
    ]
    assert (len(lines[6]["groups"]), lines[6]["frequency"]) == (6, "gate")
    assert not any(each["unaided"] for each in lines)
    assert not Program.objects.get().bulletins.exists()


def test_a_plan_does_not_begin_before_its_program(db, days):
    team = Team(small_project(stakeholders=["Ana"], timeline={"or_start": "2027-01-06"}), roles=[])
    assert team.program.plan_lines.first().starts_on == date(2027, 2, 1)


def test_stakeholders_may_be_listed_in_the_config_under_any_known_heading(db, days):
    listed = [{"name": "Ana", "role": "Mayor", "influence": "high", "audience": "executive"}, "Bo"]
    ana, bo = Team(small_project(stakeholders=listed), roles=[]).program.stakeholders.all()
    assert (ana.position, ana.influence, ana.group.name) == ("Mayor", 4, "Executive")
    assert (bo.name, bo.group.audience) == ("Bo", "external")


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"stakeholders": ["Ana", {"name": "Bo", "email": "bo@"}]}, "project.stakeholders[1]: email"),
        ({"stakeholders": [{"name": "Bo", "emial": "x"}]}, "project.stakeholders[0].emial: There is no key"),
        ({"stakeholders": [{"email": "bo@example.com"}]}, "project.stakeholders[0].name: This is missing"),
        ({"stakeholders": "bad.csv"}, "project.stakeholders: bad.csv, row 3: influence"),
        ({"stakeholders": "empty.csv"}, "project.stakeholders: empty.csv has no stakeholders"),
        ({"communications": {"newsletter_frequency": "daily"}}, "Use one of: weekly, monthly, none"),
        ({"communications": {"change_model": "Kotter"}}, "Use one of: ADKAR, none"),
    ],
)
def test_a_fault_is_named_by_its_key_and_no_program_is_started(db, days, tmp_path, changes, said):
    (tmp_path / "bad.csv").write_text("name,influence\nAna,1\nBo,lots\n")
    (tmp_path / "empty.csv").write_text("name,influence\n")
    result = start(tmp_path, **changes)
    assert (result.status, Program.objects.count()) == (2, 0)
    assert said in result.err


def test_the_newsletters_frequency_becomes_the_setting_unless_that_is_given():
    def frequency(**changes):
        return parse_config({"project": small_project(**changes)}, None).policy.newsletter_frequency

    weekly = {"newsletter_frequency": "Weekly"}
    assert (frequency(), frequency(communications=weekly)) == (None, "weekly")
    assert frequency(communications=weekly, settings={"newsletter_frequency": "monthly"}) == "monthly"
    with pytest.raises(Unreadable):
        frequency(communications={"rfi_tracking": "perhaps"})
