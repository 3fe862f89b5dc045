"""How commands tell of a start-up authorisation."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from governance.models import Authorisation
from governance.queries.authorisations import Today
from governance.startup.review import AreaReview


def review_lines(review: AreaReview) -> Iterator[str]:
    waived = _("Waiver %(number)s, until %(expires_on)s: %(rows)s. Control: %(control)s")
    for waiver in review.waivers:
        yield waived % (dict(waiver) | {"rows": "; ".join(waiver.rows)})
    for each in review.criteria:
        standing = _("met") if each.met else _("waived") if each.waived else _("not met")
        yield f"{each.title} ({standing}): {each.evidence}"


def lines_to_sign(authorisation: Authorisation) -> Iterator[str]:
    today = Today.of(authorisation)
    if today.review is None or not today.is_as_asked:
        yield _("The area's evidence has changed since this was asked for.")
        return
    yield from review_lines(today.review)
    counts = {"b": today.coverage.b_items, "c": today.coverage.c_items}
    yield _("Punch items carried over: %(b)d of category B, and %(c)d of C.") % counts
