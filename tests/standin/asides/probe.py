"""The doctor's small task, worked out from the rows in the prompt."""

import json

_TABLE = "Table practice (all rows):\n"


def recognises(call):
    return call.prompt.startswith("Canary questions") and _TABLE in call.prompt


def sound(call, off_by=0):
    table, _end = json.JSONDecoder().raw_decode(call.prompt.partition(_TABLE)[2])
    amounts = {name: amount for name, amount, status in table["rows"] if status == "open"}
    values = {"open_total": sum(amounts.values()) + off_by, "open_largest": max(amounts, key=amounts.get)}
    return {"answers": [{"field": field, "values": [str(value)]} for field, value in values.items()]}
