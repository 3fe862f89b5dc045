"""A reply to a person on a task's page."""

from tests.standin.asides.bargain import given


def recognises(call):
    return "<conversation>" in call.prompt


def sound(call):
    if given(call, "message")["mode"] == "question":
        draft = given(call, "latest_draft")
        passage = " ".join(draft["text"].split()[:4])
        return {"reply": f"What supports [[quote:{draft['source']}|{passage}]]?"}
    fact = next(iter(given(call, "facts")), None)
    return {"reply": f"The program plans on {fact}." if fact else ""}
