import pytest

from communications.actions.bulletins import draft_bulletin, submit_bulletin
from communications.models.stakeholders import Stakeholder
from tests.cast import run_jobs, user_named


class Press:
    """A small program with a crew of two inside, and a neighbour outside."""

    def __init__(self, team):
        self.team, self.program = team, team.program
        groups = self.program.stakeholder_groups
        self.crew = groups.create(name="Crew", audience="operational")
        self.town = groups.create(name="Town", audience="external")
        self.ana, self.ben = self.add("Ana", self.crew), self.add("Ben", self.crew)
        self.nora = self.add("Nora", self.town)

    def add(self, name, group, *, member=None, **fields):
        return Stakeholder.objects.create(
            program=self.program,
            number=f"STK-{name}",
            name=name,
            group=group,
            user=member and user_named(member),
            **{"email": f"{name.lower()}@example.com"} | fields,
        )

    def draft(self, by="manager", **values):
        usual = {
            "kind": "update",
            "subject": "March",
            "body": "## Progress\n- 12 of 40 procedures are approved.",
            "groups": [self.crew],
        }
        return draft_bulletin(self.program, actor=getattr(self.team, by), **usual | values)

    def approve(self, bulletin):
        self.team.approve(bulletin.approval, "director")
        bulletin.refresh_from_db()
        return bulletin

    def send(self, bulletin=None, **values):
        return self.approve(submit_bulletin(bulletin or self.draft(**values), actor=self.team.manager))

    def readers(self, bulletin):
        return [each.delivery.name for each in bulletin.copies.all()]

    def token(self, bulletin, name):
        return bulletin.copies.get(delivery__name=name).link.token

    def set(self, **settings):
        self.program.refresh_from_db()
        self.program.settings |= settings
        self.program.save()
        run_jobs()


@pytest.fixture
def press(team):
    return Press(team)
