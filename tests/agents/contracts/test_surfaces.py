from tests.agents.contracts.support import drafted, proposed
from tests.rest import Rest
from tests.shell import data, orprogram

PAGE = "/programs/SP/specialists/operations/"


def test_by_page(team):
    lead, manager = team.client("operations"), team.client("manager")
    assert "Never drop or soften an alarm" in lead.get(PAGE).text
    assert "agents.drafting.filler.section_findings" in lead.get(f"{PAGE}contract/").text
    form = {"text": "relief cover", "tier": 2, "reason": "It is always forgotten."}
    refused = lead.post(f"{PAGE}contract/propose/require/", form | {"where": "staffing_plan:"})
    assert "Select a valid choice" in refused.text
    lead.post(f"{PAGE}contract/propose/require/", form | {"where": "staffing_plan:Headcount"})
    approval = team.program.amendments.get().approval
    assert "Code will enforce this, in tier 2" in manager.get(approval.get_absolute_url()).text
    team.approve(approval, "manager")

    version = f"{PAGE}contract/versions/2/"
    assert "has not been tested" in manager.post(f"{version}publish/", follow=True).text
    assert "had no past answers" in lead.post(f"{version}test/", follow=True).text
    manager.post(f"{version}publish/")
    assert "use the words “relief cover”" in lead.get(PAGE).text
    manager.post(f"{PAGE}contract/versions/1/roll-back/", {"reason": "Too strict."})
    assert "relief cover" not in lead.get(PAGE).text
    for missing in ("contract/versions/3/", "contract/versions/x/", "contract/propose/x/"):
        assert lead.get(PAGE + missing).status_code == 404


def test_guidance_is_labelled_as_unchecked(team):
    version = drafted(team, change="example", rule="SOURCE", text="<b>Cite it.</b>")
    page = team.client("viewer").get(version.get_absolute_url()).text
    assert "Guidance, which no code checks:</em> For example: &lt;b&gt;Cite it." in page


def test_by_rest(team):
    lead, manager = Rest.of(team, "operations"), Rest.of(team, "manager")
    about, versions = (
        {"specialist": "agent-operations", "reason": "x"},
        "specialists/operations/contract-versions/",
    )
    assert lead.rows(versions, "state") == ["published"]
    lead.post("amendments/", 400, change="relax", rule="ALARM", **about)
    made = lead.post("amendments/", 201, change="most_assumptions", limit=0, tier=3, **about)
    manager.approve(made["approval"])
    assert lead.get(f"amendments/{made['number']}/")["version"] == 2
    manager.post(f"{versions}2/publish/", checksum=lead.post(f"{versions}2/test/")["checksum"])
    last = lead.get("specialists/operations/contract/")["rules"][-1]
    assert (last["key"], last["tier"]) == ("AMD-001", 3)
    manager.post(f"{versions}1/roll-back/", reason="x")
    assert lead.rows(versions, "state") == ["retired", "published"]


def test_by_command(team):
    assert orprogram("agent-contract propose operations relax --rule SOURCE --reason x").status == 1
    made = data("agent-contract propose OPS least_words --limit 40 --reason Thin --as operations")
    team.approve(team.program.approvals.get(number=made["approval"]), "manager")
    assert "Newly rejected: 0" in orprogram("agent-contract test operations 2").out
    assert orprogram("agent-contract publish operations 2").status == 1
    assert data("agent-contract publish operations 2 --as manager")["state"] == "published"
    assert "at least 40 words" in orprogram("agent-contract show operations").out
    data("agent-contract roll-back operations 1 --reason x --as manager")
    assert [each["state"] for each in data("agent-contract versions operations")["versions"]] == [
        "retired",
        "published",
    ]

    number = proposed(team).number
    data(f"agent-contract defer {number} --until 2027-06-01 --as director")
    assert number in orprogram("agent-contract amendments --state deferred").out
    assert "as appropriate" in orprogram(f"agent-contract amendment {number}").out
