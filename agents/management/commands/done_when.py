from django.utils.translation import gettext as _

from agents.actions.done_when import give_evidence, set_criteria
from agents.actions.struggles import signal_struggle
from agents.api.done_when import CriteriaMetSerializer, terms_of
from agents.api.plans import StruggleSerializer
from agents.management.handing_in import find_task
from agents.queries.submissions import require_open_to, submissions
from orprogram.errors import Unreadable
from orprogram.programs.command import ProgramCommand, find_numbered, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, pairs, verb
from orprogram.web.command import Output
from orprogram.work.models import Task

TASK = argument("task", metavar="TASK", help="its number, key or title")
PARTS = ("understood", "tried", "stuck", "would-help")


def _terms(task: Task) -> Output:
    terms = terms_of(task)
    numbered = [f"{number}. {each}" for number, each in enumerate(terms["criteria"], 1)]
    ready = [_("It is ready.")] if terms["ready"] else [_("Not ready:"), *terms["lacks"]]
    return Output(terms, paragraphs(ready, numbered))


class Command(WithVerbs, ProgramCommand):
    help = "See whether a task is ready, set when it is done, and give evidence for that."

    @verb("show", "Show what a task lacks to be ready, and its criteria.", TASK)
    def display(self, task: str) -> Output:
        return _terms(find_task(self.program, task))

    @verb(
        "set",
        "Replace a task's criteria. With none, those of its type hold again.",
        TASK,
        argument("criteria", nargs="*", metavar="CRITERION"),
    )
    def change(self, task: str, criteria: list[str]) -> Output:
        set_criteria(found := find_task(self.program, task), actor=self.actor, criteria=criteria)
        return _terms(found)

    @verb(
        "evidence",
        "Show a submission's evidence, or give some.",
        argument("number", metavar="SUBMISSION"),
        argument("--give", action="append", default=[], metavar="N=WORDS", help="evidence for criterion N"),
    )
    def evidence(self, number: str, give: list[str]) -> Output:
        submission, given = find_numbered(submissions(self.program), number), pairs(give, "--give")
        if self.membership:
            require_open_to(self.membership, submission)
        if not all(each.isdecimal() and len(each) < 5 for each in given):
            raise Unreadable(_("--give takes a criterion's number, an equals sign and the words."))
        if given:
            entries = [{"criterion": int(key), "words": words} for key, words in given.items()]
            give_evidence(submission, actor=self.actor, evidence=entries)
        data = CriteriaMetSerializer(submission).data
        rows = (
            [each["number"], each["criterion"], each["evidence"]["words"] if each["evidence"] else _("None")]
            for each in data["criteria"]
        )
        return Output(data, table(["", _("Criterion"), _("Evidence")], rows))

    @verb(
        "stuck",
        "Tell a task's lead that you are stuck.",
        TASK,
        *(argument(f"--{each}", required=True, metavar="TEXT") for each in PARTS),
    )
    def struggle(self, task: str, **said: str) -> Output:
        struggle = signal_struggle(find_task(self.program, task), actor=self.actor, **said)
        data = StruggleSerializer(struggle).data
        return Output(data, _("The lead has been asked in %(message)s.") % data)
