from django.utils.translation import gettext as _

from agents.actions.talks import pass_on, say
from agents.api.talks import TalkRemarkSerializer, TalkSerializer
from agents.management.handing_in import find_task
from agents.models.talks import Remark
from agents.queries.talk_records import remark_record, talk_record
from agents.queries.talks import conversation, require_talker, why_no_talk
from orprogram.programs.command import ProgramCommand, find_numbered, finish_jobs, paragraphs
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output

TASK = argument("task", metavar="TASK", help="its number, key or title")
TEXT = argument("text", metavar="TEXT")


def _in_words(remark: Remark) -> str:
    mark = _("Written by the model %(model)s. Nothing was changed.") % {"model": remark.model}
    return paragraphs(
        [f"{remark.number}, {remark.author}, {remark.get_mode_display()}:", remark.text],
        [remark.reply, *(f"- {each['label']}" for each in remark.sources), mark]
        if remark.reply
        else f"{remark.get_state_display()}. {remark.note}".strip(),
    )


class Command(WithVerbs, ProgramCommand):
    help = "Talk with a task's specialist."

    def _say(self, name: str, mode: str, text: str) -> Output:
        said = say(task := find_task(self.program, name), actor=self.actor, mode=mode, text=text)
        finish_jobs()
        remark = next(each for each in conversation(task) if each.pk == said.pk)
        return Output(TalkRemarkSerializer(remark_record(remark)).data, _in_words(remark))

    @verb("show", "Show a task's conversation.", TASK)
    def details(self, task: str) -> Output:
        require_talker(self.actor, found := find_task(self.program, task))
        text = paragraphs(*map(_in_words, conversation(found)), why_no_talk(found))
        return Output(TalkSerializer(talk_record(found)).data, text or _("Nothing has been said yet."))

    @verb("ask", "Ask a question that the records can answer.", TASK, TEXT)
    def ask(self, task: str, text: str) -> Output:
        return self._say(task, Remark.Mode.ASK, text)

    @verb("think", "Think aloud together.", TASK, TEXT)
    def think(self, task: str, text: str) -> Output:
        return self._say(task, Remark.Mode.THINK, text)

    @verb("question", "Have it question the latest draft.", TASK, argument("text", nargs="?", default=""))
    def question(self, task: str, text: str) -> Output:
        return self._say(task, Remark.Mode.QUESTION, text)

    @verb(
        "pass-on",
        "Give a message to the next draft as guidance.",
        argument("number", metavar="TK"),
        argument("--reply", action="store_true", help="its reply, not the message"),
    )
    def pass_on(self, number: str, reply: bool) -> Output:
        remark = find_numbered(self.program.remarks.all(), number)
        pass_on(remark, actor=self.actor, part="reply" if reply else "message")
        data = {"number": remark.number, "passed_on": sorted(remark.passed_on)}
        return Output(data, _("The next draft is given it as guidance."))
