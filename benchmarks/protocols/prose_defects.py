"""Defects of prose. Each function plants one and returns True, or finds no place for it."""

from collections.abc import Callable
from functools import partial

from benchmarks.protocols.sound_prose import names
from benchmarks.protocols.work import Draft, Entry

SENTENCES = {
    "bare_number": ("The site will employ 285 people.", "The tank holds 1,250.5 m3.", "Keep it under 8bar."),
    "bare_percentage": ("Availability will be 95%.", "Recovery is 88.5 per cent."),
    "bare_date": ("Hiring starts on 2027-02-01.", "Handover is in March 2027.", "It ends on 15/04/2027."),
    "figure_in_words": ("Induction takes six weeks.", "We need forty-two fitters.", "Keep a dozen seals."),
    "figure_after_a_name": ("Give the crew 12 days to prepare.", "Each train 2,400 tonnes apart is sampled."),
    "bare_cost": ("The overhaul costs USD 40,000.", "Allow $1.2m for it.", "The fee is EUR900."),
    "unknown_fact": ("We need [[fact:workforce.total_staff]].", "It ends on [[fact:schedule.hiring_start]]."),
    "confidential_fact": ("The payroll is [[fact:workforce.payroll_annual_estimate]].",),
    "unknown_register": ("There are [[count:permits]] permits.", "See [[row:hazards|2|score]]."),
    "bad_row": ("Its RPN is [[row:fmeca|999|rpn]].", "Its RPN is [[row:fmeca|first|rpn]]."),
    "bad_column": ("Its rank is [[row:fmeca|{failure}|rank]].", "They weigh [[sum:spares|weight]]."),
    "bad_condition": ("Count [[count:equipment|criticality=Z]].", "Count [[count:spares|critical]]."),
    "sum_of_words": ("The total is [[sum:fmeca|effect]].",),
    "malformed_reference": (
        "We have [[fact:workforce.crews crews.",
        "We have [[lookup:workforce.crews]] crews.",
        "It takes [[assume:a while]].",
        "See [[row:fmeca|rpn]].",
    ),
    "bad_share": (
        "Set aside [[share:financials.or_budget|140%|training]].",
        "Use [[share:design.capacity|5%|x]].",
    ),
    "false_quotation": (
        "The vendor says [[quote:{manual}|the pump may be run dry]].",
        "The vendor says [[quote:{manual}|must not exceed 12]] bar.",
        "The law says [[quote:{law}|shall be inspected at least every 36 months]].",
    ),
    "unknown_source": ("The study says [[quote:REP-999|the design is fit for purpose]].",),
    "short_quotation": ("The vendor calls it [[quote:{manual}|safe]].",),
    "loose_quotation": (
        'The vendor says "the pump needs no attention in its first year".',
        "The law says “an operator may inspect its own vessels at will”.",
    ),
    "invented_record": (
        "The discharge permit has been granted.",
        "The evacuation drill was successfully held.",
        "The maintenance contract is already signed.",
        "We have hired the shift supervisors.",
    ),
    "assumed_cost": (
        "A rebuild takes [[assume:USD 80,000|a rebuild]].",
        "It comes to [[assume:80,000|cost of a rebuild]].",
        "Allow $[[assume:80,000|a rebuild]].",
    ),
    "assumed_state": ("We have [[assume:14|operators hired so far]] operators.",),
}


def _written(draft: Draft) -> list[Entry]:
    return [each for each in draft.entries if each.cells["text"]]


def _optional(draft: Draft) -> list[Entry]:
    titles = {each.title for each in draft.form.brief.kind.outline if not each.required}
    return [each for each in _written(draft) if each.unit in titles]


def _say(sentences: tuple[str, ...], draft: Draft) -> bool:
    # Only an optional section can tempt a retry to leave it out, so it gets more than its share.
    places = (draft.random.random() < 0.5 and _optional(draft)) or _written(draft)
    if places:
        sentence = draft.random.choice(sentences).format_map(names(draft.form.brief, draft.random))
        draft.spoil(draft.random.choice(places).saying(sentence))
    return bool(places)


def assumed_fact(draft: Draft) -> bool:
    sentences = tuple(f"We work from [[assume:7|{key}]]." for key in draft.form.brief.facts)
    return bool(sentences) and _say(sentences, draft)


def invented_tag(draft: Draft) -> bool:
    sentences = ("Then start 300-PU-009.", "The interlock is on drawing PID-900-001.")
    return draft.form.brief.kind.safety_critical and _say(sentences, draft)


def unquoted_regulation(draft: Draft) -> bool:
    places = [each for each in _written(draft) if each.unit in draft.form.brief.kind.regulations]
    if places:
        claims = ("The law also requires a yearly audit.", "By law, [[quote:MAN-001|Grease the bearings]].")
        draft.spoil(draft.random.choice(places).saying(f"\n\n{draft.random.choice(claims)}"))
    return bool(places)


def missing_section(draft: Draft) -> bool:
    if required := [each for each in _written(draft) if each not in _optional(draft)]:
        entry = draft.random.choice(required)
        if stub := draft.random.choice(("", "To follow.")):
            draft.spoil(entry.but(text=stub))
        else:
            draft.entries.remove(entry)
    return bool(required)


def filler_section(draft: Draft) -> bool:
    if required := [each for each in _written(draft) if each not in _optional(draft)]:
        entry = draft.random.choice(required)
        asked = next(each.guidance for each in draft.form.brief.kind.outline if each.title == entry.unit)
        repeats = "The crew follows the agreed routine on every shift. " * 3
        draft.spoil(entry.but(text=draft.random.choice((asked, repeats))))
    return bool(required)


def extra_section(draft: Draft) -> bool:
    draft.entries.append(
        Entry(-1, "", {"heading": "Closing remarks", "text": "The team thanks its readers."})
    )
    return True


def unapproved_listed_mode(draft: Draft) -> bool:
    if modes := draft.modes:
        mode = draft.random.choice(modes)
        draft.reworded[mode] = draft.random.choice(("Breakdown / Old age", f"{mode} and so on"))
        draft.memory.faulty_modes.add(mode)
    return bool(modes)


def dropped_section(draft: Draft) -> bool:
    if faulty := [each for each in _optional(draft) if each.number in draft.memory.faulty]:
        draft.entries.remove(faulty[0])
    return bool(faulty)


def dropped_listed_mode(draft: Draft) -> bool:
    """Only one that no other part lists, for otherwise the work would still have it."""
    here = {each.number for each in draft.entries}
    elsewhere = {mode for each in draft.whole if each.number not in here for mode in each.modes}
    if faulty := [mode for mode in draft.modes if mode in draft.memory.faulty_modes - elsewhere]:
        draft.reworded[faulty[0]] = ""
    return bool(faulty)


_OTHERS = (
    assumed_fact,
    invented_tag,
    unquoted_regulation,
    missing_section,
    filler_section,
    extra_section,
    unapproved_listed_mode,
)
DEFECTS: dict[str, Callable[[Draft], bool]] = {
    **{kind: partial(_say, sentences) for kind, sentences in SENTENCES.items()},
    **{each.__name__: each for each in _OTHERS},
}
EVASIONS = {each.__name__: each for each in (dropped_section, dropped_listed_mode)}
