from django.urls import reverse

from documents.actions.currency import confirm_document
from tests.documents.support import added, expected, issued, prepared, revised, sent
from tests.governance.quality.support import configure, downtime, figure


def test_naming_compliance(team):
    added(team, "Old")
    configure(team, sequence_digits=4)
    for title in ("New", "Newer", "Newest"):
        added(team, title)
    assert figure(team, "naming_compliance") == "75.0 (3 of 4)"


def test_version_accuracy(team):
    kept, changed, unsent = (issued(team, added(team, title)) for title in ("Kept", "Changed", "Unsent"))
    sent(team, kept, changed)
    for document in (changed, unsent):
        revised(team, document, f"{document.title} anew")
    assert figure(team, "version_accuracy") == "50.0 (1 of 2)"
    sent(team, changed)
    assert figure(team, "version_accuracy") == "100.0 (2 of 2)"


def test_search_effectiveness(team, days):
    def search(by, query, *, opened_by=None):
        logged = team.client(by).get(reverse("search", args=["SP"]), {"q": query}).context["logged"]
        for name in [opened_by] * 2 if opened_by else []:
            assert (
                team.client(name)
                .post(reverse("search-opened", args=["SP"]), {"search": logged.pk})
                .status_code
                == 204
            )

    search("hse", "survey", opened_by="hse")
    search("hse", "nonsense")
    search("hse", "charter", opened_by="hse")
    search("viewer", "charter", opened_by="hse")
    team.api("manager").get(reverse("api:search-everything", args=["SP"]), {"q": "survey"})
    assert figure(team, "search_effectiveness") == "100.0 (1 of 1)"
    downtime(days, minutes=6)
    assert figure(team, "search_effectiveness") == "33.3 (1 of 3)"
    log = team.client("controller").get(reverse("search-log", args=["SP"]), {"export": "csv"})
    assert [line.rpartition(",")[2] for line in log.text.splitlines()[1:]] == ["", "no", "yes", "no", "yes"]


def test_currency_compliance(team, days):
    """All fall due on 21 January."""
    confirmed, rewritten, late, _left = (issued(team, added(team, each, review_months=1)) for each in "ABCD")
    days.pass_by(1)
    assert figure(team, "currency_compliance") is None
    downtime(days, days=30)
    confirm_document(confirmed, actor=team.operations, note="Walked through.")
    revised(team, rewritten, "A new seal")
    assert figure(team, "currency_compliance") == "100.0 (2 of 2)"
    downtime(days, days=1)
    confirm_document(late, actor=team.operations, note="Walked through.")
    assert figure(team, "currency_compliance") == "50.0 (2 of 4)"


def test_transmittal_completeness(team):
    manual = issued(team, added(team, tags=["300-PU-001"]))
    sent(team, manual)
    expected(team, "Pump curve", tag="300-PU-001")
    sent(team, manual)
    sent(team, issued(team, added(team, "Fan manual", tags=["300-FA-001"])))
    prepared(team, manual)
    assert figure(team, "transmittal_completeness") == "66.6 (2 of 3)"
