import re
from html import unescape

import pytest
from django.urls import reverse

from agents.actions.aliases import check_again, confirm_aliases, remove_alias
from agents.actions.failure_modes import remove_failure_mode
from agents.actions.imports import start_import
from agents.actions.registers import confirm_register
from agents.queries.aliases import unmatched
from agents.queries.previews import preview_of
from agents.queries.snapshot import stored_table
from agents.registers.aliases import Alias
from documents.uploads import Upload
from orprogram.errors import Forbidden, Refused
from orprogram.formats.tables import ReadOptions
from orprogram.programs.models import Actor
from orprogram.programs.writing import history
from tests.cast import as_upload
from tests.paths import public_file
from tests.shell import data, orprogram, saved

WORN = Alias("Worn", "Lack of grease", "Wear", "Insufficient lubricant")
FUGA = Alias("Fuga", "Sello viejo", "Leakage", "Ageing")


def fmeca(*pairs):
    ratings = {"severity": 9, "occurrence": 4, "detection": 4, "Remark": "Seen on site"}
    rows = [
        {"equipment_tag": f"P-{n}", "mechanism": mechanism, "cause": cause, **ratings}
        for n, (mechanism, cause) in enumerate(pairs, 1)
    ]
    return as_upload(rows, "fmeca.csv")


FILE = fmeca(
    ("Fuga", "Sello viejo"), ("Worn", "Lack of grease"), ("WORN", "lack of  grease"), ("Wear", "Fretting")
)


@pytest.fixture
def rejected(team):
    return team.submit("fmeca", FILE, "assets")


def confirm(team, *aliases):
    return confirm_aliases(team.program, actor=team.assets, aliases=aliases)


def rows_of(submission):
    table = stored_table(submission.type, submission.content_id)
    return [(row.mechanism, row.cause, row.original_mechanism, row.original_cause) for row in table]


def url(name, *arguments):
    return reverse(name, args=["SP", *arguments])


def as_shown(page):
    """What a browser sends for the form when nothing is touched."""
    hidden = re.findall(r'type="hidden" name="(first-\w+)" value="([^"]*)"', page.text)
    return {name: unescape(value) for name, value in hidden}


def test_a_lead_matches_the_phrases_and_checks_the_same_file_again(team, rejected):
    client, address = team.client("assets"), url("submission-match", rejected.number)
    worn, fuga = unmatched(rejected)
    page = client.get(address)
    assert address in client.get(rejected.get_absolute_url()).text
    assert address not in team.client("hse").get(rejected.get_absolute_url()).text
    assert [row.row for row in worn.rows] == [3, 4]
    assert " checked>" not in page.text

    untouched = client.post(address, as_shown(page))
    mistyped = client.post(address, as_shown(page) | {f"other-{fuga.id}": "Leaks / Age", "take_first": 1})
    assert "at least one phrase" in untouched.text
    assert "“Leaks / Age” is not in the FM table" in mistyped.text
    assert not team.program.aliases.exists()

    client.post(address, as_shown(page) | {f"pair-{fuga.id}": "later", "take_first": 1})
    assert [str(each) for each in unmatched(rejected)] == ["Fuga / Sello viejo"]
    client.post(address, as_shown(page) | {f"other-{fuga.id}": "fm-055"})
    client.post(url("submission-check-again", rejected.number))

    again = team.program.submissions.first()
    assert (again.standing.state, again.file_id) == ("accepted", rejected.file_id)
    assert rows_of(again) == [
        ("Leakage", "Ageing", "Fuga", "Sello viejo"),
        ("Wear", "Insufficient lubricant", "Worn", "Lack of grease"),
        ("Wear", "Insufficient lubricant", "WORN", "lack of  grease"),
        ("Wear", "Fretting", "", ""),
    ]
    assert any(note.startswith("3 rows were mapped") for note in again.notes)
    assert "Sello viejo" in client.get(url("register", "fmeca")).text
    with pytest.raises(Refused, match="latest rejected"):
        check_again(rejected, actor=team.assets)


def test_only_the_lead_or_manager_in_person_confirms_and_all_or_none(team):
    for actor in (team.hse, Actor.operator(), Actor.orchestrator()):
        with pytest.raises(Forbidden):
            confirm_aliases(team.program, actor=actor, aliases=[WORN])
    for faulty in (
        Alias("Fuga", "", "Leakage", "Gremlins"),
        Alias("Wear", "Fretting", "Leakage", "Ageing"),
        Alias(" ", "", "Leakage", "Ageing"),
        Alias("worn", "lack of grease", "Leakage", "Ageing"),
    ):
        with pytest.raises(Refused):
            confirm(team, WORN, faulty)
    assert not team.program.aliases.exists()

    [alias] = confirm(team, WORN)
    assert confirm(team, WORN) == []
    confirm(team, Alias("Worn", "Lack of grease", "Seizure", "Insufficient lubricant"))
    remove_alias(alias, actor=team.manager)

    events = history(alias).order_by("sequence")
    assert [(each.action, each.details["pair"].split(" / ")[0]) for each in events] == [
        ("alias.confirmed", "Wear"),
        ("alias.confirmed", "Seizure"),
        ("alias.removed", "Seizure"),
    ]


def test_checking_again_undoes_an_alias_that_has_been_removed(team):
    [mistake] = confirm(team, WORN)
    first = team.submit("fmeca", FILE, "assets")
    remove_alias(mistake, actor=team.assets)

    again = check_again(first, actor=team.assets)

    assert (rows_of(first)[1][0], rows_of(again)[1]) == ("Wear", ("Worn", "Lack of grease", "", ""))


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_mapped_rows_and_the_list_export_and_import_back_unchanged(team, tmp_path, ending):
    client = team.client("assets")
    aliases = confirm(team, WORN, FUGA, Alias("=Odd", "", "Wear", "Fretting"))
    accepted = team.submit("fmeca", FILE, "assets")
    rows, listed = (
        Upload(f"{name}.{ending}", client.get(address, {"export": ending}).getvalue())
        for name, address in (("rows", url("register", "fmeca")), ("aliases", url("aliases")))
    )
    for alias in aliases:
        remove_alias(alias, actor=team.assets)

    assert team.submit("fmeca", rows, "assets").content_id == accepted.content_id
    line = f"validate {saved(FILE, tmp_path)} --type fmeca"
    assert orprogram(line).status == 1
    assert data(f"{line} --aliases {saved(listed, tmp_path)}")["verdict"] == "passed"
    assert data(f"alias import {saved(listed, tmp_path)} --as manager")["confirmed"] == 3
    assert sorted(map(str, team.program.aliases.all())) == sorted(map(str, aliases))


def test_a_preview_shows_the_rows_as_they_will_be_mapped(team):
    confirm(team, WORN, FUGA)

    preview = preview_of(team.register("fmeca"), FILE, ReadOptions(), team.assets)

    assert any(note.startswith("3 rows were mapped") for note in preview.summary["notes"])


def test_spares_and_plans_in_the_same_words_still_join_the_fmeca(team):
    confirm(team, WORN, FUGA)
    team.submit("fmeca", FILE, "assets")
    words = {"equipment_tag": "P-2", "mechanism": "Worn", "cause": "Lack of grease"}
    stock = {"part_number": "B-1", "critical": "yes", "quantity": 1, "on_site": 1, "lead_time_days": 5}

    spares = team.submit("spares", as_upload([stock | words]), "assets")
    plans = team.submit("pm_plans", as_upload([{"plan_id": "PM-1"} | words]), "assets")

    assert (spares.findings, plans.findings) == ([], [])
    assert "G-AM-2" in spares.header["guardrails_checked"]


def test_an_alias_whose_pair_has_left_the_table_no_longer_applies_and_says_so(team, tmp_path):
    confirm(team, WORN, FUGA)
    remove_failure_mode(team.program.failure_modes.get(code="FM-055"), actor=team.assets)

    submission = team.submit("fmeca", FILE, "assets")

    assert [each["row"] for each in submission.findings if each["rule"] == "G-AM-1"] == [2]
    assert any("no longer apply" in note and "Sello viejo" in note for note in submission.notes)
    assert "1 alias no longer applies" in team.client("viewer").get(url("aliases")).text
    orprogram(f"alias export {tmp_path / 'list.csv'}")
    [left_out] = data(f"alias import {tmp_path / 'list.csv'} --as assets")["left_out"]
    assert "Leakage / Ageing" in left_out


@pytest.mark.parametrize(
    ("rows", "why"),
    [("Worn,,Wear,", "both a mechanism"), ("a,b,Wear,Fretting\nA,B,Drift,Ageing", "another pair")],
)
def test_a_faulty_list_is_refused_by_its_row(team, tmp_path, rows, why):
    file = Upload("list.csv", f"original_mechanism,original_cause,mechanism,cause\n{rows}\n".encode())

    result = orprogram(f"alias import {saved(file, tmp_path)} --as assets")

    assert (result.status, why in result.err) == (2, True)


def test_rest_and_commands_do_what_the_page_does(team, rejected):
    api = team.api("assets")
    worn, _fuga = api.get(url("api:matching-unmatched", rejected.number)).json()["results"]
    assert (worn["rows"], worn["examples"], worn["suggestions"][0]["code"]) == (2, [3, 4], "FM-002")

    created = api.post(url("api:alias-list"), {"aliases": [vars(WORN)]}, format="json").json()
    partly = api.post(url("api:matching-check-again", rejected.number)).json()
    assert (created["confirmed"][0]["number"], partly["state"]) == ("FMA-001", "rejected")

    assert "Fuga / Sello viejo" in orprogram(f"alias unmatched {partly['submission']}").out
    assert "--as USER" in orprogram("alias confirm Fuga 'Sello viejo' FM-055").err
    orprogram("alias confirm Fuga 'Sello viejo' 'Leakage / Ageing' --as assets")
    assert data(f"alias check-again {partly['submission']}")["state"] == "accepted"

    assert api.delete(url("api:alias-detail", "FMA-001")).status_code == 204
    assert [each["number"] for each in api.get(url("api:alias-list")).json()["results"]] == ["FMA-002"]
    orprogram("alias remove FMA-002")
    assert data("alias list") == {"aliases": []}


def test_the_rejection_rate_counts_rows_and_submissions_and_has_no_value_without_data(team):
    client = team.client("viewer")
    team.submit("fmeca", as_upload([{"equipment_tag": "P-1", "severity": 1, "occurrence": 1}]), "assets")
    assert data("fm-table rejections")["row_percent"] is None
    assert "No data" in client.get(url("fm-table")).text

    first = team.submit("fmeca", FILE, "assets")
    confirm(team, WORN, FUGA)
    check_again(first, actor=team.assets)
    confirm_register(team.register("fmeca"), actor=team.assets)

    rate = team.api("viewer").get(url("api:fm-table-rejections")).json()
    assert (rate["rows"], rate["row_percent"], rate["submission_percent"]) == (8, 37.5, 50)
    assert [each["row_percent"] for each in rate["trend"]] == [75, 0]
    assert "3 of 8 (37.50%)" in orprogram("fm-table rejections").out
    for page in ("dashboard", "fm-table", "fm-rejections"):
        assert "37.5%" in client.get(url(page)).text


def test_a_real_fmea_is_matched_in_four_pages_and_then_only_its_wrong_rpn_is_left(team):
    file = public_file("uwa_fmea_combined.csv")
    submission = team.submit("fmeca", Upload(file.name, file.read_bytes()), "assets")
    client, address = team.client("assets"), url("submission-match", submission.number)

    for _page in range(4):
        shown = as_shown(client.get(address))
        typed = {name.replace("first", "other"): "FM-074" for name, first in shown.items() if not first}
        assert client.post(address, shown | typed | {"take_first": 1}).status_code == 302
    again = check_again(submission, actor=team.assets)

    assert [(each["rule"], each["row"]) for each in again.findings if each["kind"] == "defect"] == [
        ("G-AM-4", 289)
    ]


def test_a_preview_says_that_unapproved_phrases_can_be_matched_once_submitted(team):
    def page(upload):
        draft = start_import(team.register("fmeca"), actor=team.assets, upload=upload)
        return team.client("assets").get(draft.get_absolute_url()).text

    assert "to approved pairs in bulk" in page(FILE)
    assert "to approved pairs in bulk" not in page(fmeca(("Wear", "Fretting")))
