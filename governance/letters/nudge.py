"""What one member's daily nudge says. Nothing in it is said twice."""

from collections.abc import Iterator
from datetime import date, datetime

from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from communications.delivery.letters import Action, Item, Letter, Section, shortened
from governance.queries.activity import Happening, happenings, news_among
from governance.queries.due import other_than_tasks
from governance.queries.my_work import MyWork
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Gate, Membership, Program
from orprogram.programs.workstreams import Priority, Workstream
from orprogram.work.health import days_blocked, days_late
from orprogram.work.models import Approval, Task

LONGEST_LINE = 140
# Enough to fill a section after a day of bulk changes.
NEWS_READ = 500


def _item(text: object, link: str, *notes: object) -> Item:
    def short(words: object) -> str:
        return Truncator(" ".join(str(words).split())).chars(LONGEST_LINE)

    return Item(text=short(text), link=link, note=" · ".join(short(each) for each in notes if each))


def _late(days: int) -> str:
    return ngettext("%(days)d day overdue", "%(days)d days overdue", days) % {"days": days} if days else ""


def _day(day: date) -> str:
    return format_date(day, "D j M")


def _rank(task: Task) -> tuple[bool, date, int]:
    return not task.on_critical_path, task.due_date, Priority.values.index(task.priority)


class _Nudge:
    def __init__(self, membership: Membership) -> None:
        self.membership, self.program, self.work = membership, membership.program, MyWork(membership)
        self.today, self.policy = self.work.today, self.program.policy

    def _task(self, task: Task, *notes: str) -> Item:
        owner = task.assignee or task.get_workstream_display()
        return _item(task, task.get_absolute_url(), *notes, owner if task in self.work.elsewhere else "")

    def _approval(self, approval: Approval, asked: str = "") -> Item:
        days = (self.today - self.program.day_of(approval.requested_at)).days
        age = ngettext("waiting %(days)d day", "waiting %(days)d days", days) % {"days": days}
        return _item(approval.title, approval.get_absolute_url(), asked or approval.number, days and age)

    def _standing(self, task: Task) -> str:
        if task.stale:
            return _("stale, and needs rework")
        due = (
            _("due today") if task.due_date == self.today else _("due %(day)s") % {"day": _day(task.due_date)}
        )
        return _late(days_late(task, self.today)) or due

    def _priority(self, task: Task) -> Item:
        return self._task(
            task, self._standing(task), _("on the critical path") if task.on_critical_path else ""
        )

    def priorities(self) -> Iterator[Item]:
        for message in self.work.messages:
            if message.is_about_safety:
                yield _item(message.subject, message.get_absolute_url(), _("a safety escalation to act on"))
        for approval, decides in self.work.gate_requests:
            yield self._approval(approval, _("yours to decide") if decides else _("yours to sign off"))
        soon = self.program.calendar.add_days(self.today, self.policy.notice_days)
        pressing, others = [], []
        for task in sorted((*self.work.troubled, *self.work.current), key=_rank):
            is_open = task.status == Task.Status.IN_PROGRESS
            if (task.stale and not task.rework_waits) or (is_open and task.due_date <= soon):
                pressing.append(task)
            elif is_open and task.start_date <= self.today:
                others.append(task)
        yield from map(self._priority, pressing)
        yesterday = self.program.calendar.add_days(self.today, -1)
        for approval in self.work.approvals:
            if self.program.day_of(approval.requested_at) < yesterday:
                yield self._approval(approval, _("yours to approve"))
        yield from map(self._priority, others)

    def overdue(self) -> Iterator[Item]:
        """One's own first. A blocked task is under its blocker."""

        def tasks(among: list[Task]) -> Iterator[Item]:
            for task in among:
                if (days := days_late(task, self.today)) and task.status != Task.Status.BLOCKED:
                    yield self._task(task, _late(days))

        yield from tasks(self.work.troubled)
        for each in sorted(other_than_tasks(self.work), key=lambda each: each.day):
            if each.day < self.today:
                yield _item(each.title, each.link, _late((self.today - each.day).days))
        yield from tasks(self.work.elsewhere)

    def blockers(self) -> Iterator[Item]:
        """The oldest first."""
        tasks = (*self.work.troubled, *self.work.elsewhere)
        ages = {
            task: days_blocked(task, self.program) or 0
            for task in tasks
            if task.status == Task.Status.BLOCKED
        }
        for task, days in sorted(ages.items(), key=lambda pair: -pair[1]):
            age = ngettext("blocked for %(days)d day", "blocked for %(days)d days", days) % {"days": days}
            late = _late(days_late(task, self.today))
            yield self._task(task, age if days else _("blocked today"), late, task.blocker)

    def approvals(self) -> Iterator[Item]:
        yield from (self._approval(approval) for approval, _decides in self.work.gate_requests)
        yield from map(self._approval, self.work.approvals)

    def rfis(self) -> Iterator[Item]:
        for rfi in self.work.rfis:
            due = rfi.is_open and rfi.due_on and _("due %(day)s") % {"day": _day(rfi.due_on)}
            yield _item(f"{rfi.number} {rfi.subject}", rfi.get_absolute_url(), rfi.next_step, due)

    def _concerns(self, happening: Happening) -> bool:
        """Management hears of everything. Others hear of gates, of their own work, and of what they asked."""
        subject, member = happening.subject, self.membership
        if isinstance(subject, Approval):
            return subject.requested_by.user_id == member.user_id
        if isinstance(subject, Gate | Program) or allows(member, Permission.MANAGE):
            return True
        task = subject if isinstance(subject, Task) else getattr(subject, "task", None)
        if task is None:
            return bool(member.workstreams)
        return task.assignee_id == member.user_id or Workstream(task.workstream) in member.led

    def changes(self, since: datetime) -> Iterator[Item]:
        """The last that happened to each thing, the latest first, without what this member did."""
        events = news_among(self.program.chain.events.filter(at__gt=since).order_by("-sequence"))
        others = list(events.exclude(actor=self.membership.actor.handle)[:NEWS_READ])
        latest: dict[str, Happening] = {}
        for each in filter(self._concerns, happenings(self.program, others)):
            latest.setdefault(each.title, each)
        return (_item(each.title, each.url, each.what, each.who) for each in latest.values())

    def sections(self, since: datetime) -> Iterator[Section]:
        said: set[str] = set()

        def unsaid(items: Iterator[Item]) -> list[Item]:
            first: dict[str, Item] = {}
            for each in items:
                first.setdefault(each.link, each)
            return [each for link, each in first.items() if link not in said]

        if top := unsaid(self.priorities())[: self.policy.nudge_priorities]:
            said.update(each.link for each in top)
            yield Section(heading=_("Priorities"), items=top)
        day = self.program.day_of(since)
        changed = _("Changed since yesterday") if (self.today - day).days <= 1 else _("Changed since %(day)s")
        for heading, items, page in (
            (_("Overdue"), self.overdue(), "my-work"),
            (_("Blockers"), self.blockers(), "my-work"),
            (_("Waiting for your approval"), self.approvals(), "approvals"),
            (_("RFIs"), self.rfis(), "rfis"),
            (changed % {"day": _day(day)}, self.changes(since), "audit"),
        ):
            if new := unsaid(items):
                section = shortened(
                    heading, new, self.policy.nudge_items, reverse(page, args=[self.program.code])
                )
                said.update(each.link for each in section.items)
                yield section


def nudge_for(membership: Membership, since: datetime) -> Letter | None:
    """None when there is nothing to say."""
    program = membership.program
    if not (sections := list(_Nudge(membership).sections(since))):
        return None
    return Letter(
        subject=_("%(code)s: your day, %(day)s") % {"code": program.code, "day": _day(program.today())},
        sections=sections,
        actions=[Action(label=_("Open my work"), link=reverse("my-work", args=[program.code]))],
    )
