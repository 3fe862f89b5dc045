import io

import pytest

from communications.actions import stakeholders as actions
from communications.queries.stakeholder_grid import quarters
from communications.queries.stakeholders import WITH_STRATEGY
from orprogram.errors import NotFound, Outdated, Refused
from orprogram.programs.actions.accounts import edit_account
from orprogram.programs.actions.members import add_member
from tests.cast import run_jobs, user_named
from tests.communications.stakeholders.support import group, line_for, person
from tests.governance.pages import text_of
from tests.rest import Rest
from tests.shell import data, orprogram

ROOT = "/programs/SP/stakeholders/"
WEBHOOK = "https://prod-1.example.logic.azure.com/workflows/1?sig=s3cret"


def add(team, name, **details):
    return actions.add_stakeholder(
        team.program, actor=team.manager, name=name, group=group(team, "Crews"), **details
    )


def test_a_stakeholder_is_found_by_number_address_or_name_and_namesakes_are_not_guessed(peopled):
    assert {person(peopled, text).name for text in ("stk-001", "BEA@example.com", "béa  board")} == {
        "Bea Board"
    }
    add(peopled, "Bea Board")
    with pytest.raises(NotFound, match="STK-001, STK-006"):
        person(peopled, "Bea Board")
    with pytest.raises(NotFound, match="Board, Site, Crews, Town"):
        group(peopled, "Bored")


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"email": "BEA@example.com"}, "STK-001 Bea Board already has this address"),
        ({"email": "no address"}, "valid email"),
        ({"influence": 6}, "less than or equal to 5"),
        ({"channel": "app"}, "Only a member"),
        ({"webhook": "https://example.com/hook"}, "not the address of a Teams"),
    ],
)
def test_a_bad_detail_is_refused_and_nobody_is_added(peopled, details, cause):
    with pytest.raises(Refused, match=cause):
        add(peopled, "New", **details)
    assert peopled.program.stakeholders.count() == 5


def test_a_stakeholder_becomes_the_member_who_has_the_address_even_one_who_joins_later(peopled):
    assert person(peopled, "Sam Site").user.username == "operations"
    add_member(peopled.program, user_named("cruz"), actor=peopled.manager, role="viewer")
    run_jobs()
    assert person(peopled, "Cruz Crew").user.username == "cruz"
    assert (
        actions.edit_stakeholder(person(peopled, "Cruz Crew"), actor=peopled.manager, email="").user is None
    )


def test_typing_a_stakeholders_address_into_an_account_does_not_make_one_that_stakeholder(peopled):
    edit_account(peopled.viewer.user, actor=peopled.viewer, name="Viewer", email="bea@example.com")
    add_member(peopled.program, user_named("cruz"), actor=peopled.manager, role="viewer")
    run_jobs()
    assert person(peopled, "Bea Board").user is None


def test_a_stale_edit_is_refused(peopled):
    seen = peopled.program.chain.events.count()
    actions.edit_stakeholder(person(peopled, "STK-001"), actor=peopled.director, interest=5)
    with pytest.raises(Outdated, match="interest"):
        actions.edit_stakeholder(person(peopled, "STK-001"), actor=peopled.manager, interest=1, seen=seen)


def test_a_webhook_is_kept_through_other_edits_and_is_never_shown_or_audited(peopled):
    client, url = peopled.client("manager"), f"{ROOT}STK-003/edit/"
    form = {"name": "Cruz Crew", "group": group(peopled, "Crews").pk, "influence": 3, "interest": 5}
    refused = client.post(url, form | {"webhook": WEBHOOK, "email": "bea@example.com"})
    client.post(url, form | {"webhook": WEBHOOK})
    client.post(url, form | {"phone": "555 0100"})
    shown = Rest.of(peopled, "manager").get("stakeholders/STK-003/")
    assert (shown["webhook_host"], shown["phone"]) == ("prod-1.example.logic.azure.com", "555 0100")
    pages = [refused, *(client.get(each) for each in (url, f"{ROOT}STK-003/", f"{ROOT}?export=csv"))]
    kept = [
        person(peopled, "STK-003").sealed_webhook,
        *(str(each.details) for each in peopled.program.chain.events.all()),
    ]
    assert "s3cret" not in str([shown, kept, [each.content for each in pages]])
    client.post(url, form | {"remove_webhook": "on"})
    assert person(peopled, "STK-003").sealed_webhook == ""


def test_the_command_reads_a_webhook_from_standard_input(peopled, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{WEBHOOK}\n"))
    assert data("stakeholder webhook STK-003")["webhook_host"] == "prod-1.example.logic.azure.com"


def test_a_viewer_sees_names_but_no_address_score_or_note(peopled):
    def seen_by(name):
        client = peopled.client(name)
        paths = (ROOT, f"{ROOT}STK-001/", f"{ROOT}?export=csv", "/programs/SP/audit/?subject=STK-001")
        pages = [client.get(each).content.decode() for each in paths]
        return [
            *pages[:3],
            str(Rest.of(peopled, name).get("stakeholders/")),
            orprogram(f"stakeholder list --as {name}").out,
        ], pages[3]

    actions.edit_stakeholder(person(peopled, "STK-001"), actor=peopled.manager, notes="Dislikes the EPC")
    texts, audit = seen_by("controller")
    assert all("bea@example.com" in each for each in texts)
    assert "Dislikes" in audit
    texts, audit = seen_by("viewer")
    assert all("Bea Board" in each for each in texts)
    assert not [word for word in ("bea@", "Dislikes", "satisf", "Influence") if word in str([texts, audit])]


def test_a_viewer_cannot_learn_scores_or_addresses_by_filtering(peopled):
    def names(who, query):
        return [each.name[:3] for each in peopled.client(who).get(f"{ROOT}?{query}").context["page"]]

    everyone = ["Bea", "Sam", "Cru", "Dan", "Ned"]
    assert (names("manager", "strategy=inform"), names("viewer", "strategy=inform")) == (
        ["Cru", "Ned"],
        everyone,
    )
    assert (names("manager", "sort=influence")[0], names("viewer", "sort=influence")) == ("Dan", everyone)
    assert (names("manager", "q=ned@"), names("viewer", "q=ned@")) == (["Ned"], [])


def test_the_grid_divides_between_three_and_four(peopled):
    expected = {
        "manage": ["Sam Site"],
        "satisfy": ["Bea Board"],
        "inform": ["Cruz Crew", "Ned Neighbour"],
        "monitor": ["Dana Crew"],
    }
    people = peopled.program.stakeholders
    assert {each.strategy: list(map(str, each.people)) for each in quarters(people.all())} == expected
    assert {key: list(map(str, people.filter(found))) for key, found in WITH_STRATEGY.items()} == expected


def test_a_crowded_cell_of_the_grid_leads_to_the_rest_and_the_inactive_are_left_out(peopled):
    for n in range(11):
        add(peopled, f"Crowd {n}", influence=5, interest=2)
    assert data("stakeholder deactivate 'Dana Crew'")["active"] is False
    client = peopled.client("hse")
    page = client.get(f"{ROOT}grid/").content.decode()
    assert 'href="/programs/SP/stakeholders/?influence=5&amp;interest=2">+2<' in page
    assert "Dana Crew" not in page + text_of(client.get(ROOT))
    assert "Dana Crew" in text_of(client.get(f"{ROOT}?inactive=on"))


def test_only_a_group_that_nothing_uses_is_removed(peopled):
    assert "already a group “Crews”" in orprogram("stakeholder group-add crews --audience external").err
    for name in ("Spare", "Planned"):
        data(f"stakeholder group-add {name} --audience external")
    line_for(peopled, "Planned")
    assert [
        orprogram(f"stakeholder group-remove {name}").status for name in ("Crews", "Planned", "Spare")
    ] == [1, 1, 0]
    data("stakeholder group-edit Planned --name Press")
    assert [each["name"] for each in data("stakeholder groups")["groups"]] == [
        "Board",
        "Site",
        "Crews",
        "Town",
        "Press",
    ]


def test_search_finds_a_stakeholder_by_organisation_but_not_by_a_note(peopled):
    run_jobs()
    client = peopled.client("viewer")
    assert "Ned Neighbour" in text_of(client.get("/programs/SP/search/?q=valley"))
    assert "Bea Board" not in text_of(client.get("/programs/SP/search/?q=dislikes"))
