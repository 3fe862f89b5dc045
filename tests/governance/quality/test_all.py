"""What holds for every criterion."""

from importlib import import_module
from types import SimpleNamespace

from django.db import connection
from django.test.utils import CaptureQueriesContext

from governance.queries.quality import CRITERIA
from governance.queries.records import Records
from governance.queries.scorecard import scorecard_of
from orprogram.ledger.models import Chain
from orprogram.programs.models import Program
from orprogram.work.actions.progress import block_task, unblock_task
from tests.communications.rfis.support import issued
from tests.documents.support import added, revised, sent
from tests.governance.quality.support import BY_KEY, measured
from tests.paths import ROOT


def test_each_criterion_has_a_test_worked_out_by_hand_and_a_row_in_the_manual():
    manual = (ROOT / "docs/quality-criteria.md").read_text()
    assert len(BY_KEY) == len(CRITERIA) == 23
    for each in CRITERIA:
        assert hasattr(import_module(f"{__package__}.test_{each.group.value}"), f"test_{each.key}")
        assert f"`{each.key}`" in manual


def test_with_nothing_to_count_each_has_no_data_and_says_why(team):
    today = team.program.today()
    chain = Chain.objects.create(name="program:NEW")
    bare = Program.objects.create(code="NEW", name="New", or_start=today, tracked_from=today, chain=chain)
    # What another program has must not count.
    sent(team, revised(team, added(team), "First"))
    for key in BY_KEY:
        found = measured(SimpleNamespace(program=bare), key)
        assert (found.value, bool(found.basis)) == (None, True), key


def test_each_reaches_the_scorecard_with_a_link_that_a_viewer_can_open(team):
    readings, client = scorecard_of(Records(team.program)).criteria, team.client("viewer")
    assert [each.key for each in readings] == list(BY_KEY)
    links = {each.link for each in readings}
    assert dict.fromkeys(links, 200) == {link: client.get(link).status_code for link in links}


def test_more_records_cost_no_more_queries(team, days):
    def queries_after_more(title):
        sent(team, document := revised(team, added(team, title), f"{title} first"))
        revised(team, document, f"{title} second")
        issued(team, due_on=team.program.today())
        unblock_task(block_task(team.task("survey"), actor=team.hse, reason="Rain"), actor=team.hse)
        days.pass_by(1)
        records = Records(team.program)
        with CaptureQueriesContext(connection) as queries:
            for each in CRITERIA:
                each.measure(records)
        return len(queries)

    assert queries_after_more("Pump") == queries_after_more("Fan") < 55
