"""The small program's G0 is on Friday 29 January 2027, so T-14 is the 15th and T-7 the 22nd."""

import io
from datetime import UTC, date, datetime, time

from pypdf import PdfReader

from communications.actions.plans import add_line
from communications.actions.stakeholder_import import import_stakeholders
from governance.actions.decisions import decide_gate
from governance.jobs import run_gate_cycle
from governance.queries.gates import evaluate
from orprogram.formats.reports.model import Table
from orprogram.ledger import jobs
from tests.cast import run_jobs

T_14, T_7, G0 = date(2027, 1, 15), date(2027, 1, 22), date(2027, 1, 29)
PEOPLE = b"""name,email,group,audience,external
Bea Board,bea@example.com,Board,executive,no
Len Lender,len@bank.example,Lenders,managerial,yes
Cris Crew,cris@example.com,Crews,operational,no
Nel Neighbour,nel@town.example,Neighbours,external,yes
"""


def arrive(days, team, day, at=time(12, 30)):
    """The server was down until then. Only the cycle's timer is asked to look, and what it wakes."""
    days.traveller.move_to(datetime.combine(day, at, team.program.zone).astimezone(UTC))
    look(team)


def look(team):
    name = team.program.chain.name
    jobs.request(run_gate_cycle, name, chain=name)
    run_jobs()


def steps(team, code="G0"):
    return list(team.gate(code).steps.values_list("kind", "due_on", "done_on"))


def kinds(team, code="G0"):
    return [kind for kind, _due, _done in steps(team, code)]


def requests(team):
    """The requests for final submissions, by whom each is for."""
    sent = team.program.messages.filter(key__startswith="submissions:")
    return {each.recipients.get(copied=False).address: each for each in sent}


def finish_g0(team):
    team.write("survey", by="manager")
    team.write("charter", by="manager", facts={"workforce.total_fte": None})
    team.approve_deliverables()


def decide(team, outcome, code="G0", **terms):
    gate = team.gate(code)
    seen = evaluate(gate).evidence_hash
    decision = decide_gate(
        gate, actor=team.director, outcome=outcome, evidence_hash=seen, **{"reason": "As agreed."} | terms
    )
    run_jobs()
    return decision


def with_stakeholders(team):
    import_stakeholders(team.program, actor=team.manager, data=PEOPLE, filename="people.csv")
    groups = team.program.stakeholder_groups.all()
    return add_line(team.program, actor=team.manager, groups=groups, frequency="gate", unaided=True)


def rows_of(report, title):
    blocks = (block for section in report.sections for block in section.blocks)
    table = next(each for each in blocks if isinstance(each, Table) and each.title.startswith(title))
    return [[cell.text for cell in row] for row in table.rows]


def words_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages).split())
