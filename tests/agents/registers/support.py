"""Small registers, written as the cells in which each row differs from a sound one."""

import csv
import io
from datetime import date
from functools import cache

from agents.registers.catalogue import register_type, register_types
from agents.registers.checking import check, read_register
from agents.registers.context import Context
from agents.registers.failure_modes import starter_table
from governance.demo.sample import Sample, as_upload
from governance.demo.start_up import StartUp
from orprogram.facts.values import read_facts
from orprogram.programs.policy import Policy
from tests.paths import REGISTERS, SIERRA_VERDE

TODAY = date(2026, 12, 21)
COMMISSIONING = {"schedule.commissioning_start": date(2027, 2, 1)}
SAMPLED = list(register_types())

_SOUND = {
    "locations": "code=L{n}|parent=|description=Site",
    "equipment": "number={n}|tag=P-{n}|location=L1|criticality=A",
    "fmeca": "equipment_tag=P-{n}|component=Seal|mechanism=Wear|cause=Fretting"
    "|severity=4|occurrence=7|detection=5|rpn=",
    "pm_plans": "plan_id=PM-{n}|equipment_tag=P-1|mechanism=Wear|cause=Fretting",
    "spares": "part_number=S-{n}|equipment_tag=P-1|critical=yes|mechanism=Wear|cause=Fretting"
    "|quantity=2|on_site=2|lead_time_days=30",
    "staffing": "position=Job {n}|department=operations|crew=A|fte=1|critical=yes|annual_cost=100",
    "training": "competency=Skill {n}|position=Job 1|critical=yes|module_id=TM-{n}"
    "|start_date=2026-01-05|end_date=2026-01-09",
    "sops": "sop_id=SOP-{n}|pid_references=PID-1|equipment_tags=P-1|safety_interlocks=IL-1"
    "|emergency_actions=Stop|status=approved",
    "permits": "permit_name=Permit {n}|category=safety|authority=Mines|application_date=2026-01-05"
    "|expected_approval=2026-06-01|conditions=none|expiry=none|status=approved|owner_agent=agent-hse",
    "risks": "risk_id=R-{n}|likelihood=2|consequence=3|score=",
    "hazop_actions": "action_id=HZ-{n}|safety_critical=yes|owner=Ana|deadline=2027-01-15|status=open",
    "drills": "scenario=Fire {n}|drill_date=2026-11-02",
    "contracts": "contract_id=C-{n}|status=executed|contract_value=100|scope_of_work=present"
    "|terms_conditions=present|kpis_slas=present|penalties=present|warranty=present|insurance=present",
    "filings": "filing=Filing {n}|status=draft|deadline=2027-06-01|submitted=",
    "evm": "wbs=1.{n}|bac=200|bcws=100|bcwp=100|acwp=100",
    "opex": "category=Cost {n}|amount=100",
    "pssr": "section=Extra {n}|status=PASS|action=|owner=|deadline=",
    "systems": "code=S-{n}|area=Mill|depends_on=|actual_mechanical_completion=2026-11-02",
    "punch": "number={n}|system=|description=Fit the guard|category=A|owner=Ana|due_date=2027-01-15"
    "|cleared_by=|verified_by=",
    "checklist": "number={n}|workstream=operations|item=Radios|priority=critical|owner=Ana|status=open",
}


def sound_row(type, number=1):
    return dict(cell.split("=") for cell in _SOUND[type].format(n=number).split("|"))


def csv_of(type, *changes, without=()):
    rows = [sound_row(type, number) | change for number, change in enumerate(changes, 1)]
    headers = [
        name for name in {**sound_row(type), **{k: 0 for row in rows for k in row}} if name not in without
    ]
    text = io.StringIO()
    writer = csv.DictWriter(text, headers, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def read(type, *changes, without=()):
    return read_register(register_type(type), csv_of(type, *changes, without=without), "register.csv")


def run(type, *changes, without=(), facts=None, today=TODAY, policy=None, modes=None, **others):
    """Checks a register whose first row is row 2. Other registers are given as lists of changes."""
    registers = {key: read(key, *rows).table for key, rows in others.items()}
    context = Context(today, Policy(**policy or {}), facts, modes or starter_table(), registers)
    return check(read(type, *changes, without=without), context)


def seen(outcome):
    """Each finding as "RULE kind row field"."""
    return [f"{each.rule} {each.kind} {each.row} {each.field}" for each in outcome.findings]


@cache
def sample_file(type):
    """The optional registers are the demo's, with one row in eleven of the long ones."""
    if not register_type(type).optional:
        return (REGISTERS / f"{type}.csv").read_bytes()
    rows = getattr(StartUp(Sample(TODAY)), type)()
    return as_upload(type, rows if type == "systems" else rows[::11]).data


@cache
def sample(type):
    return read_register(register_type(type), sample_file(type), f"{type}.csv")


@cache
def sample_facts():
    return read_facts((SIERRA_VERDE / "facts.yaml").read_bytes(), "facts.yaml")


def sample_context(today=TODAY):
    return Context(today, facts=sample_facts(), registers={key: sample(key).table for key in SAMPLED})
