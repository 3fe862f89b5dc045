"""The questions that code can answer. A reply can be passed on, so it holds only what any member may see."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from django.urls import reverse
from django.utils.translation import gettext as _

from agents.deliverables.types import deliverable_type
from agents.models import Alarm
from agents.queries.library import ProgramLibrary
from agents.queries.production import form_of
from agents.queries.snapshot import Snapshot
from agents.queries.submissions import open_alarms
from agents.routing.questions import Answer, Question, Source
from orprogram.errors import Unreadable
from orprogram.facts.values import KNOWN_FACTS, FactType
from orprogram.programs.addresses import label
from orprogram.programs.models import Program
from orprogram.work.models import Task
from orprogram.work.queries.tasks import overdue, tasks

Answerer = Callable[[Question, Snapshot], Answer | None]
Summary = Callable[[Program], Answer]

MOST_LINES, MOST_DOCUMENTS = 15, 5


def listed(heading: str, lines: Sequence[str], sources: Iterable[Source]) -> Answer:
    more = [_("…and %(n)d more.") % {"n": len(lines) - MOST_LINES}] if len(lines) > MOST_LINES else []
    return Answer("\n".join([heading, *(f"- {each}" for each in lines[:MOST_LINES]), *more]), list(sources))


def _fact(question: Question, snapshot: Snapshot) -> Answer | None:
    def is_asked_for(key: str, name: str, type: str) -> bool:
        asking = {FactType.DATE: "when date", FactType.TEXT: ""}.get(FactType(type), "how many much number")
        besides = f"{asking} value current fact"
        return question.is_only_about(name, besides) or question.is_only_about(key, besides)

    # Only the names that every program has, since the name of another could itself be a secret.
    secret = (each for each in KNOWN_FACTS.values() if each.confidential)
    if any(is_asked_for(each.key, str(each.label), each.type) for each in secret):
        text = _(
            "That is confidential, so no message quotes it. Those who may see it find it among the facts."
        )
        return Answer(text, [Source(_("Facts"), reverse("facts", args=[snapshot.program.code]))])
    open_to_all = (each for each in snapshot.facts.values() if not each.confidential)
    found = [each for each in open_to_all if is_asked_for(each.key, each.label, each.type)]
    if len(found) != 1 or question.asks_which:
        return None
    fact = found[0]
    source = _("Shared fact %(key)s, version %(version)d") % {"key": fact.key, "version": fact.version}
    return Answer(f"{fact.label}: {fact.shown}.", [Source(source, fact.get_absolute_url())])


def task_line(task: Task) -> str:
    line = _("%(task)s: %(status)s, due %(due)s, with %(owner)s.") % {
        "task": task,
        "status": task.get_status_display().lower(),
        "due": task.due_date,
        "owner": task.assignee or label(task.agent),
    }
    stale = _("Stale: %(reason)s") % {"reason": task.stale_reason} if task.stale else ""
    notes = (stale,) if task.is_closed else (task.blocker, task.hold_reason)
    return " ".join(" ".join([line, *notes]).split())


def about_task(task: Task) -> Answer:
    return Answer(task_line(task), [Source(str(task), task.get_absolute_url())])


def _task(question: Question, snapshot: Snapshot) -> Answer | None:
    state = "task status state stand due deadline late overdue blocked owns owner"
    everything, asking = list(tasks(snapshot.program)), f"{state} when who where how going done finished"
    numbered = [each for each in everything if each.number.casefold() in question.names]
    # A register's task is named for things in the plant: "Which permits are late?" is not about it.
    titled = [
        each for each in everything if question.has_any("task" if form_of(each) == "register" else state)
    ]
    found = [each for each in numbered if question.is_only_about(each.number, f"{asking} {each.title}")] or [
        each for each in titled if question.is_only_about(each.title, asking)
    ]
    return about_task(found[0]) if len(found) == 1 else None


def _task_list(program: Program, heading: str, found: Iterable[Task]) -> Answer:
    lines = [task_line(each) for each in sorted(found, key=lambda task: (task.due_date, task.pk))]
    source = Source(_("The task list"), reverse("tasks", args=[program.code]))
    return listed(heading % {"n": len(lines)}, lines, [source])


def late(program: Program) -> Answer:
    return _task_list(program, _("Tasks past their due date: %(n)d."), overdue(program))


def blocked(program: Program) -> Answer:
    return _task_list(program, _("Blocked tasks: %(n)d."), tasks(program).filter(status=Task.Status.BLOCKED))


def waiting(program: Program) -> Answer:
    heading = _("Tasks waiting for approval: %(n)d. Other things to sign are on the approvals page.")
    return _task_list(program, heading, tasks(program).filter(status=Task.Status.REVIEW))


def _alarm_line(alarm: Alarm) -> str:
    row = "" if alarm.label in str(alarm) else f", {alarm.label}"
    return " ".join(f"{alarm.register}{row}: {alarm}".split())


def alarms(program: Program) -> Answer:
    found = list(open_alarms(program))
    lines = [_alarm_line(each) for each in found]
    sources = list(
        dict.fromkeys(Source(str(each.register), each.register.get_absolute_url()) for each in found)
    )
    registers = Source(_("Registers"), reverse("registers", args=[program.code]))
    return listed(_("Open alarms: %(n)d.") % {"n": len(found)}, lines, sources or [registers])


def _list(question: Question, snapshot: Snapshot) -> Answer | None:
    besides = "tasks work anything list how many"
    for word, more, summary in (
        ("late", "running", late),
        ("overdue", "", late),
        ("blocked", "", blocked),
        ("waiting", "approval", waiting),
        ("alarms", "open active", alarms),
    ):
        if question.is_only_about(word, f"{besides} {more}"):
            return summary(snapshot.program)
    return None


def _register(question: Question, snapshot: Snapshot) -> Answer | None:
    for key, register in snapshot.registers.items():
        column = next((each for each in register.kind.columns if each.name == "status"), None)
        if not (register.current and column and column.choices):
            continue
        # "Not applied" would let in "not", and with it "not approved".
        statuses = " ".join(each for each in column.choices if not each.startswith("not_"))
        besides = f"how many number count status by register total {statuses}"
        names = (key, str(register), deliverable_type(key).title)
        is_a_count = question.has_any("many number count status")
        if is_a_count and any(question.is_only_about(name, besides) for name in names):
            counts = Counter(row.status for row in snapshot.context.registers[key])
            words = {"register": register, "n": counts.total(), "version": register.current.number}
            lines = [f"{each.replace('_', ' ')}: {counts[each]}" for each in column.choices]
            link = f"{register.get_absolute_url()}?version={register.current.number}"
            source = Source(_("%(register)s, version %(version)d") % words, link)
            return listed(_("%(register)s: %(n)d in all. By status:") % words, lines, [source])
    return None


def _documents(question: Question, snapshot: Snapshot) -> Answer | None:
    query = question.after(
        r"find|search for|look for|where can i find"
        r"|(?:(?:which|what|are there|do we have)(?: any)? )?documents? (?:about|on|mentions?|covers?)"
    )
    try:
        hits = ProgramLibrary(snapshot.program).search(query, MOST_DOCUMENTS) if query else []
    except Unreadable:
        return None
    whole = [hit for hit in hits if not hit.missing]
    sources = [Source(hit.row.number, hit.row.get_absolute_url()) for hit in whole]
    lines = [f"{hit.row.number} {hit.summary.title}" for hit in whole]
    return listed(_("A search for “%(query)s” finds:") % {"query": query}, lines, sources) if whole else None


_answerers: list[Answerer] = [_register, _fact, _list, _task]
# What a model is told beside the facts, by the name under which it may quote each.
summaries: dict[str, Summary] = {"LATE": late, "BLOCKED": blocked, "WAITING": waiting, "ALARMS": alarms}


def register_answerer(answerer: Answerer, name: str, summary: Summary) -> None:
    """For a higher floor's records."""
    _answerers.append(answerer)
    summaries[name] = summary


def from_the_records(question: Question, snapshot: Snapshot) -> Answer | None:
    answers = (answerer(question, snapshot) for answerer in (*_answerers, _documents))
    return next(filter(None, answers), None)
