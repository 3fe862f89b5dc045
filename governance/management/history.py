"""Differences and approvals as a terminal shows them."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from governance.gates.differences import Difference, by_kind
from governance.gates.parts import Provenance


def behind(provenance: Provenance | None) -> str:
    if provenance is None:
        return ""
    words = {"approval": provenance.approval, "who": provenance.handing_in}
    record = f" ({provenance.record})" if provenance.record else ""
    return "    " + _("Approval: %(approval)s. From %(who)s") % words + record


def differences_text(found: Sequence[Difference]) -> Iterator[str]:
    """A paragraph for each kind."""
    for kind, changes in by_kind(found):
        lines = [f"{kind.label} ({len(changes)})"]
        for each in changes:
            states = " → ".join(filter(None, [each.before, each.after]))
            lines += [f"  {each.change.label}: {each.label}: {states}", behind(each.provenance)]
        yield "\n".join(filter(None, lines))
    if not found:
        yield _("Nothing differs.")
