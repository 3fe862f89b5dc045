from tests.standin.author import data

REASON = "It says nothing about the night shift."


def recognises(call):
    return "<task_under_review>" in call.prompt


def _passages(call, criterion):
    if rows := data(call.prompt, "rows_under_review"):
        texts = [(int(number), " ".join(cells.values())) for number, cells in rows.items()]
    else:
        sections = data(call.prompt, "text_under_review")
        named = [text for heading, text in sections.items() if criterion.startswith(f"{heading}:")]
        texts = [(0, text) for text in named or sections.values()]
    for row, text in texts:
        words = text.split()
        yield from ((row, " ".join(words[n : n + 7])) for n in range(max(len(words) - 6, 1)))


def sound(call):
    verdicts = []
    for number, criterion in enumerate(data(call.prompt, "criteria").values(), 1):
        passages = list(_passages(call, criterion))
        row, quotation = passages[(number - 1) % len(passages)]
        verdicts.append({"criterion": number, "quotation": quotation, "row": row, "reason": "", "met": True})
    return {"verdicts": verdicts}


def returning(reason=REASON):
    def answer(call):
        first, *others = sound(call)["verdicts"]
        return {"verdicts": [first | {"met": False, "reason": reason}, *others]}

    return answer
