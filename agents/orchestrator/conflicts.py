"""The orchestrator's part in conflicts. Each step is taken when it is due, and once."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial

from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from agents.actions.conflict_reports import conclude, is_due
from agents.actions.conflicts import close, open_conflict, raise_conflict
from agents.actions.positions import read_reply, take_as_read
from agents.conflicts.case import Line
from agents.conflicts.options import listed
from agents.deliverables.synthesis.naming import workstreams_in
from agents.models import Conflict
from agents.queries.conflict_causes import causes
from agents.queries.conflicts import TAG, evidence_now, read_key, unopened, unread_replies, unread_reports
from agents.queries.snapshot import Snapshot
from orprogram.errors import UserError
from orprogram.programs.models import Actor, Role
from orprogram.programs.workstreams import SPECIALISTS, Workstream
from orprogram.programs.writing import lock, record
from orprogram.work.actions.inbox import notify
from orprogram.work.models import Message


def _raise_from(message: Message) -> Conflict:
    """It involves the workstreams that it copies or names."""
    program, tags = message.program, [tag.casefold() for tag in message.tags]
    copied = [Workstream.named(each.address) for each in message.recipients.all()]
    named = dict.fromkeys((*copied, *workstreams_in(message.body)))
    return raise_conflict(
        program,
        actor=message.sender,
        title=Truncator(message.subject).chars(200),
        description=message.body,
        workstreams=[
            each.value for each in named if each and each in SPECIALISTS and each in program.workstreams
        ],
        task=message.task,
        confidential="confidential" in tags,
        source=_("in %(number)s") % {"number": message.number},
    )


@transaction.atomic
def _take_up(message: Message) -> None:
    program, link = lock(message).program, ""
    if program.messages.filter(key=read_key(message)).exists():
        return
    try:
        conflict = _raise_from(message)
    except UserError as refusal:
        advice = _("Write again and copy the workstreams concerned, or raise it under Conflicts.")
        body = f"{_('I opened no conflict.')} {refusal.message} {advice}"
    else:
        link, asked = conflict.get_absolute_url(), conflict.positions.exclude(question="")
        words = {"conflict": conflict, "who": listed([each.workstream for each in asked])}
        body = _("This is taken up in %(conflict)s. I have asked: %(who)s.") % words
    notify(
        program,
        read_key(message),
        to=[Role.MANAGER.value if message.sender.handle == Actor.OPERATOR else message.sender.own_handle],
        thread=message,
        subject=_("Re: %(subject)s") % {"subject": message.subject},
        body=body,
        link=link,
        tags=[TAG],
        requires_action=not link,
    )
    take_as_read(message)


def _lapse(conflict: Conflict) -> None:
    outcome = _("Its rows are no longer late.") if conflict.crossing else _("The records no longer disagree.")
    close(conflict, Conflict.State.LAPSED, outcome, actor=Actor.orchestrator())


def _refresh(conflict: Conflict, lines: list[Line]) -> None:
    conflict.evidence = [asdict(each) for each in lines]
    conflict.save(update_fields=["evidence"])
    conflict.tasks.add(*conflict.program.tasks.filter(number__in=[each.task for each in lines]))
    record(
        Actor.orchestrator(), "conflict.evidence_changed", conflict, records=[each.source for each in lines]
    )


def _steps(snapshot: Snapshot) -> Iterator[Callable[[], object]]:
    program, live = snapshot.program, causes(snapshot)
    for conflict in program.conflicts.filter(closed_at=None).order_by("pk"):
        if (lines := evidence_now(conflict, live, snapshot)) is None:
            yield partial(_lapse, conflict)
            continue
        if lines != conflict.lines:
            yield partial(_refresh, conflict, lines)
        if is_due(conflict):
            yield partial(conclude, conflict)
    for cause in unopened(program, live.values()):
        if any(each.mark not in cause.inherited for each in cause.lines):
            yield partial(open_conflict, program, cause, actor=Actor.orchestrator())


def see_to_conflicts(before: Snapshot) -> None:
    program = before.program
    for message in unread_reports(program):
        _take_up(message)
    for reply in unread_replies(program):
        read_reply(reply)
    if next(_steps(before), None):
        with transaction.atomic():
            for step in _steps(Snapshot(lock(program))):
                step()
