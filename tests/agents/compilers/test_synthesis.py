import pytest

from agents.deliverables.synthesis import Contribution, synthesise
from orprogram.facts.values import spec_for
from orprogram.formats.reports.model import Prose, Report, Section, Subheading, Table, row
from orprogram.formats.texts import report_text
from orprogram.programs.workstreams import Workstream
from tests.formats.reports import citing

FTE = "workforce.total_fte"
PAYROLL = "workforce.payroll_annual_estimate"
OPS, HSE = Workstream.OPERATIONS, Workstream.HSE
BASIS = "Facts, failure modes and assumptions"
STAFF = {"kind": "fact", "note": "Total FTE", "key": FTE}


def contribution(number, **more):
    report = Report(
        title="Plan", sections=[Section(heading="Scope", blocks=[Prose(text=f"Words of {number}.")])]
    )
    details = {"report": report, "machine_checked": True} | more
    return Contribution(Workstream.HSE, f"T-{number}", "Plan", f"SV-HSE-PLN-{number}-R0", **details)


def writing(number, workstream, blocks, **more):
    sections = [
        Section(heading=heading, blocks=[Prose(text=each) if isinstance(each, str) else each])
        for heading, each in blocks.items()
    ]
    report = Report(title="Plan", sections=sections)
    return Contribution(
        workstream, f"T-{number}", "Plan", f"D-{number}", report, machine_checked=True, **more
    )


def assumed(what, value):
    return citing(f"We allow {value}.", {value: {"kind": "assumption", "note": what, "key": what}})


def synthesis(*contributions, facts=None, **more):
    return synthesise("OR strategy", "Sierra Verde", "G1", "Strategy", contributions, facts or {}, **more)


def section(report, heading):
    return next(each for each in report.sections if each.heading == heading)


def block(report, heading):
    return section(report, heading).blocks[-1]


def said(report, heading):
    return [
        f"{each.title} | {each.source}" if isinstance(each, Subheading) else each.text
        for each in section(report, heading).blocks
        if not isinstance(each, Table)
    ]


def rows(report, heading):
    return [[cell.text for cell in row] for row in block(report, heading).rows]


def test_like_sections_share_a_heading_and_each_part_is_credited():
    report = synthesis(
        writing(1, OPS, {"Content": "Two ponds.", "Scope": "The plant."}, drafted_by="small-model"),
        writing(2, HSE, {"Summary": "Safe.", "Content": "No discharge."}, fm_table_verified=True),
    )
    assert [section.heading for section in report.sections] == [
        "Contributing agents",
        "Summary",
        "Content",
        "Scope",
        BASIS,
        "Cross-cutting issues",
        "Recommendations",
        "Open items",
    ]
    assert rows(report, "Contributing agents") == [
        ["agent-operations", "Plan", "T-1, D-1", "small-model", "Received", "N/A"],
        ["agent-hse", "Plan", "T-2, D-2", "–", "Received", "Yes"],
    ]
    assert said(report, "Content") == [
        "Operations | T-1, D-1",
        "Two ponds.",
        "HSE | T-2, D-2",
        "No discharge.",
    ]
    assert "does not compare what the prose means" in report_text(report).text


def test_a_repeated_paragraph_appears_once_with_its_citations_and_all_its_authors():
    cited = citing("No discharge.\n\nWe hire  300 people.", {"300": STAFF})
    report = synthesis(
        writing(1, OPS, {"Content": "We hire 300 people.\n\nTwo ponds."}), writing(2, HSE, {"Content": cited})
    )
    assert said(report, "Content") == [
        "Operations, HSE | T-1, D-1; T-2, D-2",
        "We hire  300 people.",
        "Operations | T-1, D-1",
        "Two ponds.",
        "HSE | T-2, D-2",
        "No discharge.",
    ]
    assert section(report, "Content").blocks[1] == citing("We hire  300 people.", {"300": STAFF})


def test_a_list_stays_with_its_lead_in_and_a_quotation_stays_whole():
    quoted = citing("It says one.\n\nAnd two.", {"one.\n\nAnd two": {"kind": "quotation", "note": "Permit"}})
    report = synthesis(
        writing(1, OPS, {"Content": "We will:\n\n- Drain it", "Summary": quoted}),
        writing(2, HSE, {"Content": "We will not:\n\n- Drain it"}),
    )
    assert said(report, "Content")[1::2] == ["We will:\n\n- Drain it", "We will not:\n\n- Drain it"]
    assert block(report, "Summary") == quoted


def test_one_table_stands_for_every_contributions_appendices():
    appendices = {
        "Assumptions": Table(columns=["What"], rows=[row("Time to hire")]),
        "Failure modes": Table(columns=[], rows=[row("FM-01", "Wears", "Abrasion")]),
        "Facts that it rests on": Table(columns=[], rows=[row("Total", FTE, 1200)]),
        "Self-audit": Table(columns=[], rows=[row("Sections", 2, 2)]),
    }
    report = synthesis(
        *(
            writing(n, HSE, {"Content": assumed(what, "12 weeks")} | appendices, facts={FTE: "1200"})
            for n, what in ((1, "Time to hire"), (2, "the time to hire"))
        )
    )
    assert not {each.heading for each in report.sections} & set(appendices)
    assert rows(report, BASIS) == [
        ["Fact", f"{spec_for(FTE).label} ({FTE})", "1,200", "T-1, T-2"],
        ["Failure mode", "FM-01", "Wears / Abrasion", "T-1, T-2"],
        ["Assumption", "Time to hire", "12 weeks", "T-1, T-2"],
    ]


def test_the_contributors_own_recommendations_and_open_items_come_first():
    report = synthesis(writing(1, OPS, {"Recommendations": "Line it.", "Open items": "Which liner?"}))
    assert said(report, "Recommendations")[:3] == ["Operations | T-1, D-1", "Line it.", "From the checks | "]
    assert said(report, "Open items")[:2] == ["Operations | T-1, D-1", "Which liner?"]
    assert [each.heading for each in report.sections].count("Open items") == 1


@pytest.mark.parametrize(
    ("first", "second", "kinds"),
    [
        (("Pump lead time", "12 weeks"), ("the pump lead-times", "1 week"), ["Conflict"]),
        (("Lowest temperature", "-5 °C"), ("Lowest temperature", "5 °C"), ["Conflict"]),
        (("Flow", "1,200 m3"), ("flow", "1200.0 m3"), []),
        (("Crews", "4"), ("Crews", "4 crews"), []),
        (("Lead time", "14 days"), ("Lead time", "2 weeks"), ["Possible conflict"]),
        (("Roster", "days only"), ("Roster", "days and nights"), ["Possible conflict"]),
        (("Pump lead time", "12 weeks"), ("Liner lead time", "8 weeks"), []),
        (("Flow from A to B", "5"), ("Flow from B to A", "6"), []),
    ],
)
def test_assumptions_are_compared_only_under_the_same_name(first, second, kinds):
    report = synthesis(
        writing(1, OPS, {"Content": assumed(*first)}), writing(2, HSE, {"Content": assumed(*second)})
    )
    issues = rows(report, "Cross-cutting issues")
    assert [issue[0] for issue in issues] == kinds
    assert all(f"{first[1]} in T-1; {second[1]} in T-2" in issue[1] for issue in issues)
    assert [item[2] for item in rows(report, "Open items")] == ["Operations lead, HSE lead"] * len(kinds)


def test_an_assumption_conflicts_with_a_fact_of_the_same_name():
    guess = writing(1, OPS, {"Content": assumed("total FTE", "280")})
    [(kind, detail, _affected)] = rows(
        synthesis(guess, contribution(2, facts={FTE: "300"})), "Cross-cutting issues"
    )
    assert (kind, "280 in T-1; 300 in T-2" in detail) == ("Conflict", True)


def test_a_need_that_no_contributor_can_answer_is_a_gap():
    needs = (
        "- HSE: the permit.\n- Spares from asset management. Nothing else during execution.\n"
        "- Contracts signs the haulage.\n- Governance sets the date."
    )
    report = synthesis(
        writing(1, OPS, {"Needs from other workstreams": needs}),
        contribution(2),
        scope=[OPS, HSE, Workstream.ASSET_MANAGEMENT, Workstream.EXECUTION],
    )
    assert [issue[1] for issue in rows(report, "Cross-cutting issues")] == [
        "T-1 relies on Asset management, which gave no contribution: “Spares from asset management.”",
        "T-1 relies on Contracts and compliance, which is out of this program's scope: "
        "“Contracts signs the haulage.”",
    ]


def test_a_confidential_contributions_assumptions_and_needs_are_not_quoted():
    sections = {"Content": assumed("Bonus", "91 days"), "Needs from other workstreams": "Execution: pay 77."}
    report = synthesis(
        writing(1, OPS, sections, confidential=True), writing(2, HSE, {"Content": assumed("Bonus", "5 days")})
    )
    assert not [part for part in ("91", "77") if part in report.to_bytes().decode()]


def test_agreeing_contributions_raise_nothing():
    report = synthesis(
        contribution(1, facts={FTE: "300"}), contribution(2, facts={FTE: "300"}), facts={FTE: "300"}
    )
    assert rows(report, "Cross-cutting issues") == rows(report, "Open items") == []


def test_a_conflict_names_both_values_and_who_must_revise():
    report = synthesis(
        contribution(1, facts={FTE: "300"}), contribution(2, facts={FTE: "280"}), facts={FTE: "300"}
    )
    assert rows(report, "Cross-cutting issues") == [
        ["Conflict", f"{FTE}: 300 in T-1; 280 in T-2. The current value is 300.", "T-2"]
    ]
    assert block(report, "Recommendations").items == [f"Revise T-2 on the current value of {FTE}."]


def test_agreement_on_an_outdated_value_is_an_issue():
    report = synthesis(
        contribution(1, facts={FTE: "280"}), contribution(2, facts={FTE: "280"}), facts={FTE: "300"}
    )
    [(kind, _detail, affected)] = rows(report, "Cross-cutting issues")
    assert (kind, affected) == ("Outdated fact", "T-1, T-2")


def test_a_conflict_that_no_fact_settles_waits_for_a_decision():
    report = synthesis(contribution(1, facts={FTE: "300"}), contribution(2, facts={FTE: "280"}))
    assert rows(report, "Open items") == [["T-1, T-2", f"Decide the value of {FTE}.", "HSE lead"]]


def test_alarms_and_unverified_failure_modes_are_issues():
    report = synthesis(contribution(1, open_alarms=["HZ-002 is overdue."], fm_table_verified=False))
    assert [row[0] for row in rows(report, "Cross-cutting issues")] == ["Open alarm", "Gap"]
    assert "HZ-002 is overdue." in rows(report, "Open items")[0][1]


def test_an_uploaded_file_is_cited_as_not_machine_checked():
    report = synthesis(contribution(1, report=None, machine_checked=False))
    assert "not machine-checked" in block(report, "Contributions not quoted").text
    assert rows(report, "Open items")[0][0] == "T-1"


def test_nothing_confidential_is_quoted():
    secret = contribution(
        1, confidential=True, facts={PAYROLL: "27337000"}, warnings=["Payroll is 27337000."]
    )
    report = synthesis(secret, contribution(2, facts={PAYROLL: "26111000"}), facts={PAYROLL: "28222000"})
    text = report.to_bytes().decode()
    assert not [part for part in ("Words of 1", "27337000", "26111000", "28222000") if part in text]
    assert "SV-HSE-PLN-1-R0" in text
    assert rows(report, "Cross-cutting issues")[0][0] == "Conflict"
