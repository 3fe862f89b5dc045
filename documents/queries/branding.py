"""The organisation's logo and slide template, and putting them on a stamp."""

from contextlib import suppress

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from documents.models import Branding
from orprogram.errors import NotFound
from orprogram.formats.reports.model import Stamp
from orprogram.ledger import files
from orprogram.programs.models import Program


class Part(models.TextChoices):
    LOGO = "logo", _("Logo")
    TEMPLATE = "template", _("Slide template")


def find_part(name: str) -> Part:
    if name not in Part.values:
        raise NotFound(gettext("There is a logo and a template, and no “%(name)s”.") % {"name": name[:40]})
    return Part(name)


def branding_of(program: Program) -> Branding:
    """Unsaved, where nothing was ever uploaded."""
    return Branding.objects.filter(program=program).first() or Branding(program=program)


def branded(stamp: Stamp, program: Program, *, slides: bool = False) -> Stamp:
    """A damaged logo must not keep anyone from a document. `verify` reports it."""
    branding, own = branding_of(program), {}
    wanted = {"logo": branding.logo_id, "slide_template": branding.template_id if slides else None}
    for field, sha256 in wanted.items():
        with suppress(files.DamagedFile):
            own[field] = files.read(sha256) if sha256 else b""
    return stamp.model_copy(update=own)
