"""Which messages are questions to the orchestrator, who could answer one, and a model's brief for it."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Exists, OuterRef, Q, Value
from django.db.models.functions import Concat

from agents.deliverables.types import deliverable_type
from agents.drafting.brief import Brief, Text
from agents.queries import answers
from agents.queries.conflicts import reports_a_conflict
from agents.queries.library import ProgramLibrary
from agents.queries.production import REGISTER
from agents.queries.snapshot import Snapshot
from agents.routing.boundary import permit_owner
from agents.routing.choices import GENERAL
from agents.routing.keywords import matches
from agents.routing.questions import MENTION, Question
from orprogram.programs.addresses import holders
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Message, Recipient, Task
from orprogram.work.queries.tasks import tasks

ORCHESTRATOR = Workstream.GOVERNANCE.agent
_REPLY = "answer:"
MOST_TASKS = 10


def reply_key(message: Message) -> str:
    return _REPLY + message.number


def is_answered(message: Message) -> bool:
    return message.program.messages.filter(key=reply_key(message)).exists()


def _is_a_question(message: Message) -> bool:
    """A reply gets its subject and its addressees from the thread, so only its own words count."""
    if message.thread_id:
        return bool(MENTION.search(message.body)) and not hasattr(message.thread, "position")
    if reports_a_conflict(message):
        return False
    addressed = message.recipients.filter(address=ORCHESTRATOR, copied=False)
    return any(map(MENTION.search, (message.subject, message.body, *message.tags))) or addressed.exists()


def unanswered(program: Program) -> Iterator[Message]:
    """Only people's, so that the orchestrator never talks to itself or to a specialist."""
    people = Q(sender__kind=Actor.Kind.PERSON) | Q(sender__handle=Actor.OPERATOR)
    addressed = Recipient.objects.filter(message=OuterRef("pk"), address=ORCHESTRATOR, copied=False)
    name = f"@{ORCHESTRATOR}"
    opens = Q(Exists(addressed)) | Q(subject__icontains=name) | Q(tags__icontains=name)
    likely = program.messages.filter(people, Q(body__icontains=name) | (Q(thread=None) & opens))
    replies = program.messages.filter(key__startswith=_REPLY).values("key")
    waiting = likely.alias(reply=Concat(Value(_REPLY), "number")).exclude(reply__in=replies)
    return filter(_is_a_question, waiting.order_by("pk"))


def question_in(message: Message) -> Question:
    return Question.asked_in("" if message.thread_id else message.subject, message.body)


def _in_full(message: Message) -> str:
    return MENTION.sub(" ", f"{message.subject}\n{message.body}")


def _named_tasks(message: Message) -> list[Task]:
    names = set(Question(_in_full(message)).names)
    return [
        each for each in tasks(message.program) if each.number.casefold() in names or each == message.task
    ]


def who_knows(message: Message, suggested: Workstream | None = None) -> Workstream | None:
    """The workstream of the task that it names, or as for a request. None unless someone else leads it."""
    program, text = message.program, _in_full(message)
    owners = {Workstream(each.workstream) for each in _named_tasks(message)}
    choice = next((match.choice for match in matches(text)), None)
    if len(owners) == 1:
        found: Workstream | None = owners.pop()
    elif choice and choice.is_about_permits and permit_owner(text):
        found = permit_owner(text)
    else:
        found = suggested or (choice.workstream if choice else None)
    if found is None or found is Workstream.GOVERNANCE or found not in program.workstreams:
        return None
    return found if set(holders(program, [found.agent])) - {message.sender.user} else None


def brief_for_a_question(message: Message, snapshot: Snapshot) -> Brief:
    """As for a deliverable that every member may open. The question is no source, so it cannot be quoted."""
    program = snapshot.program
    records = {name: summary(program) for name, summary in answers.summaries.items()}
    records |= {each.number: answers.about_task(each) for each in _named_tasks(message)[:MOST_TASKS]}
    if found := answers.from_the_records(question_in(message), snapshot):
        records["FOUND"] = found
    return Brief(
        program_code=program.code,
        program_name=program.name,
        # As in a safety-critical draft, a tag or a document's number must be one that the program holds.
        kind=replace(deliverable_type(GENERAL), safety_critical=True),
        workstream=Workstream.GOVERNANCE,
        skill_group="",
        context=snapshot.context,
        task=Text(message.number, "", ""),
        upstream=[
            Text(name, each.sources[0].label, each.text, each.sources[0].link)
            for name, each in records.items()
        ],
        library=ProgramLibrary(program),
        register_versions=snapshot.basis(registers=snapshot.checksums)[REGISTER],
    )
