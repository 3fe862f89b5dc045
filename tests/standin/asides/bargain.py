"""A turn in a negotiation. A sound specialist proposes what the record says, and accepts any offer."""

import json
import re


def given(call, name):
    found = re.search(rf"<{name}>(.*?)</{name}>", call.prompt, re.DOTALL)
    return json.loads(found[1]) if found else None


def recognises(call):
    return "<negotiation>" in call.prompt


def turn(move, **fields):
    return {
        "reason": "",
        "move": move,
        "terms": "",
        "duration_days": 0,
        "owner": "",
        "terms_hash": "",
    } | fields


def offer(call, terms="Each side does its own part."):
    negotiation, record = given(call, "negotiation"), given(call, "records")[1]
    return turn(
        "counter" if negotiation["table"] else "propose",
        terms=terms,
        reason=f"The record says [[quote:{record['source']}|{' '.join(record['text'].split()[:4])}]].",
        duration_days=8 if negotiation["about"] == "duration" else 0,
        owner=negotiation["you"] if negotiation["about"] == "owner" else "",
    )


def sound(call):
    table = given(call, "negotiation")["table"]
    return turn("accept", terms_hash=table["terms_hash"]) if table else offer(call)
