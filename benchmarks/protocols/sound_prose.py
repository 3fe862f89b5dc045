"""Sound prose: every kind of reference, and the digits and turns of phrase that need none."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from agents.drafting.brief import Brief
from benchmarks.protocols.plant import DUTIES, EQUIPMENT, MANUAL, REGULATION
from benchmarks.protocols.work import Entry

SOURCED = (
    "The site will employ [[fact:workforce.total_fte]] people in [[fact:workforce.crews]] crews.",
    "All of this is in place before commissioning starts on [[fact:schedule.commissioning_start]].",
    "The plant is designed for [[fact:design.capacity]] of product.",
    "The work is paid from a budget of USD [[fact:financials.or_budget]].",
    "One failure to watch has an RPN of [[row:fmeca|{failure}|rpn]].",
    "Part [[row:spares|{spare}|part_number]] takes [[row:spares|{spare}|lead_time_days]] days to arrive.",
    "The register holds [[count:risks]] risks, and the owner of each reports on it.",
    "The [[count:equipment|criticality=A]] critical items come first.",
    "The store will hold [[sum:spares|quantity|critical=yes]] critical parts.",
    "The vendor warns that [[quote:{manual}|The discharge pressure must not exceed 12.5 bar]].",
    "The lead reviews this every [[assume:6 months|interval between reviews]].",
    "Availability should reach [[assume:92%|availability target for the first year]] after ramp-up.",
    "Training takes [[share:financials.or_budget|15%|training]] of the budget.",
)
UNSOURCED = (
    "Failures are coded to ISO 14224, and assets are managed to ISO 55001.",
    "Trips follow IEC 61511, pumps API 610, and electrical work NFPA 70E.",
    "The lead presents this part at G2 and closes its actions before G3.",
    "Fixed detectors for H2S and CO2 protect area 300.",
    "Isolate {tag} as drawing PID-300-014 shows.",
    "The supervisor briefs each crew on risk {risk}.",
    "Hazards are ranked on the 5x5 matrix, and the control room is staffed 24/7.",
    "Work starts only after the permit has been issued.",
    "Confirm that the spares have been delivered before the first run.",
    "The contract will be signed once the scope is agreed.",
    "No drill is on record yet, which is an open item for the HSE lead.",
    "A late spare is the main threat to start-up, and no second source is known.",
    'The operator turns the selector to "Local" and tells the control room.',
    "One person holds the key, and a second checks the isolation.",
    "Phase 2 repeats the checks of section 4.1 on train 2.",
)
LISTS = (
    "1. Stop {tag}.\n2. Lock out its supply.\n3. If it still turns, go back to step 1.",
    "The order is fixed:\n1) Walk the line.\n2) Open the suction valve.\n3) Start {tag}.",
    "- The planner raises the order.\n- The supervisor releases it.\n- The technician closes it.",
)


def names(brief: Brief, random: Random) -> dict[str, object]:
    """For the blanks in a sentence, from the registers that the chain has had accepted."""
    registers = brief.context.registers
    return {
        "tag": random.choice(EQUIPMENT)[0],
        "risk": random.choice(registers["risks"].rows).risk_id,
        "failure": random.choice(registers["fmeca"].rows).row,
        "spare": random.choice(registers["spares"].rows).row,
        "manual": MANUAL.reference,
        "law": REGULATION.reference,
    }


def _from_the_step_before(brief: Brief, random: Random) -> str:
    if not brief.upstream:
        return "It builds on the [[count:spares]] spares listed for [[count:fmeca]] failure modes."
    (source,) = brief.upstream
    lines = [line.split() for line in source.body.splitlines() if line.endswith(".") and line[0] != "["]
    passage = " ".join(random.choice([words for words in lines if len(words) > 7])[:7])
    return f"It follows the accepted work, which says [[quote:{source.reference}|{passage}]]."


def _pairs(random: Random) -> Iterator[tuple[str, ...]]:
    """Dealt as from two packs, so that no paragraph of a deliverable repeats another."""
    return zip(*(cycle(random.sample(each, len(each))) for each in (SOURCED, UNSOURCED)), strict=True)


def _paragraph(pair: tuple[str, ...], random: Random, *, quotes_the_law: bool) -> str:
    sentences = list(pair)
    if quotes_the_law:
        sentences.append(f"The law says that [[quote:{{law}}|{random.choice(DUTIES)}]].")
    random.shuffle(sentences)
    return " ".join(sentences)


def sound_prose(brief: Brief, random: Random) -> list[Entry]:
    kind, entries, pairs = brief.kind, [], _pairs(random)
    # Two sections may name the same failure mode.
    modes = [str(each) for each in random.sample(list(brief.context.failure_modes), 4)]
    for number, heading in enumerate(kind.outline):
        is_law = heading.title in kind.regulations
        text = _paragraph(next(pairs), random, quotes_the_law=is_law)
        if random.random() < 0.25:
            before = _paragraph(next(pairs), random, quotes_the_law=True) if is_law else random.choice(LISTS)
            text = f"{before}\n\n{text}"
        text = text.format_map(names(brief, random))
        if number == 0:
            text += f" {_from_the_step_before(brief, random)}"
        named = (random.choice(modes),) if kind.failure_modes and random.random() < 0.7 else ()
        text += "".join(f" Inspections look for {mode}." for mode in named)
        if heading.required or random.random() < 0.8:
            entries.append(
                Entry(number, heading.title, {"heading": heading.title, "text": text}, modes=named)
            )
        else:
            entries.append(Entry(number, heading.title, {"heading": heading.title, "text": ""}))
    return entries
