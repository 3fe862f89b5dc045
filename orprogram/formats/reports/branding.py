"""An organisation's logo and slide template, checked once when they are handed in."""

import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _

from orprogram.errors import Unreadable

_MOST_PIXELS = 40_000_000
_KEPT_PIXELS = (900, 300)
# The box that a logo is printed in, in points.
_WIDEST, _TALLEST = 140.0, 26.0
_MOST_UNPACKED_MEGABYTES = 100
_TYPES = "[Content_Types].xml"
# What zipfile, lxml and python-pptx raise between them.
_DAMAGE = (
    BadZipFile,
    zlib.error,
    AttributeError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
)


def logo_size(logo: bytes) -> tuple[float, float]:
    from PIL import Image

    width, height = Image.open(BytesIO(logo)).size
    scale = min(_WIDEST / width, _TALLEST / height)
    return width * scale, height * scale


def read_logo(data: bytes, name: str) -> bytes:
    """As a PNG of its pixels alone: upright, without a clear margin, and no larger than print needs."""
    from PIL import Image, ImageOps

    words = {"name": name}
    try:
        image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > _MOST_PIXELS:
            raise Image.DecompressionBombError
        logo = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Unreadable(_("%(name)s has too many pixels. Save it smaller.") % words, field="file") from None
    except (OSError, SyntaxError, ValueError) as error:
        message = _("%(name)s is not a whole PNG, JPEG or WebP picture. Save the logo as a PNG.")
        raise Unreadable(message % words, field="file") from error
    if (drawn := logo.getbbox()) is None:
        raise Unreadable(_("%(name)s is wholly transparent.") % words, field="file")
    logo = logo.crop(drawn)
    logo.thumbnail(_KEPT_PIXELS)
    logo.info.clear()
    logo.save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def _as_a_presentation(data: bytes, name: str) -> bytes:
    """A .potx differs from a .pptx in one content type, and python-pptx opens only the latter."""
    words = {"name": name, "limit": _MOST_UNPACKED_MEGABYTES}
    with ZipFile(BytesIO(data)) as source, ZipFile(saved := BytesIO(), "w") as archive:
        if sum(part.file_size for part in source.infolist()) > _MOST_UNPACKED_MEGABYTES * 2**20:
            raise Unreadable(_("%(name)s unpacks to more than %(limit)d MB.") % words, field="file")
        types = source.read(_TYPES)
        if b"macroEnabled.main" in types or b"vbaProject" in types:
            raise Unreadable(_("%(name)s has macros. Save it as .pptx or .potx.") % words, field="file")
        archive.writestr(
            _TYPES, types.replace(b"presentationml.template.main", b"presentationml.presentation.main")
        )
        for part in set(source.namelist()) - {_TYPES}:
            archive.writestr(part, source.read(part))
    return saved.getvalue()


def read_template(data: bytes, name: str) -> bytes:
    """A .pptx or .potx, as a presentation with its masters and layouts and none of its slides."""
    from orprogram.formats.reports.slide_layouts import Deck, NoLayout, emptied

    words = {"name": name}
    try:
        template = emptied(_as_a_presentation(data, name))
        Deck(template)
    except NoLayout:
        message = _("%(name)s has no layout with a title and room below it. Add one in the slide master.")
        raise Unreadable(message % words, field="file") from None
    except _DAMAGE as error:
        message = _("%(name)s is not a whole PowerPoint file (.pptx or .potx), or it has a password.")
        raise Unreadable(message % words, field="file") from error
    return template
