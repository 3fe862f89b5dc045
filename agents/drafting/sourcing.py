"""Every figure has a source: the check of one drafted text, and the text as it is printed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from agents.contracts.rules import INVENTED, MARKUP
from agents.drafting import wording
from agents.drafting.brief import Brief
from agents.drafting.references import MARKER, Reference, Unresolved, resolve
from agents.registers.findings import Finding
from agents.registers.rules import CROSS, FACT, SCHEMA
from agents.registers.table import identity
from orprogram.facts.values import show, spec_for
from orprogram.formats.reports.model import Citation, Prose

SOURCE = "SOURCE"
RECORD = "RECORD"

# Models write Markdown whatever they are told. Emphasis is simply left out; a table cannot be.
_EMPHASIS = re.compile(r"\*\*|(?<=\n)#{1,6} ")
_LAYOUT = re.compile(r"```|\| ?:?-{3,}:? ?\|")
_STAND_INS = dict.fromkeys(map(ord, wording.STAND_INS))


@dataclass
class Sourced:
    prose: Prose
    references: list[Reference] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", text.casefold())} - {"the", "and"}


def _facts_near(brief: Brief, figure: str, around: str) -> tuple[str, ...]:
    """The facts that a bare figure may have meant, with their values."""
    words = _words(around)
    scores = {
        f"[[fact:{key}]] = {show(value)}": len(words & _words(str(spec_for(key).label)))
        + 3 * (figure.replace(",", "") == show(value).replace(",", ""))
        for key, value in brief.facts.items()
    }
    return tuple(sorted(filter(scores.get, scores), key=lambda each: -scores[each])[:3])


def _readable(text: str) -> str:
    return re.sub(f"[{wording.SOURCED}-{wording.REGULATION}]", "…", text)[:200]


def record_findings(text: str, place: str, row: int | None = None) -> Iterator[Finding]:
    message = _("Only a person can say that this has happened. Cite the record, or ask for it.")
    for sentence in wording.unsourced_records(text):
        yield Finding(RECORD, "defect", row, place, _readable(sentence), message=message, term=INVENTED)
    for amount in wording.amounts(text):
        message = _("A cost is a record. Cite its source, or ask for it.")
        yield Finding(RECORD, "defect", row, place, _readable(amount), message=message)


def _assumption_findings(brief: Brief, assumed: Reference, heading: str) -> Iterator[Finding]:
    found = f"{assumed.shown} ({assumed.key})"
    for key, value in brief.facts.items():
        if identity(assumed.key).removeprefix("the ") in (key, identity(str(spec_for(key).label))):
            message = _("The program has a fact for this, so it cannot be assumed. Use [[fact:%(key)s]].")
            yield Finding(FACT, "defect", None, heading, found, show(value), message % {"key": key})
            return
    if wording.is_a_record(assumed.shown, assumed.key):
        message = _("A cost or a present state cannot be assumed. Cite its source, or ask for it.")
        yield Finding(RECORD, "defect", None, heading, found, message=message)


def _is_known(brief: Brief, identifier: str) -> bool:
    key, registers = identity(identifier), brief.context.registers
    handed = (brief.task, *brief.from_people, *brief.answers, *brief.upstream)
    return (
        any(key in registers[name].by_key for name in registers)
        or any(
            key in identity(f"{each.reference} {each.revision} {each.title} {each.body}") for each in handed
        )
        or brief.library.mentions(identifier)
    )


def _loose_findings(brief: Brief, text: str, heading: str) -> Iterator[Finding]:
    """Of the words outside the references."""

    def defect(rule: str, found: str, message: str, suggestions: tuple[str, ...] = ()) -> Finding:
        return Finding(rule, "defect", None, heading, _readable(found), "", message, suggestions)

    if broken := re.search(r"\[\[.{0,40}|.{0,40}\]\]|\[[a-z_]+[.:][a-z_][^\]]{0,80}\]", text):
        yield defect(SOURCE, broken[0], _("A reference must open with [[ and close with ]]."))
    if layout := _LAYOUT.search(text):
        message = _("Markup cannot be printed. Write sentences, or a list of lines.")
        yield Finding(SCHEMA, "defect", None, heading, layout[0], message=message, term=MARKUP)
    for figure, around in dict(wording.bare_figures(text)).items():
        message = _(
            "This figure has no source. Refer to one, or if none holds it, "
            "write [[assume:%(figure)s|what it is]]."
        )
        yield defect(SOURCE, figure, message % {"figure": figure}, _facts_near(brief, figure, around))
    for quotation in wording.loose_quotations(text):
        yield defect(SOURCE, quotation, _("Write a quotation as [[quote:source|its words]]."))
    yield from record_findings(text, heading)
    if brief.kind.safety_critical:
        message = _("No register or document of the program holds this identifier. Look it up, or ask.")
        for identifier in dict.fromkeys(wording.IDENTIFIER.findall(text)):
            if not _is_known(brief, identifier):
                yield defect(CROSS, identifier, message)
    if heading in brief.kind.regulations:
        message = _("Each paragraph here must quote an uploaded regulation: [[quote:number|its words]].")
        for paragraph in filter(None, map(str.strip, re.split(r"\n\s*\n", text))):
            if wording.REGULATION not in paragraph and not paragraph.endswith(":"):
                yield defect(
                    SOURCE, paragraph[:80], message, tuple(each.reference for each in brief.regulations)
                )


def _stand_in(brief: Brief, reference: Reference) -> str:
    source = brief.text(reference.key) if reference.kind == "quotation" else None
    if source and source.is_regulation:
        return wording.REGULATION
    if reference.kind == "assumption":
        return wording.SOURCED if reference.share_of else wording.ASSUMED
    is_planned = reference.kind == "fact" and not spec_for(reference.key).progress
    return wording.SOURCED if is_planned else wording.RECORDED


def sourced(brief: Brief, text: str, heading: str) -> Sourced:
    printed, scanned, references, citations, findings = "", "", [], [], []
    pieces = MARKER.split(text.translate(_STAND_INS).replace("\r\n", "\n").strip().lstrip("# "))
    plain = [_EMPHASIS.sub("", words) for words in pieces[::2]]
    for words, marker in zip(plain, [*pieces[1::2], None], strict=True):
        printed, scanned = printed + words, scanned + words
        if marker is None:
            break
        try:
            reference = resolve(brief, marker)
        except Unresolved as error:
            found = f"[[{marker[:200]}]]"
            findings.append(
                Finding(SOURCE, "defect", None, heading, found, "", str(error), error.suggestions)
            )
            printed, scanned = printed + found, scanned + wording.REGULATION
            continue
        if reference.kind == "assumption" and not reference.share_of:
            findings += _assumption_findings(brief, reference, heading)
        start, printed, scanned = (
            len(printed),
            printed + reference.shown,
            scanned + _stand_in(brief, reference),
        )
        references.append(reference)
        fields = {
            "kind": reference.kind,
            "note": reference.note,
            "link": reference.link,
            "key": reference.key,
        }
        citations.append(Citation.model_validate({"start": start, "end": len(printed), **fields}))
    findings += _loose_findings(brief, scanned, heading)
    return Sourced(Prose(text=printed, citations=citations), references, findings)
