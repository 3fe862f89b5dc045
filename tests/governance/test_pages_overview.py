from django.db import connection
from django.test.utils import CaptureQueriesContext

from orprogram.work.actions.planning import add_task
from tests.cast import edited, sample_rows
from tests.governance.pages import links_of, text_of


def test_the_dashboard_says_what_keeps_g3_on_hold_and_links_to_it(sierra):
    page = sierra.client("viewer").get("/programs/SV-001/")
    text, rows = text_of(page), sample_rows("evm")
    assert "Are we ready for G3? The evidence recommends: Hold" in text
    assert "Time to the gate 14 days" in text
    assert "Alarms 5" in text
    assert all(f"{name} Mandatory" in text for name in ("Spares", "Permits", "Process safety"))
    assert "Procedures Mandatory" not in text
    earned, planned = (sum(int(row[column]) for row in rows) for column in ("bcwp", "bcws"))
    assert f"Schedule (SPI) 0.{1000 * earned // planned}" in text
    assert "Finish setting up" not in text
    anchors = {link.partition("#")[2] for link in links_of(page) if "/gates/G3/#" in link}
    gate = sierra.client("viewer").get("/programs/SV-001/gates/G3/").content.decode()
    assert len(anchors) > 4
    assert all(f'id="{anchor}"' in gate for anchor in anchors)


def test_the_dashboard_tells_recent_news_and_counts_late_work(team, days):
    team.write("survey", "hse")
    days.pass_by(42)
    text = text_of(team.client("manager").get("/programs/SP/"))
    assert "Survey Accepted" in text
    # The fifth is the corrective action for the late work.
    assert "Overdue tasks 1 of 5" in text
    assert "3 days late" in text


def test_my_work_shows_each_person_their_own(team, days):
    assert "Your current tasks 1 All your tasks Survey" in text_of(
        team.client("hse").get("/programs/SP/my-work/")
    )
    team.write("survey", "hse")
    team.write("charter", "operations")
    rejected = team.submit("permits", edited("permits", {2: {"status": "perhaps"}}), "hse")
    days.pass_by(42)

    pages = {
        name: team.client(name).get("/programs/SP/my-work/")
        for name in ("hse", "operations", "manager", "viewer")
    }
    assert rejected.get_absolute_url() in links_of(pages["hse"]) - links_of(pages["operations"])
    assert "Your overdue, blocked and stale tasks 1 All your tasks Charter" in text_of(pages["operations"])
    assert "Coming up 1 See all Plan" in text_of(pages["operations"])
    assert "Late or blocked elsewhere" not in text_of(pages["hse"])
    assert "Waiting for your approval 1" in text_of(pages["manager"])
    assert "Late or blocked elsewhere 1" in text_of(pages["manager"])
    assert "Nothing needs you now" in text_of(pages["viewer"])


def test_a_keeper_is_warned_a_week_before_a_register_is_too_old(team, days):
    team.submit("drills", edited("drills"), "hse")
    team.approve_deliverables()
    for wait, expected in ((22, []), (1, [False]), (7, [False]), (1, [True])):
        days.pass_by(wait)
        page = team.client("hse").get("/programs/SP/my-work/")
        assert [each.register.too_old for each in page.context["work"].registers] == expected
    assert "Too old" in text_of(page)
    assert "Too old" not in text_of(team.client("execution").get("/programs/SP/my-work/"))


def test_more_tasks_cost_no_more_queries(team):
    client = team.client("manager")

    def queries():
        with CaptureQueriesContext(connection) as made:
            for page in ("", "my-work/", "gates/", "gates/G0/"):
                client.get(f"/programs/SP/{page}")
        return len(made)

    def add(title):
        add_task(team.program, actor=team.manager, title=title, workstream="governance", gate=team.gate("G0"))

    add("First")
    queries()
    before = queries()
    for number in range(5):
        add(f"Extra {number}")
    assert queries() == before
