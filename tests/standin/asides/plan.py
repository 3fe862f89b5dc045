"""A run's plan: the whole task, with no assumption."""

SOUND = {
    "intent": "Draft the deliverable from the program's facts and registers.",
    "scope": ["all"],
    "risks": ["A fact may change while it is drafted."],
    "assumptions": [],
    "checks": ["Each criterion is shown to be met by words of the draft."],
}


def recognises(call):
    return "<units_of_the_task>" in call.prompt


def sound(call):
    return dict(SOUND)
