"""The same conflict through the command, REST and the pages."""

from decimal import Decimal

import pytest
from pypdf import PdfReader

from tests.agents.conflicts.support import FTE, answer, example_2, late_spares, latest, raised
from tests.cast import run_jobs, sierra_with
from tests.rest import Rest, problems
from tests.shell import data, orprogram


@pytest.fixture
def inherited(db, days):
    """Its opening registers have a late spare and a late permit."""
    return sierra_with("spares", "permits")


def test_the_command_drives_example_2_by_its_task(inherited, tmp_path):
    task = inherited.task("spares").number
    waiting = data("resolve-conflict")
    assert waiting["conflicts"] == []
    assert [each["cause"] for each in waiting["not_taken_up"]] == ["late:spares", "late:permits"]
    assert data(f"resolve-conflict --task {task}")["state"] == "asking"
    assert "Can commissioning wait" in orprogram(f"resolve-conflict --project SV-001 --task {task}").out

    data("resolve-conflict --as execution --task spares answer --can no --text Fixed")
    data("resolve-conflict answer CF-001 --as manager --workstream asset_management --can no --text Alone")
    said = orprogram(
        "resolve-conflict answer cf-001 --as contracts --can yes --cost 450000 --text Airfreight"
    ).out
    assert "1. Expedite the spares, 450,000 (recommended)" in said
    assert "exceeds the remaining contingency of 420,000" in said
    report = data(f"resolve-conflict CF-001 --out {tmp_path}/report.pdf")["escalation"]["report"]
    assert report in PdfReader(tmp_path / "report.pdf").pages[0].extract_text()

    for line in ("", "--as manager", "--as director --report OTHER"):
        assert orprogram(f"resolve-conflict decide --task {task} --option 1 {line}").status == 1
    decided = data(f"resolve-conflict decide --task {task} --option 1 --as director --report {report}")
    assert (decided["state"], len(decided["follow_ups"])) == ("decided", 2)
    done = orprogram(f"resolve-conflict done --task {decided['follow_ups'][0]} --note Ordered --as contracts")
    assert "Expedite the spares (CF-001) (Completed)" in done.out
    assert data(f"resolve-conflict --task {task}")["number"] == "CF-001"

    assert data("resolve-conflict take-up late:permits")["workstreams"][-1] == "execution"
    assert data("resolve-conflict end-round CF-002")["escalation"]["decided_by"] == ["manager", "director"]
    assert [each["number"] for each in data("resolve-conflict list --open")["conflicts"]] == ["CF-002"]


def test_the_command_says_what_is_wrong_with_a_call(site, tmp_path):
    data("resolve-conflict raise --as hse --title Crane --description Clash --with execution --task drills")
    data(f"resolve-conflict raise --as hse --title Few --description So --fact {FTE} --value 9 --task drills")
    wrong = {
        "--task budget": (2, "No conflict concerns"),
        "--task drills": (2, "More than one conflict"),
        "CF-009": (2, "There is no conflict CF-009"),
        "CF-001 --task drills": (2, "Give either"),
        f"CF-001 --out {tmp_path}/report.doc": (2, "must end in .pdf"),
        f"CF-001 --out {tmp_path}/report.pdf": (1, "has no report"),
        "answer CF-001 --as execution --text So": (1, "Say whether it can be done"),
        "answer CF-001 --as execution --text So --can yes --cost 450,000": (2, "plain digits"),
        "answer CF-001 --as execution --text So --can yes --days -1": (1, "Give a delay from 0"),
        "answer CF-001 --as manager --text So --can no": (1, "Say which workstream"),
        "answer CF-001 --as assets --text So --can no": (1, "you do not lead"),
        "answer CF-002 --as operations --text So --can no": (1, "only which value is right"),
        "decide CF-001 --as director --option 1": (1, "not waiting for a decision"),
        "done --task drills --note So": (1, "did not come from a conflict"),
        "take-up late:spares": (1, "its cause has gone"),
    }
    for line, (status, words) in wrong.items():
        result = orprogram(f"resolve-conflict {line}")
        assert (result.status, words in result.err) == (status, True), (line, result)
    assert data("resolve-conflict dismiss CF-001 --as hse --reason Mended")["state"] == "dismissed"


def test_rest_takes_it_up_answers_and_decides(inherited):
    contracts, director = Rest.of(inherited, "contracts"), Rest.of(inherited, "director")
    assert [each["cause"] for each in contracts.get("conflicts/not-taken-up/")] == [
        "late:spares",
        "late:permits",
    ]
    opened = contracts.post("conflicts/take-up/", 201, cause="late:spares")
    assert [(each["label"], each["days_late"]) for each in opened["evidence"]] == [
        ("SP-4035 / 300-TK-001", 168)
    ]
    refused = contracts.post("conflicts/CF-001/answer/", 400, text="Yes.", can=True, cost="dear")
    assert list(problems(refused)) == ["cost"]
    contracts.post("conflicts/CF-001/answer/", text="By air.", can=True, cost=450000)
    escalation = director.post("conflicts/CF-001/end-round/")["escalation"]
    assert (escalation["decided_by"], Decimal(escalation["options"][0]["cost"])) == (["director"], 450_000)
    assert director.rows("conflicts/?state=escalated&workstream=execution", "number") == ["CF-001"]
    director.post("conflicts/CF-001/decide/", 409, option=1, report_hash="0" * 64)
    decided = director.post("conflicts/CF-001/decide/", option=1, report_hash=escalation["report_hash"])
    assert (decided["chosen"], len(decided["follow_ups"]), director.rows("conflicts/?open=true")) == (
        1,
        2,
        [],
    )


def test_the_list_offers_what_came_with_the_opening_position(inherited):
    client, page = inherited.client("hse"), "/programs/SV-001/conflicts/"
    assert client.get(page).text.count("Take it up") == 2
    assert client.post(f"{page}take-up/", {"cause": "late:permits"}).url == f"{page}CF-001/"
    assert client.get(page).text.count("Take it up") == 1
    assert "CF-001" not in client.get(page, {"state": "decided"}).text
    assert "Permits are expected" in client.get(page, {"state": "open", "export": "csv"}).text


def test_the_answer_form_keeps_what_was_typed_and_the_task_shows_its_conflict(site):
    url, client = late_spares(site).get_absolute_url(), site.client("contracts")
    assert url in client.get(site.task("spares").get_absolute_url()).text
    form = f"{url}answer/contracts_compliance/"
    refused = client.post(form, {"can": "yes", "cost": "450,000", "text": "By <air>."}).text
    assert all(words in refused for words in ("plain digits", "By &lt;air&gt;."))
    client.post(form, {"can": "yes", "cost": "450000", "text": "By air."})
    assert 'value="450000"' in client.get(form).text
    assert "Can, cost 450,000" in client.get(url).text


def test_a_choice_made_on_an_earlier_report_is_not_carried_over(site):
    first, client = example_2(site), site.client("director")
    answer(site, "assets", can=True, cost=Decimal(10))
    url = f"{first.get_absolute_url()}decide/"
    assert (
        "has been revised"
        in client.post(url, {"option": 1, "report_hash": first.report.file_id}, follow=True).text
    )
    assert latest(site).is_open
    client.post(url, {"option": 1, "report_hash": latest(site).report.file_id})
    run_jobs()
    assert latest(site).choice.cost == 10


def test_the_form_raises_a_dispute_over_a_fact(site):
    page = "/programs/SP/conflicts/new/"
    assert "payroll" not in site.client("contributor").get(page).text
    values = {"title": "Heads", "description": "Too few.", "fact": FTE, "task": site.task("drills").number}
    assert "is not a number" in site.client("hse").post(page, values | {"value": "few"}).text
    site.client("hse").post(page, values | {"value": "285"})
    form = site.client("operations").get(f"{latest(site).get_absolute_url()}answer/operations/").text
    assert "In dispute: 300; 285." in form
    assert raised(site).number == "CF-002"
