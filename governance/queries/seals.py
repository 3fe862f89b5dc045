from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from governance.models import Authorisation, Seal
from orprogram.errors import Forbidden, NotFound, Refused
from orprogram.programs.access import Permission, allows, may
from orprogram.programs.models import Actor, Gate, Membership, Program

# A bundle cannot leave a file out and still be what was signed.
TO_SEE_IT_ALL = (Permission.SEE_CONFIDENTIAL, Permission.SEE_RESTRICTED)


def seals(program: Program) -> QuerySet[Seal]:
    found = Seal.objects.filter(
        Q(decision__gate__program=program) | Q(certificate__authorisation__program=program)
    )
    return found.select_related(
        *("decision__gate__program", "decision__actor__user", "certificate__actor__user"),
        *(f"certificate__authorisation__{part}" for part in ("program", "approval", "revocation")),
    ).defer("manifest", "decision__review", "certificate__review")


def seal_of_authorisation(authorisation: Authorisation) -> Seal:
    words = {"number": authorisation.number}
    if not hasattr(authorisation, "certificate"):
        raise Refused(_("%(number)s has not been signed by all three, so it has no bundle.") % words)
    if found := seals(authorisation.program).filter(certificate__authorisation=authorisation).first():
        return found
    raise Refused(_("%(number)s has lost its seal. Tell your administrator.") % words)


def may_download_bundles(membership: Membership) -> bool:
    return all(allows(membership, each) for each in TO_SEE_IT_ALL)


def require_right_to_bundles(actor: Actor, program: Program) -> None:
    if not all(may(actor, each, program) for each in TO_SEE_IT_ALL):
        raise Forbidden(
            _(
                "A bundle may hold salaries, contract values and restricted documents. "
                "It is open to the director, the OR manager and the document controller."
            )
        )


def seal_for(gate: Gate, number: str = "", *, draft: bool = False) -> Seal | None:
    """The seal named, else that of the gate's last decision. None stands for a draft."""
    own, last = seals(gate.program).filter(decision__gate=gate), gate.decisions.first()
    words = {"gate": gate.code, "number": number}
    if last and last.before_this_system:
        raise Refused(_("%(gate)s was passed before this system, so it has no seal and no bundle.") % words)
    if number and draft:
        raise Refused(_("Ask for a seal or for a draft, not for both."), field="draft")
    if number:
        if found := own.filter(number__iexact=number).first():
            return found
        words["known"] = ", ".join(own.values_list("number", flat=True)) or _("none")
        raise NotFound(_("%(gate)s has no seal %(number)s. Its seals: %(known)s.") % words, field="seal")
    if draft and gate.passed_on:
        raise Refused(_("%(gate)s has been passed, so its bundle is the sealed one.") % words, field="draft")
    if draft or last is None:
        return None
    if found := own.filter(decision=last).first():
        return found
    raise Refused(_("The decision on %(gate)s has lost its seal. Tell your administrator.") % words)
