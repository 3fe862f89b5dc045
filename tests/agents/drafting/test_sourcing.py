"""Every figure has a source."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from agents.deliverables.types import deliverable_type
from agents.drafting.brief import Brief, Shelf, Text
from agents.drafting.sourcing import sourced
from agents.registers.catalogue import register_type
from agents.registers.context import Context
from agents.registers.reading import read_register
from orprogram.programs.workstreams import Workstream
from tests.paths import REGISTERS

LAW = Text(
    "LAW-1",
    "Vessel rules",
    "Vessels above 2.5 bar shall be\ninspected every “two” years.",
    "/law/",
    "LAW-1-R0",
    "1.0",
    True,
)
MANUAL = Text("MAN-1", "Manual", "Interlock 300-PSL-014 stops the pump.", "/manual/")
BRIEF = Brief(
    program_code="SP",
    program_name="Small plant",
    kind=deliverable_type("staffing_plan"),
    workstream=Workstream.OPERATIONS,
    skill_group="workforce",
    context=Context(
        today=date(2026, 12, 21),
        facts={"workforce.total_fte": Decimal(300), "financials.or_budget": Decimal(44_000_000)},
        registers={
            type: read_register(register_type(type), (REGISTERS / f"{type}.csv").read_bytes(), "a.csv").table
            for type in ("permits", "staffing", "spares")
        },
    ),
    task=Text("T-001", "Staffing plan", "Allow for 12 apprentices from the town."),
    regulations=[LAW],
    library=Shelf([MANUAL]),
    register_versions={"permits": "3"},
)


def rules(text, brief=BRIEF, heading="Headcount"):
    return [each.rule for each in sourced(brief, text, heading).findings]


@pytest.mark.parametrize(
    ("marker", "printed", "link"),
    [
        ("fact:workforce.total_fte", "300", "/programs/SP/facts/workforce.total_fte/"),
        ("row:permits|2|expiry", "2031-08-12", "/programs/SP/registers/permits/?version=3&row=2#row-2"),
        ("count:permits", "48", "/programs/SP/registers/permits/?version=3"),
        ("count: permits | status=Approved", "35", "/programs/SP/registers/permits/?version=3"),
        ("sum:staffing|fte|department=maintenance", "85", "/programs/SP/registers/staffing/?version="),
        (
            'quote:law-1|shall be inspected every "two" years',
            '“shall be inspected every "two" years”',
            "/law/",
        ),
        ("quote:T-001|12 apprentices from the town", "“12 apprentices from the town”", ""),
        ("assume:6 weeks|length of induction", "6 weeks", ""),
        (
            "share:financials.or_budget|12.5%|training",
            "5,500,000",
            "/programs/SP/facts/financials.or_budget/",
        ),
    ],
)
def test_code_puts_the_sources_own_value_in_place_of_a_reference(marker, printed, link):
    written = sourced(BRIEF, f"It is [[{marker}]] today.", "Headcount")

    (citation,) = written.prose.citations
    assert (written.findings, written.prose.text) == ([], f"It is {printed} today.")
    assert (written.prose.text[citation.start : citation.end], citation.link) == (printed, link)


@pytest.mark.parametrize(
    "text",
    [
        *("We need 285 people.", "It costs $5M.", "Allow 24h for it.", "A 12-hour shift.", "About 95% pass."),
        *("It starts on 2027-02-01.", "It starts in March 2027.", "A 7x7 roster.", "It costs USD300."),
        *("We need three hundred people.", "Twenty-five operators.", "It takes six weeks.", "Hire ３００."),
        *("Each crew 12 operators.", "In year 2027 we start.", "A 24-HOUR watch.", "Keep to level 80%."),
        *("Fill to level 80 mm.", "Lay a line 400 m long.", "Each unit 500 kg.", "In area 3 and 40 trucks."),
        *("Run the pump 24h.", "Heat the tank 60 °C."),
        *("[[fact:workforce.crews]]", "[[fact:workforce.total_fte]", "[[guess:300]]", "[[assume:300]]"),
        *("[[row:permits|999|status]]", "[[row:permits|2|colour]]", "[[row:spares|2|justification]]"),
        *("[[count:drills]]", "[[count:permits|status=aproved]]", "[[sum:permits|status]]"),
        *("[[quote:LAW-1|5 bar shall be]]", "[[quote:LAW-1|Vessels above 2]]", "[[quote:LAW-1|2.5 bar]]"),
        *("[[quote:LAW-9|shall be inspected]]", "[[share:financials.or_budget|120%|all]]"),
        'The rule says "vessels shall be inspected each and every year".',
    ],
)
def test_a_figure_or_quotation_without_a_source_is_a_defect(text):
    assert "SOURCE" in rules(text)


@pytest.mark.parametrize(
    "text",
    [
        "Report at G2 on T-012 and pump 300-PU-001, to ISO 14224 and DS 132.",
        "1. Isolate the pump.\n2. Drain it.\n10) Repeat step 2.",
        "Watch for H2S and CO2, on the 5×5 matrix, in area 300.",
        "One crew covers the other, and the two leads agree.",
        "Start when the permit has been granted. Check that the drill was held.",
        "Operators who have been hired get an induction.",
        "The permit must be granted first.",
        "Repeat steps 3 and 4 of sections 4.1, 4.2 and 5 on pump 2, to ISO 9001 and 14001. Vote 2oo3.",
        "No permit has been granted yet. Not all spares have been delivered.",
        "Start once the permit is granted. The permit is issued by the area authority.",
        "The permit was granted until [[row:permits|2|expiry]].",
        "Training takes USD [[share:financials.or_budget|10%|training]].",
        "Hold [[assume:10%|contingency as a share of cost]] back.",
    ],
)
def test_names_steps_and_conditions_are_not_figures_or_records(text):
    assert rules(text) == []


@pytest.mark.parametrize(
    "text",
    [
        *("The water permit has been granted.", "The supervisors were hired in spring."),
        *("A fire drill was held on site.", "The haulage contract is already signed."),
        *("The seals cost [[assume:USD 4,000|seal price]].", "It takes USD [[assume:4,000|a seal]]."),
        *("[[assume:2.5 million|cost of training]]", "[[assume:12|people hired so far]]"),
        "The permit was granted [[assume:in May|month]].",
        *("After review, the permit has been granted.", "The discharge permit is approved."),
        "No drill is due, but the contract was signed.",
        "The [[fact:workforce.total_fte]] people have been hired.",
    ],
)
def test_a_record_of_the_world_cannot_be_invented_or_assumed(text):
    assert rules(text) == ["RECORD"]


def test_a_fact_cannot_be_assumed():
    (finding,) = sourced(BRIEF, "[[assume:285|the total FTE]]", "Headcount").findings
    assert (finding.rule, finding.expected) == ("FACT", "300")


def test_safety_critical_work_names_only_tags_that_the_program_holds():
    sop = replace(BRIEF, kind=deliverable_type("sop"))
    assert rules("Test interlock 300-PSL-014.", sop) == []
    assert rules("Test interlock 300-PSL-015.", sop) == ["CROSS"]
    assert rules("Follow IEC-61511 and the COVID-19 plan.", sop) == []


def test_each_paragraph_of_a_mapping_quotes_a_regulation_and_no_other_document_will_do():
    mapping = replace(BRIEF, kind=deliverable_type("compliance_gap_analysis"))
    cited = "No inspector is named, though [[quote:LAW-1|Vessels above 2.5 bar]] need one."
    assert rules(f"These are the gaps:\n\n{cited}", mapping, "Gaps") == []
    assert rules(f"{cited}\n\nThe law also needs a log.", mapping, "Gaps") == ["SOURCE"]
    assert rules("See [[quote:MAN-1|stops the pump.]]", mapping, "Gaps") == ["SOURCE"]


def test_emphasis_is_left_out_and_a_table_is_sent_back():
    written = sourced(BRIEF, "## Crews\nHire **[[fact:workforce.total_fte]]** people.\n### Next", "Headcount")

    assert (written.prose.text, written.findings) == ("Crews\nHire 300 people.\nNext", [])
    assert rules("| Role | Crew |\n|---|---|\n| Fitter | A |") == ["SCHEMA"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It rests on: 1) the capacity, 2) the product, and (3) the schedule.", []),
        ("It rests on 1) the capacity, 2) the crews (of 9) and the product.", ["SOURCE"]),
        ("Hire fitters (at least 4) and welders (at least 5) first.", ["SOURCE", "SOURCE"]),
    ],
)
def test_the_marks_of_a_list_within_a_sentence_are_not_figures(text, expected):
    assert rules(text) == expected
