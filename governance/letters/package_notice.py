"""What goes out with a gate's package. Only those who may read the package are told what it says."""

from django.utils import dateformat
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from governance.gates.outlook import decisions_needed
from governance.gates.review import Review
from governance.gates.tracking import Tracker
from governance.letters.update_text import Update, section, text_of
from governance.models import Outcome
from orprogram.web.templatetags.ui import day

MOST_DECISIONS = 20


def _subject(program: str, what: str) -> str:
    return Truncator(f"{Truncator(program).chars(100)}: {what}").chars(200)


def package_notice(program: str, review: Review, package: str, *, again: bool) -> Update:
    tracker = review.tracker or Tracker()
    words = {
        "gate": f"{review.gate} {review.name}",
        "target": day(review.target_date),
        "day": day(review.as_of),
        "package": package,
        "advice": Outcome(review.recommendation).label.lower(),
        "ready": review.readiness,
        "colours": tracker.in_words,
    }
    opening = _("The review of %(gate)s is planned for %(target)s. Its package is %(package)s.")
    standing = [
        f"{_('Recommendation: %(advice)s.') % words} {review.because}",
        _("Readiness: %(ready)s%%.") % words,
        _("Deliverables: %(colours)s.") % words,
    ]
    parts = [
        opening % words,
        _("It replaces the package that was sent before.") if again else "",
        section(_("On the evidence of %(day)s") % words, standing),
        section(_("At risk"), (f"{each.label} ({each.owner})" for each in tracker.at_risk)),
        section(_("Decisions needed"), decisions_needed(review), most=MOST_DECISIONS),
    ]
    return Update(_subject(program, _("Package for %(gate)s") % words), text_of(parts))


def review_notice(program: str, review: Review, *, public: bool) -> Update:
    """It names the gate and its date, and no more. The public are given only the month."""
    when = dateformat.format(review.target_date, "F Y") if public else day(review.target_date)
    words = {"name": review.name, "when": when}
    parts = [
        _("The readiness review “%(name)s” is planned for %(when)s.") % words,
        _("Its evidence has been gathered for those who decide. We will tell you the outcome."),
    ]
    return Update(_subject(program, _("Coming review: %(name)s") % words), text_of(parts))
