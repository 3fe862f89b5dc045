from collections.abc import Collection, Iterator, Mapping

from django.utils.translation import gettext as _

from orprogram.facts.lineage.suppliers import Source, Supplier, Version
from orprogram.facts.models import FactValue, Reliance
from orprogram.facts.values import parse_value, show, spec_for
from orprogram.programs.models import Program

FACT = Reliance.Kind.FACT.value
# What a result records of a fact that had no value yet.
NO_VALUE = "0"


class Facts(Supplier):
    def sources(self, program: Program, keys: Mapping[str, Collection[str]]) -> Iterator[Source]:
        wanted = keys.get(FACT, ())
        facts = {fact.key: fact for fact in program.facts.filter(key__in=wanted)}
        log: dict[str, list[tuple[int, str, int | None]]] = {}
        values = FactValue.objects.filter(fact__in=facts.values()).order_by("version")
        for key, version, text, change in values.values_list("fact__key", "version", "text", "change"):
            log.setdefault(key, []).append((version, text, change))
        for key in wanted:
            fact, entries = facts.get(key), log.get(key, [])
            spec = fact or spec_for(key)
            versions = {
                str(number): Version(show(parse_value(spec.type, text)), text)
                for number, text, _by in entries
            }
            # A first value that a register merely stated is no change to those who went without it.
            stated = entries[0][1] if entries and entries[0][2] is None else ""
            yield Source(
                kind=FACT,
                key=key,
                title=str(spec.label),
                url=fact.get_absolute_url() if fact else "",
                version=str(entries[-1][0]) if entries else NO_VALUE,
                versions=versions | {NO_VALUE: Version(_("no value"), stated)},
                confidential=spec.confidential,
                outdates=not spec.progress,
            )
