"""Setting and removing the logo and the slide template. Nothing that is stored or sealed changes."""

from django.db import transaction
from django.utils.translation import gettext as _

from documents.queries.branding import Part, branding_of
from documents.uploads import Upload
from orprogram.errors import Refused
from orprogram.formats.reports.branding import read_logo, read_template
from orprogram.ledger import files
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import assign, lock, record


def set_branding(program: Program, *, actor: Actor, part: Part, upload: Upload) -> None:
    require(actor, Permission.MANAGE, program)
    upload.require_contents()
    read = read_logo if part is Part.LOGO else read_template
    file = files.store(read(upload.data, upload.filename))
    with transaction.atomic():
        require(actor, Permission.MANAGE, lock(program))
        branding = branding_of(program)
        if assign(branding, {f"{part}_id": file.sha256, f"{part}_name": upload.filename}):
            branding.save()
            record(actor, "branding.set", branding, part=part.value, name=upload.filename, sha256=file.sha256)


@transaction.atomic
def remove_branding(program: Program, *, actor: Actor, part: Part) -> None:
    require(actor, Permission.MANAGE, lock(program))
    branding = branding_of(program)
    if not assign(branding, {f"{part}_id": None, f"{part}_name": ""}):
        raise Refused(_("There is no %(part)s to remove.") % {"part": part.label.lower()})
    branding.save()
    record(actor, "branding.removed", branding, part=part.value)
