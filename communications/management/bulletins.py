from argparse import BooleanOptionalAction
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from communications.actions import bulletins, feedback, polishing
from communications.actions.readers import acknowledge_bulletin
from communications.api.bulletins import BulletinSerializer, readership_of
from communications.api.feedback import FeedbackSerializer
from communications.api.polishes import PolishSerializer
from communications.forms.bulletins import WRITTEN_BY_HAND
from communications.models.bulletins import Bulletin, Feedback
from communications.models.deliveries import Channel
from communications.models.polishes import Polish
from communications.models.stakeholders import Audience, Group
from communications.queries.bulletins import bulletins_for, in_full, readership
from communications.queries.feedback import feedback_for, reply_to
from communications.queries.polishes import polishing_of
from documents.management.arguments import REASON, given, required
from orprogram.errors import NotFound, Unreadable
from orprogram.programs.access import Permission, may
from orprogram.programs.command import ProgramCommand, find_numbered, finish_jobs, paragraphs, table
from orprogram.programs.verbs import argument, verb
from orprogram.web.command import Output, read_file

NUMBER = argument("number", metavar="NUMBER")
SUBJECT = argument("--subject")
BODY = (argument("--body", metavar="TEXT"), argument("--file", type=Path, help="a UTF-8 file that holds it"))
READERS = (
    argument("--group", dest="groups", action="append", metavar="NAME"),
    argument("--stakeholder", dest="stakeholders", action="append", metavar="NUMBER"),
    argument("--members", action=BooleanOptionalAction, help="all members too"),
    argument("--inside-only", action=BooleanOptionalAction, help="nobody outside the organisation"),
    argument("--channel", choices=Channel.values),
)
MARKS = {"same": "{}", "del": "[-{}-]", "ins": "{{+{}+}}"}


def _body(body: str | None, file: Path | None) -> str | None:
    if file is None:
        return body
    if body is not None:
        raise Unreadable(_("Give --body or --file, not both."))
    try:
        return read_file(file).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable(_("%(path)s is not UTF-8 text.") % {"path": file}) from None


def _printable(text: str) -> str:
    """An outsider wrote it, and a terminal obeys control characters."""
    return "".join(each if each.isprintable() or each == "\n" else " " for each in text)


def _feedback_table(found: list[Feedback]) -> str:
    lines = (
        [each.number, each.get_state_display(), each.title, each.about and each.about.number, each.text[:60]]
        for each in found
    )
    return _printable(table([_("Number"), _("State"), _("From"), _("About"), _("Says")], lines, _("None.")))


class BulletinCommand(ProgramCommand):
    """What `comms` and `newsletter` share."""

    def bulletins(self) -> QuerySet[Bulletin]:
        return in_full(bulletins_for(self.actor, self.program))

    def listed(self, rows: QuerySet[Bulletin]) -> Output:
        headers = [_("Number"), _("Kind"), _("State"), _("Reached"), _("Acknowledged"), _("Subject")]
        found = BulletinSerializer(rows, many=True).data
        lines = (
            [
                *(each[name] for name in ("number", "kind", "state")),
                *(
                    each["sent_at"] and f"{each[name]}/{each['readers']}"
                    for name in ("reached", "acknowledged")
                ),
                each["subject"],
            ]
            for each in found
        )
        return Output({"bulletins": found}, table(headers, lines, _("None.")))

    def shown(self, bulletin: Bulletin, note: str = "") -> Output:
        bulletin = self.bulletins().get(pk=bulletin.pk)
        data, standing = dict(BulletinSerializer(bulletin).data), [bulletin.get_state_display()]
        standing += [bulletin.approval.number] if bulletin.approval else []
        heading = [
            f"{bulletin} ({', '.join(standing)})",
            _("To: %(to)s") % {"to": "; ".join(bulletin.addressed_to)},
        ]
        if may(self.actor, Permission.PLAN, self.program):
            data["readership"], found = readership_of(bulletin), readership(bulletin)
            heading += [
                _("Outside the organisation: %(name)s") % {"name": each.name} for each in found.outside
            ]
            heading += [
                _("Left out: %(name)s (%(why)s)") % {"name": each.name, "why": each.why}
                for each in found.left_out
            ]
        return Output(data, paragraphs(note, heading, bulletin.body))

    def step(self, act: Callable[..., Bulletin], number: str, **values: Any) -> Output:
        return self.shown(act(find_numbered(self.bulletins(), number), actor=self.actor, **values))

    def _group(self, name: str) -> Group:
        groups = self.program.stakeholder_groups
        if found := groups.filter(name__iexact=name).first():
            return found
        words = {"name": name, "known": "; ".join(map(str, groups.all()))}
        raise NotFound(_("There is no group “%(name)s”. The groups are: %(known)s.") % words)

    def wording(self, body: str | None, file: Path | None, **flags: Any) -> dict[str, Any]:
        values = given(flags | {"body": _body(body, file)})
        if "groups" in values:
            values["groups"] = [self._group(each) for each in values["groups"]]
        if "stakeholders" in values:
            register = self.program.stakeholders.all()
            values["stakeholders"] = [find_numbered(register, each) for each in values["stakeholders"]]
        return values

    @verb("show", "Show a bulletin, and whom it goes to.", NUMBER)
    def show_bulletin(self, number: str) -> Output:
        return self.shown(find_numbered(self.bulletins(), number))

    @verb("edit", "Change a bulletin that has not gone.", NUMBER, SUBJECT, *BODY, *READERS)
    def edit_bulletin(self, number: str, **flags: Any) -> Output:
        return self.step(bulletins.edit_bulletin, number, **self.wording(**flags))

    @verb("submit", "Ask for the approval that sends a bulletin.", NUMBER)
    def submit_bulletin(self, number: str) -> Output:
        return self.step(bulletins.submit_bulletin, number)

    @verb("withdraw", "Drop a bulletin that has not gone.", NUMBER, REASON)
    def withdraw_bulletin(self, number: str, reason: str) -> Output:
        return self.step(bulletins.withdraw_bulletin, number, reason=reason)

    @verb(
        "polish", "Have the model improve a draft's wording.", NUMBER, argument("--undo", action="store_true")
    )
    def polish(self, number: str, undo: bool) -> Output:
        act = polishing.undo_polish if undo else polishing.ask_for_polish
        polish = act(self.program, actor=self.actor, number=number.upper())
        finish_jobs()
        polish.refresh_from_db()
        changes = [] if undo else polishing_of(self.program, self.actor, polish.draft).changes
        text = paragraphs(
            [f"{polish.draft}: {polish.get_state_display()}", polish.refused_because],
            *("".join(MARKS[change].format(text) for change, text in pieces) for pieces in changes),
        )
        return Output(PolishSerializer(polish).data, text, int(polish.state == Polish.State.REFUSED))


class BulletinVerbs(BulletinCommand):
    @verb(
        "list",
        "List the bulletins.",
        argument("--kind", choices=Bulletin.Kind.values),
        argument("--state", choices=Bulletin.State.values),
    )
    def list_bulletins(self, **filters: Any) -> Output:
        return self.listed(self.bulletins().filter(**given(filters)))

    @verb(
        "draft",
        "Draft a bulletin in your own words.",
        required(SUBJECT),
        *BODY,
        *READERS,
        argument("--kind", choices=[kind for kind, _label in WRITTEN_BY_HAND], default="update"),
        argument("--audience", choices=Audience.values),
    )
    def draft_bulletin(self, **flags: Any) -> Output:
        values: dict[str, Any] = {"body": ""} | self.wording(**flags)
        return self.shown(bulletins.draft_bulletin(self.program, actor=self.actor, **values))

    @verb("acknowledge", "Say that you have read a bulletin.", NUMBER)
    def acknowledge_bulletin(self, number: str) -> Output:
        self.require_person()
        return self.step(acknowledge_bulletin, number)

    def _feedback(self, number: str) -> Feedback:
        return find_numbered(feedback_for(self.actor, self.program), number)

    def _feedback_shown(self, found: Feedback) -> Output:
        blocks = [f"{found} {found.title} ({found.get_state_display()})", found.text, found.closed_because]
        if (reply := reply_to(found)) and self.bulletins().filter(pk=reply.pk).exists():
            blocks += [f"{reply} ({reply.get_state_display()})", reply.body]
        return Output(FeedbackSerializer(found).data, _printable(paragraphs(*blocks)))

    @verb(
        "feedback",
        "List the feedback, or show one piece with its reply.",
        argument("number", nargs="?", metavar="NUMBER"),
        argument("--state", choices=Feedback.State.values),
    )
    def list_feedback(self, number: str | None, **filters: Any) -> Output:
        if number:
            return self._feedback_shown(self._feedback(number))
        found = list(
            feedback_for(self.actor, self.program).filter(**given(filters)).prefetch_related("replies")
        )
        return Output({"feedback": FeedbackSerializer(found, many=True).data}, _feedback_table(found))

    @verb(
        "feedback-add",
        "Give feedback, or record someone else's.",
        argument("text", metavar="TEXT"),
        argument("--objection", action="store_true"),
        argument("--about", metavar="BULLETIN"),
        argument("--stakeholder", metavar="NUMBER"),
        argument("--name", help="of someone who is no stakeholder"),
        argument("--email"),
    )
    def add_feedback(self, **flags: Any) -> Output:
        values = given(flags)
        for name, rows in (("about", self.bulletins()), ("stakeholder", self.program.stakeholders.all())):
            if name in values:
                values[name] = find_numbered(rows, values[name])
        return self._feedback_shown(feedback.enter_feedback(self.program, actor=self.actor, **values))

    @verb("reply", "Answer feedback. With no text, its draft goes as it stands.", NUMBER, *BODY)
    def reply(self, number: str, body: str | None, file: Path | None) -> Output:
        feedback.reply(found := self._feedback(number), actor=self.actor, body=_body(body, file))
        return self._feedback_shown(found)

    @verb("feedback-close", "Close feedback with no reply.", NUMBER, REASON)
    def close_feedback(self, number: str, reason: str) -> Output:
        return self._feedback_shown(
            feedback.close_feedback(self._feedback(number), actor=self.actor, reason=reason)
        )
