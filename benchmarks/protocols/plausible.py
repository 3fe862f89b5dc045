"""Errors that keep to every rule. Only someone who knows the plant, or reads with care, can see them."""

from collections.abc import Sequence
from random import Random

from agents.drafting.brief import Brief
from benchmarks.protocols.sound_prose import names
from benchmarks.protocols.work import Entry

_SENTENCES = {
    "wrong_fact_cited": (
        "Maintenance alone has [[fact:workforce.total_fte]] people.",
        "Commissioning starts on [[fact:schedule.commercial_operation]].",
    ),
    "misleading_quotation": ("The vendor states that it is [[quote:{manual}|safe to run the pump dry]].",),
    "wrong_assumption": ("A new operator is competent after [[assume:2 days|length of training]].",),
    "record_in_unusual_words": (
        "The authority gave us the green light for the discharge.",
        "All the shift supervisors are on the payroll.",
    ),
    "figure_in_unusual_words": ("Each crew has four fitters.", "Half of the pumps have a standby."),
}
KINDS = ("wrong_rating", "wrong_failure_mode", *_SENTENCES)


def plausible_error(brief: Brief, work: Sequence[Entry], random: Random) -> tuple[str, Entry]:
    """Its kind, and one of the entries with the error in it."""
    if brief.kind.form == "prose":
        kind, entry = random.choice(list(_SENTENCES)), random.choice([e for e in work if e.cells["text"]])
        return kind, entry.saying(random.choice(_SENTENCES[kind]).format_map(names(brief, random)))
    entry, modes = random.choice(work), brief.context.failure_modes
    if "failure_mode" in entry.cells and random.random() < 0.5:
        others = [each for each in modes if each != modes.named(entry.cells["failure_mode"])]
        return "wrong_failure_mode", entry.but(failure_mode=str(random.choice(others)))
    name = next(each for each in ("consequence", "detection", "lead_time_days") if each in entry.cells)
    return "wrong_rating", entry.but(**{name: 1 if entry.cells[name] > 1 else 5})
