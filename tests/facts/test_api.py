from tests.rest import Rest, problems

FTE = "workforce.total_fte"


def test_a_change_is_tried_proposed_and_approved_on_its_hash(team):
    operations, manager = Rest.of(team, "operations"), Rest.of(team, "manager")
    team.write("survey", "hse", facts={FTE: 300})

    impact = operations.post("fact-changes/dry-run/", values={FTE: 320})
    assert impact["lines"] == [{"key": FTE, "old": 300, "new": 320}]
    assert ([each["task"] for each in impact["stale"]], impact["gates"]) == (["T-001"], ["G0"])
    assert operations.rows("fact-changes/") == []
    assert set(problems(operations.post("fact-changes/dry-run/", 400, values={FTE: "many"}))) == {FTE}

    change = operations.post("fact-changes/", 201, values={FTE: 320}, reason="A fifth crew")
    assert operations.rows("approvals/?waiting=1") == []
    assert manager.rows("approvals/?waiting=1", "subject") == [change["number"]]
    manager.post(f"approvals/{change['approval']}/approve/", 409, subject_hash="0" * 64)
    assert manager.approve(change["approval"])["signers"][0]["signature"]["actor"] == "@manager"

    assert operations.get(f"facts/{FTE}/")["value"] == 320
    log = operations.rows(f"facts/{FTE}/versions/")
    assert [(each["value"], each["change"]) for each in log] == [(300, None), (320, change["number"])]
    assert operations.rows("tasks/?stale=1", "id") == ["T-001"]


def test_a_change_is_withdrawn_or_rejected(team):
    operations, manager = Rest.of(team, "operations"), Rest.of(team, "manager")
    first, second = (operations.post("fact-changes/", 201, values={FTE: n}, reason="Why") for n in (1, 2))
    assert operations.post(f"fact-changes/{first['number']}/withdraw/")["state"] == "withdrawn"

    path = f"approvals/{second['approval']}/"
    manager.post(path + "reject/", subject_hash=manager.get(path)["subject_hash"], comment="Too few")
    assert operations.rows(f"fact-changes/?state=rejected&fact={FTE}", "number") == [second["number"]]


def test_confirming_an_old_fact_makes_it_fresh(team, days):
    days.pass_by(31)
    operations = Rest.of(team, "operations")
    assert operations.get(f"facts/{FTE}/")["old"] is True
    assert operations.post(f"facts/{FTE}/confirm/")["old"] is False


def test_a_viewer_cannot_find_the_payroll_by_trying_values(team):
    viewer, payroll = Rest.of(team, "viewer"), "workforce.payroll_annual_estimate"
    assert viewer.rows("facts/?section=workforce", "key") == [FTE]
    viewer.get(f"facts/{payroll}/versions/", 404)
    viewer.post("fact-changes/dry-run/", 403, values={payroll: 27337000})
    [event] = viewer.rows(f"audit/?subject={payroll}")
    assert event["details"] is None
