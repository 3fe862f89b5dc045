from tests.governance.lessons.support import shared


def furnish(team, payroll):
    lessons = [shared(team, occasion="G3", title=f"Relief {number}") for number in range(3)]
    return {"lessons": [lessons[0].number], "lesson-library": [lessons[0].shared.reference]}
