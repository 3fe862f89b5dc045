"""What every part of a review is made of: where something can be read, and who stands behind it."""

from typing import Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict


class Part(BaseModel):
    model_config = ConfigDict(frozen=True)


def _to_the_minute(moment: str) -> str:
    return moment[:16].replace("T", " ")


class Signed(Part):
    by: str
    at: str


class Provenance(Part):
    """Who handed one version of something in, and who approved it.

    Times are ISO 8601 in the program's time zone, and are only a date where the hour is not on record.
    """

    by: str
    at: str
    manner: Literal["signed", "unsigned", "adopted", "unaccepted", "recorded"]
    signatures: tuple[Signed, ...] = ()
    accepted_at: str = ""
    # Who approved it before this system, where that was stated.
    approved_before: str = ""
    # The submission, fact change or audit event.
    record: str = ""
    url: str = ""

    @property
    def handing_in(self) -> str:
        return f"{self.by}, {_to_the_minute(self.at)}"

    @property
    def approval(self) -> str:
        if self.manner == "signed":
            return "; ".join(f"{each.by}, {_to_the_minute(each.at)}" for each in self.signatures)
        wordings = {
            "unsigned": _("Accepted by the gateway without a signature, %(when)s"),
            "adopted": _("Adopted %(when)s; approved before this system by %(who)s")
            if self.approved_before
            else _("Adopted %(when)s; nobody approved it here"),
            "unaccepted": _("Not accepted"),
            "recorded": _("Needed no approval"),
        }
        return wordings[self.manner] % {"when": _to_the_minute(self.accepted_at), "who": self.approved_before}


class Source(Part):
    """Where evidence can be read. `version` is what a signature binds."""

    label: str
    url: str
    version: str = ""
    provenance: Provenance | None = None
