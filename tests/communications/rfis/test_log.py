import csv
import io
from datetime import date
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from communications.actions.rfi_ending import cancel_rfi, close_rfi
from communications.actions.rfi_issuing import extend_rfi
from communications.queries.rfi_log import Summary
from communications.queries.rfis import counts, waiting_on
from tests.communications.rfis.support import answer, blocking, drafted, go_to, issued, pdf_text
from tests.rest import Rest

LATER = date(2027, 1, 29)


@pytest.fixture
def history(team, days):
    """Seven were due on 4 January. It is now the 6th."""
    names = ("prompt", "extended", "rescued", "slow", "dropped", "given up", "=silent")
    rfi = {name: issued(team, subject=name) for name in names}

    def close(name):
        close_rfi(answer(rfi[name]), actor=team.hse, resolution="Settled.")

    go_to(days, team, date(2027, 1, 4))
    close("prompt")
    cancel_rfi(rfi["dropped"], actor=team.hse, reason="No need.")
    extend_rfi(rfi["extended"], actor=team.hse, due_on=LATER, reason="Asked for.")
    issued(team, subject="young", due_on=LATER)
    drafted(team, subject="unsent")
    days.pass_by(2)
    extend_rfi(rfi["rescued"], actor=team.hse, due_on=LATER, reason="Too late.")
    close("extended")
    close("slow")
    cancel_rfi(rfi["given up"], actor=team.hse, reason="No hope.")
    return team


def test_the_closure_rate_is_not_rescued_by_a_late_extension_or_cancellation(history):
    summary = Rest.of(history, "viewer").get("rfis/summary/")
    assert [(each["open"], each["overdue"]) for each in summary["ageing"]] == [(1, 0), (0, 0), (2, 1), (0, 0)]
    assert (summary["closure_rate"], summary["meets_target"], summary["days_to_answer"]) == (
        33.3,
        False,
        15.3,
    )

    client = history.client("viewer")
    rows = csv.DictReader(
        io.StringIO(client.get("/programs/SP/rfis/?export=csv").content.decode("utf-8-sig"))
    )
    assert {row["Subject"]: row["Closed in time"] for row in rows} == {
        **dict.fromkeys(["prompt", "extended"], "yes"),
        **dict.fromkeys(["rescued", "slow", "given up", "'=silent"], "no"),
        **dict.fromkeys(["dropped", "young", "unsent"], ""),
    }
    printed = pdf_text(client.get("/programs/SP/rfis/?export=pdf&state=overdue").content)
    assert ("33.3%" in printed, "=silent" in printed, "rescued" in printed) == (True, True, False)
    for query, subjects in {
        "age=0-7": ["young"],
        "age=15-30": ["=silent", "rescued"],
        "q=slo": ["slow"],
    }.items():
        assert [
            each.subject for each in client.get(f"/programs/SP/rfis/?{query}").context["page"]
        ] == subjects

    program, seen = history.program, []
    for program.as_of in (date(2026, 12, 20), date(2027, 1, 3), date(2027, 1, 5), None):
        seen.append(counts(program))
    assert seen == [(0, 0), (7, 0), (6, 4), (3, 1)]


@pytest.mark.parametrize(
    ("closed", "counted", "target", "met"),
    [(17, 20, 85, False), (18, 21, 85, True), (3, 3, 100, True), (0, 0, 85, None)],
)
def test_the_rate_must_be_over_the_target(closed, counted, target, met):
    assert Summary(0, 0, [], closed, counted, Decimal(target), None).meets_target is met


def test_each_member_is_told_only_their_own_next_step(team, days):
    blocking(team)
    issued(team, by="assets", to="@operations", due_on=LATER)
    answer(issued(team, by="assets"))
    drafted(team, by="manager", task=team.task("report"), blocks=True, due_on=None)
    go_to(days, team, date(2027, 1, 6))
    names = ("hse", "assets", "operations", "execution", "manager", "viewer")
    assert {name: [each.next_step for each in waiting_on(team.member(name))] for name in names} == {
        "hse": ["Ana Rojas is 2 days late"],
        "assets": ["Read the answer, and close it", "Waiting for Operations"],
        "operations": ["Answer it"],
        "execution": ["Still a draft"],
        "manager": ["Complete the draft"],
        "viewer": [],
    }


def test_the_lists_ask_no_more_of_the_database_for_more_rfis(team):
    clients = {"/programs/SP/rfis/": team.client("hse"), "/api/v1/programs/SP/rfis/": team.api("hse")}

    def queries():
        answer(blocking(team))
        with CaptureQueriesContext(connection) as asked:
            assert [client.get(path).status_code for path, client in clients.items()] == [200, 200]
        return len(asked)

    queries()
    assert queries() == queries()
