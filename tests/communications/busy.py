"""Three of each kind of record, for the tests that visit every path of the API."""

from communications.actions.bulletins import draft_bulletin, submit_bulletin
from communications.actions.feedback import give_feedback
from communications.actions.plans import add_line
from communications.actions.stakeholders import add_stakeholder
from tests.cast import PDF
from tests.communications.adoption import support as adoption
from tests.communications.rfis import support as rfis


def furnish_communications(team, payroll):
    """Gives a name for each kind. What quotes the `payroll` is confidential."""
    program, by = team.program, {"actor": team.manager}
    for name, kind in zip(adoption.AUDIENCES, ("update", "newsletter", "newsletter"), strict=True):
        group = adoption.group(team, name)
        add_stakeholder(program, name=f"One of the {name}", group=group, email=f"{name}@example.com", **by)
        add_line(program, groups=[group], frequency="gate", **by)
        body = f"The payroll is {payroll}." if kind == "update" else "News."
        bulletin = draft_bulletin(program, kind=kind, subject=name, body=body, members=True, **by)
        team.approve(submit_bulletin(bulletin, **by).approval, "director")
        give_feedback(program, actor=team.hse, text=f"And the {name}?", about=bulletin)
        rfis.answer(rfis.issued(team, files=[PDF], confidential=True), f"{payroll} a year.")
        adoption.closed(team, Crews="44244 " * 5)
        adoption.measured(team, wave := adoption.planned(team, title=name))
    return {
        "adoption-indicators": ["IND-001"],
        "adoption-tasks": [adoption.of_kind(wave, "check")[0].task.number],
        "bulletins": ["BUL-001"],
        "communication-plan": [program.plan_lines.first().number],
        "deliveries": [each.number for each in program.deliveries.filter(kind__in=["update", "rfi"])],
        "feedback": ["FBK-001"],
        "files": [PDF.store().sha256],
        "polish": ["BUL-001"],
        "raci": ["T-001"],
        "rfis": ["RFI-001"],
        "stakeholder-groups": [str(group.pk)],
        "stakeholders": ["STK-001"],
        "surveys": ["SUR-001"],
        "waves": [wave.number],
    }
