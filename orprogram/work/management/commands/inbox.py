from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from orprogram.programs.command import ProgramCommand, find_numbered, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.programs.workstreams import Priority
from orprogram.web.command import Output
from orprogram.work.actions import inbox
from orprogram.work.models import Message
from orprogram.work.queries.inbox import unacknowledged, visible_messages

NUMBER = argument("number", metavar="MESSAGE")
NEEDS_ACTION = argument("--requires-action", action="store_true", help="time the answer against the SLA")


def _summary(message: Message) -> dict[str, Any]:
    recipients = message.recipients.all()
    return {
        "message": message.number,
        "from": message.sender.handle,
        "to": [each.address for each in recipients if not each.copied],
        "cc": [each.address for each in recipients if each.copied],
        "subject": message.subject,
        "body": message.body,
        "priority": message.priority,
        "task": message.task.number if message.task else None,
        "sent_at": message.sent_at,
        "sla": message.sla,
    }


def _sent(message: Message) -> Output:
    words = {"number": message.number, "to": ", ".join(map(str, message.recipients.all()))}
    return Output(_summary(message), _("%(number)s went to: %(to)s.") % words)


class Command(WithVerbs, ProgramCommand):
    help = "Read, send, answer and acknowledge messages."

    def _visible(self) -> QuerySet[Message]:
        if self.membership:
            return visible_messages(self.membership)
        return self.program.messages.select_related("sender__user", "task").prefetch_related("recipients")

    @verb(
        "list",
        "Show the messages, newest first.",
        argument("--waiting", action="store_true", help="only those that are not acknowledged"),
    )
    def listing(self, waiting: bool) -> Output:
        messages, day_of = self._visible(), self.program.day_of
        if waiting:
            messages = (
                unacknowledged(self.membership) if self.membership else messages.filter(acknowledged_at=None)
            )
        text = table(
            [_("Message"), _("Sent"), _("From"), _("Answer"), _("Subject")],
            ([each.number, day_of(each.sent_at), each.sender, each.sla, each.subject] for each in messages),
            _("There are no messages."),
        )
        return Output({"messages": [_summary(each) for each in messages]}, text)

    @verb("show", "Read a message and its thread.", NUMBER)
    def display(self, number: str) -> Output:
        message = find_numbered(self._visible(), number)
        first = message.thread_id or message.pk
        thread = self._visible().filter(Q(pk=first) | Q(thread=first)).order_by("pk")
        text = paragraphs(
            *(
                [str(each), f"{each.sender}, {self.program.day_of(each.sent_at)}:", each.body]
                for each in thread
            )
        )
        return Output({"messages": [_summary(each) for each in thread]}, text)

    @verb(
        "send",
        "Send a message.",
        argument("--to", required=True, action="append", help="an agent, a role or @USER; may be repeated"),
        argument("--cc", action="append", default=[]),
        argument("--subject", required=True),
        argument("--body", required=True),
        argument("--priority", choices=Priority.values, default=Priority.MEDIUM.value),
        argument("--task", help="the number of the task that it is about"),
        argument("--tag", dest="tags", action="append", default=[], metavar="TAG", help="may be repeated"),
        NEEDS_ACTION,
    )
    def send(self, task: str | None, **values: Any) -> Output:
        about = find_numbered(self.program.tasks.all(), task) if task else None
        return _sent(inbox.send_message(self.program, actor=self.actor, task=about, **values))

    @verb("reply", "Answer a message.", NUMBER, argument("--body", required=True), NEEDS_ACTION)
    def reply(self, number: str, **values: Any) -> Output:
        return _sent(inbox.reply(find_numbered(self._visible(), number), actor=self.actor, **values))

    @verb("acknowledge", "Say that you have read it.", NUMBER)
    def acknowledge(self, number: str) -> Output:
        self.require_person()
        message = inbox.acknowledge(find_numbered(self._visible(), number), actor=self.actor)
        return Output(_summary(message), _("%(number)s is acknowledged.") % {"number": message.number})
