"""The four stakeholder updates, written by code from the program's records.

The executive and managerial ones are confidential. The operational one has no money and no reasons for
blockers. The external one has nothing but an allow-list within reach.
"""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext as _

from communications.models.stakeholders import Audience, Group
from governance.letters.briefing import Briefing
from governance.letters.crew_update import crew_update
from governance.letters.executive_update import executive_update
from governance.letters.external_update import external_update, public_news
from governance.letters.management_update import management_update
from governance.letters.update_text import Update, text_of
from orprogram.programs.models import Program


class Updates:
    """Reads the program once, however many updates are written from it."""

    def __init__(self, program: Program) -> None:
        self.program, self.briefing = program, Briefing(program)

    def write(self, audience: str, groups: Sequence[Group], since: date) -> Update:
        """`since` is the first day whose news it tells."""
        if audience == Audience.EXTERNAL:
            return external_update(public_news(self.briefing.status, groups, since))
        subject, parts = {
            Audience.EXECUTIVE: (_("Executive update"), executive_update),
            Audience.MANAGERIAL: (_("Management update"), management_update),
            Audience.OPERATIONAL: (_("Update for the crews"), crew_update),
        }[Audience(audience)]
        body = text_of(parts(self.briefing, groups, since))
        return Update.about(self.program.name, subject, self.briefing.today, body)
