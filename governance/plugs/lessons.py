from agents.queries import lessons as briefs
from governance.lessons.plugs import LessonApproval, LessonSource, for_a_brief
from orprogram.search import index
from orprogram.work import approval_kinds


def plug_in() -> None:
    approval_kinds.register(LessonApproval())
    index.register(LessonSource())
    briefs.register(for_a_brief)
