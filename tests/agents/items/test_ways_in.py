"""Items and owners through the pages, REST and the commands, and what the start-up records make of steps."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from agents.actions.owners import match_owner
from agents.items.people import Directory, Person
from governance.queries.burn_downs import burn_downs
from governance.queries.dossiers import dossier_of
from governance.queries.my_work import MyWork
from governance.queries.records import Records
from orprogram.errors import Refused
from tests.agents.items.support import PHOTO, PUNCH, close_and_verify, item, plant_with_open_items, step
from tests.authorisations.support import authorise
from tests.cast import run_jobs
from tests.shell import data, orprogram
from tests.start_up import CLOSED, GAP


def attached():
    return SimpleUploadedFile(PHOTO.filename, PHOTO.data)


def ticked(plant, *rows):
    return [f"{each.version}:{each.number}" for each in (item(plant, row) for row in rows)]


def test_a_name_means_a_member_only_where_it_fits_one():
    people = [
        Person("ana", "Ana Núñez", "ana@example.com"),
        Person("ben", "Ben Soto", "ben@example.com"),
        Person("ben2", "Ben Soto", ""),
        Person("eva", "Eva Paz", "", active=False),
    ]
    directory = Directory(people, {})
    assert directory.members("ANA  NUNEZ; Ben@Example.com") == {"ana", "ben"}
    assert directory.members("Ben Soto; Eva Paz; ") == set()
    assert directory.may_mean("Ben Soto") == {"ben", "ben2"}
    assert directory.name_of("ben2") == "ben2"


def test_the_manager_says_whom_an_owner_means_and_the_row_is_then_in_their_work(db, days):
    plant = plant_with_open_items(pssr={9: GAP | {"owner": "Fire chief"}})

    def unmatched():
        return [each["name"] for each in data("owner list --unmatched")["owners"]]

    assert "Fire chief" in unmatched()
    assert "Contributor" not in unmatched()
    assert reverse("owners", args=["SP"]) in plant.client("manager").get(reverse("my-work", args=["SP"])).text
    with pytest.raises(Refused, match="own name"):
        match_owner(plant.program, actor=plant.manager, name="hse@example.com", member="assets")

    orprogram("owner match 'fire chief' controller --as manager")
    listed = plant.api("viewer").get(reverse("api:owner-list", args=["SP"])).json()["results"]
    assert {each["name"]: (each["member"], each["open_rows"]) for each in listed}["fire chief"] == (
        "controller",
        {"pssr": 1},
    )
    [share] = MyWork(plant.member("controller")).own.rows
    assert "Test the foam system" in plant.client("controller").get(share.url).text

    plant.client("manager").post(reverse("owners", args=["SP"]), {"name": "Fire chief", "forget": ""})
    assert "Fire chief" in unmatched()


def test_a_file_cannot_have_one_person_clear_and_verify_under_two_spellings(plant):
    twice = CLOSED | {"cleared_by": "execution@example.com", "verified_by": "Execution"}
    found = plant.hand_in("punch", PUNCH | {4: twice}).findings
    assert [(each["row"], each["field"]) for each in found if each["kind"] == "defect"] == [
        (4, "verified_by")
    ]


def test_a_refused_step_says_what_is_lacking_and_whose_step_it_is(plant):
    url, close = reverse("item-step", args=["SP", "punch"]), {"step": "close", "item": ticked(plant, 3)}
    assert "Evidence: Attach a photo" in plant.client("contributor").post(url, close).text
    assert "Closing it is for its owner" in plant.client("assets").get(url, close).text
    step(plant, "closed", "contributor", 3, evidence=PHOTO)
    verify = {"step": "verify", "item": ticked(plant, 3)}
    assert "Verifying it is for: HSE lead." in plant.client("assets").get(url, verify).text


def test_items_go_from_the_owners_work_to_the_verifiers_in_bulk(plant):
    def in_the_work_of(name, part):
        shares = getattr(MyWork(plant.member(name)).own, part)
        return [each.row.row for share in shares if share.register.type == "punch" for each in share.lines]

    url, contributor = reverse("item-step", args=["SP", "punch"]), plant.client("contributor")
    assert in_the_work_of("contributor", "items") == [3, 4]
    both = {"step": "close", "item": ticked(plant, 3, 4), "next": "//elsewhere.example/"}
    assert "takes evidence" in contributor.post(url, both | {"note": "Done."}).text
    assert contributor.post(url, both | {"photo": attached()}).url == reverse("items", args=["SP", "punch"])
    assert [in_the_work_of(name, "to_verify") for name in ("hse", "execution", "contributor")] == [
        [3],
        [4],
        [],
    ]

    both = {"step": "verify", "item": ticked(plant, 3, 4)}
    assert "Left out" in plant.client("execution").get(url, both).text
    plant.client("execution").post(url, both)
    assert item(plant, 4).state == "cleared"
    plant.client("hse").post(url, both)
    assert [item(plant, row).row.verified_by for row in (3, 4)] == ["Hse", "Hse"]
    assert contributor.get(item(plant, 3).steps[0].evidence_url).content == PHOTO.data


def test_the_filters_choose_alike_on_the_page_and_by_rest(plant):
    client, api = plant.client("contributor"), plant.api("contributor")
    for type, query, rows in (
        ("punch", {}, [3, 4, 2]),
        ("punch", {"area": "mill", "category": "b"}, [4]),
        ("punch", {"system": "W-1"}, [2]),
        ("punch", {"whose": "mine", "state": "open", "q": "handrail"}, [4]),
        ("checklist", {"priority": "critical", "state": "open"}, [3]),
    ):
        wanted = [item(plant, row, type).number for row in rows]
        page = client.get(reverse("items", args=["SP", type]), query).context["page"]
        listed = api.get(reverse("api:item-list", args=["SP", type]), query).json()["results"]
        assert [each.number for each in page] == [each["number"] for each in listed] == wanted
    assert (
        "There is no area “Moon”" in client.get(reverse("items", args=["SP", "punch"]), {"area": "Moon"}).text
    )
    assert api.get(reverse("api:item-list", args=["SP", "checklist"]), {"category": "A"}).status_code == 400
    assert client.get(reverse("items", args=["SP", "spares"])).status_code == 404


def test_rest_and_the_command_take_steps(plant, tmp_path):
    number = item(plant, 3).number
    close = reverse("api:item-close", args=["SP", "punch"])
    assert (
        plant.api("contributor").post(close, {"items": [number], "evidence": attached()}).status_code == 201
    )
    stale = {"items": [number], "seen": {number: "0"}}
    verify = reverse("api:item-verify", args=["SP", "punch"])
    assert plant.api("hse").post(verify, stale, format="json").status_code == 409

    orprogram(f"item return punch '{number}' --note Loose. --as hse")
    (tmp_path / "a.jpg").write_bytes(PHOTO.data)
    orprogram(f"item close punch '{number}' --evidence {tmp_path}/a.jpg --as contributor")
    assert [each["number"] for each in data("item list punch --whose to_verify --as hse")["items"]] == [
        number
    ]
    assert "1 item is verified" in orprogram(f"item verify punch '{number}' --as hse").out

    assert "Loose." in orprogram(f"item show punch '{number}'").out
    shown = plant.api("viewer").get(reverse("api:item-detail", args=["SP", "punch", number])).json()
    assert [each["step"] for each in shown["steps"]] == ["closed", "returned", "closed", "verified"]


def test_burn_downs_and_dossiers_see_steps_and_the_pages_lead_to_the_item(plant):
    def open_a_items():
        missing = {
            each.name: each.missing for each in dossier_of(plant.program, "M-1", plant.manager).chapters
        }
        return burn_downs(Records(plant.program))[0].open[-1], len(missing["punch"])

    for name, argument in (("area", "mill"), ("system", "M-1")):
        page = plant.client("viewer").get(reverse(name, args=["SP", argument])).text
        assert item(plant, 3).get_absolute_url() in page
    assert open_a_items() == (1, 1)
    close_and_verify(plant, 3)
    assert open_a_items() == (0, 0)


def test_reopening_an_a_item_after_the_authorisation_raises_a_safety_escalation(plant):
    authorise(plant, "Water")
    before = list(plant.program.escalations.values_list("pk", flat=True))
    step(plant, "reopened", "hse", 2, note="It leaks.")
    run_jobs()
    raised = plant.program.escalations.exclude(pk__in=before)
    [about_water] = [each for each in raised if "Water" in each.message.subject]
    assert about_water.kind == "safety"

    close_and_verify(plant, 2)
    run_jobs()
    assert not raised.filter(resolved_at=None).exists()
