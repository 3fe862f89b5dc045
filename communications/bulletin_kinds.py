from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from communications.actions import bulletins
from communications.delivery.posting import require_site_address
from communications.models.bulletins import Bulletin
from communications.polishable import Polishable
from communications.queries.bulletins import contents_hash, to_handle
from orprogram.errors import Outdated
from orprogram.programs.models import Actor, Program
from orprogram.work.approval_kinds import ApprovalKind
from orprogram.work.models import Approval


class BulletinApproval(ApprovalKind):
    key = bulletins.APPROVAL_KIND
    title = _("Bulletin")
    template = "communications/bulletins/approval.html"

    def subject(self, approval: Approval) -> Bulletin:
        return approval.program.bulletins.get(number=approval.subject)

    def url(self, approval: Approval) -> str:
        return self.subject(approval).get_absolute_url()

    def check(self, approval: Approval) -> None:
        bulletin = self.subject(approval)
        if contents_hash(bulletin) != approval.subject_hash:
            raise Outdated(gettext("%(number)s has changed since.") % {"number": bulletin.number})
        bulletins.require_readers(bulletin)
        require_site_address()

    def apply(self, approval: Approval, actor: Actor) -> None:
        bulletins.send(self.subject(approval), actor=actor, approval=approval)

    def decline(self, approval: Approval, actor: Actor, reason: str) -> None:
        bulletins.return_bulletin(self.subject(approval), actor=actor)


class PolishableBulletin(Polishable):
    prefix = "BUL"
    fields = ("subject", "body")

    def find(self, program: Program, actor: Actor, number: str) -> Bulletin:
        return to_handle(actor, program, number)

    def is_draft(self, draft: Bulletin) -> bool:
        return draft.state == Bulletin.State.DRAFT

    def rewrite(self, draft: Bulletin, actor: Actor, texts: dict[str, str]) -> None:
        bulletins.edit_bulletin(draft, actor=actor, subject=texts["subject"], body=texts["body"])
