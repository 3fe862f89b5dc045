"""Whether asset management keeps to the table of approved failure modes."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.models import Submission
from agents.queries.rejections import rejection_rate
from governance.kpis.metrics import Domain, Measurement
from governance.queries.quality.counting import criterion, share
from governance.queries.records import Records


@criterion(
    Domain.FAILURE_MODES,
    _("FM table compliance"),
    _(
        "Registers and written deliverables that passed the FM table's check as they were handed in. "
        "One that fails is never accepted, so this counts attempts."
    ),
    target=100,
    limit=80,
    page="fm-rejections",
)
def fm_compliance(records: Records) -> Measurement:
    registers = rejection_rate(records.program)
    # What a compiler builds only repeats a register that has passed.
    written = records.program.submissions.filter(register=None).exclude(producer=Submission.Producer.COMPILER)
    verdicts = [
        each for each in written.values_list("header__fm_table_verified", flat=True) if each is not None
    ]
    return share(
        registers.submissions - registers.submissions_rejected + sum(verdicts),
        registers.submissions + len(verdicts),
        gettext("%(part)s of %(whole)s submissions passed"),
        gettext("Nothing with failure modes has been handed in"),
    )


CRITERIA = (fm_compliance,)
