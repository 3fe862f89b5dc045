from tests.shell import data, orprogram


def test_a_change_shows_what_it_outdates_and_waits_for_a_second_person(team):
    team.write("survey", "hse", facts={"workforce.total_fte": None})
    line = "fact set workforce.total_fte 320 --reason 'A fourth crew'"

    rehearsal = data(f"{line} --dry-run")
    survey = {"task": "T-001", "title": "Survey", "type": "document", "gate": "G0"}
    assert rehearsal["stale"] == [survey | {"document": "SP-HSE-DOC-001-R0", "direct": True}]
    assert rehearsal["gates"] == ["G0"]
    assert not team.program.fact_changes.exists()

    number = data(line)["approval"]
    assert team.fact("workforce.total_fte").value == 300
    shown = data(f"approval show {number}")
    assert "workforce.total_fte: 300 → 320" in shown["details"]
    data(f"approval approve {number} --hash {shown['hash']} --as manager")

    assert team.fact("workforce.total_fte").value == 320
    assert team.task("survey").stale


def test_a_viewer_cannot_read_or_guess_a_salary(team):
    key = "workforce.payroll_annual_estimate"
    number = data(f"fact set {key} 31000000 --reason Raise")["approval"]

    assert key in orprogram("fact list --as hse").out
    assert key not in orprogram("fact list --as viewer").out
    shown = data(f"approval show {number} --as viewer")
    assert (shown["details"], shown["hash"]) == ([], None)
    right, wrong = (orprogram(f"fact set {key} {n} --reason x --dry-run --as viewer") for n in (27337000, 1))
    assert right == wrong


def test_a_fact_is_confirmed_by_its_owner_and_a_bad_value_is_named(team):
    assert data("fact confirm workforce.total_fte --as operations")["value"] == 300
    assert orprogram("fact confirm workforce.total_fte --as hse").status == 1
    assert orprogram("fact confirm workforce.nothing").status == 2
    refused = orprogram("fact set workforce.total_fte many --reason x")
    assert (refused.status, refused.out) == (2, "")
    assert "workforce.total_fte" in refused.err
