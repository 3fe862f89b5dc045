"""Through the actions, pages, REST and the command. Today is 21 December 2026."""

import io
from datetime import date
from decimal import Decimal

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from governance.actions.ramp_up import record_output, set_ramp_up
from governance.queries.ramp_up import ramp_up_blocks, ramp_up_of, readiness_gaps
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.ledger.models import AuditEvent
from tests.cast import sierra_with
from tests.communications.rfis.support import pdf_text
from tests.rest import Rest
from tests.shell import data, orprogram

SEPTEMBER = date(2026, 9, 1)
INPUTS = {"series": 2, "design_output": Decimal(1000), "unit": "t", "per": "month", "plan_curve": "12"}


def url(name, *arguments):
    return reverse(f"ramp-up-{name}" if name else "ramp-up", args=["SP", *arguments])


def change(team, **values):
    return set_ramp_up(team.program, actor=team.operations, **values)


def made(team, output, month=SEPTEMBER, by="operations", **more):
    return record_output(team.program, actor=getattr(team, by), month=month, output=Decimal(output), **more)


@pytest.fixture
def plant(team):
    change(team, **INPUTS, start_month=SEPTEMBER, margin=Decimal("2.5"), currency="usd")
    return team


def test_the_facts_fill_in_all_but_the_series_and_the_gaps_change_nothing(db, days):
    team = sierra_with("spares")
    client, page = team.client("manager"), reverse("ramp-up", args=[team.program.code])
    assert ramp_up_blocks(team.program) == []
    assert client.get(f"{page}edit/").context["form"].initial == {
        "design_output": 120000,
        "unit": "t",
        "per": "day",
        "start_month": date(2027, 8, 1),
        "plan_curve": "12",
    }
    with pytest.raises(Refused, match="Pick a series"):
        change(team)

    gaps = {each.title: each for each in readiness_gaps(team.program)}
    assert gaps["G3 criterion: Spares"].detail == "46 of 47 critical spares are on site."
    alarm = gaps["Spares: 1 open alarm"]
    assert alarm.link == team.register("spares").get_absolute_url()
    assert f'href="{alarm.link}"' in client.get(page).text
    assert (change(team, series=1).series, ramp_up_of(team.program).design_output) == (1, 120000)
    assert [each.kind for each in ramp_up_blocks(team.program)] == ["figures", "trend"]


def test_every_way_in_gives_the_same_loss(plant, tmp_path):
    client = plant.client("viewer")
    assert Rest.of(plant, "viewer").get("ramp-up/")["lost"]["expected"] == 2910
    assert data(f"ramp-up show --out {tmp_path}/r.pdf")["lost"]["expected"] == 2910
    for text in (
        client.get(url("")).text,
        orprogram("ramp-up show").out,
        pdf_text((tmp_path / "r.pdf").read_bytes()),
    ):
        assert all(
            words in text for words in ("2,910", "Not within 36 months", "McNulty", "secondary source")
        )
    book = load_workbook(io.BytesIO(client.get(url("file"), {"format": "xlsx"}).content))
    assert 2910 in {value for sheet in book for row in sheet.values for value in row}


def test_money_needs_a_margin_a_request_and_a_role(plant):
    manager, viewer = Rest.of(plant, "manager"), Rest.of(plant, "viewer")
    assert manager.get("ramp-up/?money=true")["money_lost"]["expected"] == 7275
    assert "7,275" in plant.client("manager").get(url(""), {"money": 1}).text
    assert (manager.get("ramp-up/")["money_lost"], manager.get("ramp-up/")["margin"]) == (None, None)
    assert "USD" not in plant.client("manager").get(url("")).text + repr(ramp_up_blocks(plant.program))

    viewer.get("ramp-up/file/?money=true", 403)
    assert plant.client("viewer").get(url("file"), {"money": 1}).status_code == 403
    assert "Show in money" not in plant.client("viewer").get(url("")).text
    assert orprogram("ramp-up show --money --as viewer").status == 1
    assert [each.confidential for each in AuditEvent.objects.filter(text__contains='"margin"')] == [True]

    data("ramp-up set --no-margin")
    assert "give the ramp-up a margin" in manager.get("ramp-up/?money=true", 400)["error"]["message"]


def test_trying_a_series_saves_nothing(plant):
    tried = Rest.of(plant, "viewer").get("ramp-up/?series=3")
    assert (tried["series"], tried["chosen_series"], tried["lost"]["expected"]) == (3, 2, 8155)
    assert "only a trial" in plant.client("viewer").get(url(""), {"series": 3}).text
    assert plant.client("viewer").get(url(""), {"series": 5}).status_code == 400
    assert ramp_up_of(plant.program).series == 2


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"plan_series": 1, "plan_curve": "12"}, "plan_curve"),
        ({"plan_curve": ""}, "plan_curve"),
        ({"plan_curve": "40"}, "plan_curve"),
        ({"currency": ""}, "currency"),
        ({"currency": "$"}, "currency"),
        ({"design_output": 0}, "design_output"),
        ({"design_output": 10}, "design_output"),
        ({"start_month": "2026-10"}, "start_month"),
        ({"start_month": "9999-12"}, "start_month"),
    ],
)
def test_inputs_that_cannot_be_used_are_refused_by_name(plant, values, field):
    made(plant, 90)
    api = Rest.of(plant, "manager")
    before = api.get("ramp-up/")
    assert [each["key"] for each in api.patch("ramp-up/", 400, **values)["error"]["problems"]] == [field]
    assert api.get("ramp-up/") == before


def test_the_form_changes_the_kind_of_plan_and_a_stale_one_is_refused(plant):
    client = plant.client("operations")
    form = client.get(url("edit")).context["form"]
    typed = {field.name: field.value() or "" for field in form} | {"plan_series": 1}
    assert client.post(url("edit"), typed).status_code == 302
    ramp_up = ramp_up_of(plant.program)
    assert (ramp_up.plan_series, ramp_up.plan_curve, ramp_up.margin) == (1, "", Decimal("2.5"))
    assert "has changed since you opened it" in client.post(url("edit"), typed | {"series": 4}).text
    assert ramp_up_of(plant.program).series == 2


@pytest.mark.parametrize(
    ("month", "output", "words"),
    [
        (date(2026, 12, 1), 5, "once the month is over"),
        (date(2026, 8, 1), 5, "runs from 2026-09 to 2029-08"),
        (SEPTEMBER, 2001, "Check the unit"),
        (SEPTEMBER, -1, "greater than or equal to 0"),
    ],
)
def test_output_that_cannot_be_true_is_refused(plant, month, output, words):
    with pytest.raises(Refused, match=words):
        made(plant, output, month)
    assert not plant.program.monthly_outputs.exists()


def test_a_correction_needs_its_reason_and_the_log_keeps_the_old_figure(plant):
    with pytest.raises(Forbidden):
        made(plant, 5, by="hse")
    seen = AuditEvent.objects.filter(chain=plant.program.chain).count()
    assert (
        plant.client("operations").post(url("record"), {"month": SEPTEMBER, "output": 0}).status_code == 302
    )
    with pytest.raises(Refused, match="has 0 t already"):
        made(plant, 50)
    with pytest.raises(Outdated):
        made(plant, 50, note="Surveyed.", seen=seen)
    data("ramp-up record 2026-09 50 --note Surveyed --as manager")
    old, new = AuditEvent.objects.get(action="ramp_up.output_corrected").details["changes"]["output"]
    assert (Decimal(old), Decimal(new)) == (0, 50)

    api = Rest.of(plant, "operations")
    api.post("ramp-up/outputs/", 201, month="2026-10", output=140)
    assert api.get("ramp-up/")["nearest"] == {"series": 3, "points": 1.2, "months": 2}
    assert ramp_up_blocks(plant.program)[1].curves[0].values[:3] == [5, 14, None]
    assert "November 2026 has no output recorded" in plant.client("viewer").get(url("")).text
    data("ramp-up remove 2026-09 --reason Mistaken")
    api.post("ramp-up/outputs/2026-09/remove/", 404, reason="Again")
    assert api.rows("ramp-up/outputs/", "month") == ["2026-10"]
