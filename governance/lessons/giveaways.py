"""What in a lesson's wording would tell a stranger where it comes from, or what it paid."""

import re
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from communications.money import names_money
from orprogram.formats.tables.text import plain

_ADDRESS = re.compile(r"(?:https?://|www\.|/programs/)\S+|[\w.+-]+@[\w-]+\.[\w.-]+")


def _says(text: str, name: str) -> bool:
    pattern = r"\s+".join(map(re.escape, name.split()))
    return bool(pattern and re.search(rf"(?<!\w){pattern}(?!\w)", text))


def giveaways(text: str, names: Iterable[str], as_written: Iterable[str] = ()) -> Iterator[str]:
    """`names` count in any case and with any accents. The others could be ordinary words in another case."""
    named = [
        *(name for name in names if _says(plain(text), plain(name))),
        *(name for name in as_written if _says(text, name)),
    ]
    for name in dict.fromkeys(named):
        if not any(name != other and name in other for other in named):
            yield _("It names “%(name)s”.") % {"name": name}
    for address in dict.fromkeys(_ADDRESS.findall(text)):
        yield _("It holds the address %(address)s") % {"address": address}
    if names_money(text):
        yield _("It names an amount of money. Give it as a share, or in days.")
