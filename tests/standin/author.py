"""Writes a sound answer to any drafting prompt, from the prompt alone. Test equipment, never a model."""

import json
import re
from copy import deepcopy

from tests.standin import examinee


def data(text, tag, default=None):
    found = re.search(rf"<{tag}>(.*?)</{tag}>", text, re.DOTALL)
    return json.loads(found[1]) if found else default


def headings(prompt):
    """Each heading that is asked for, with what the prompt says of it."""
    asked = prompt.partition("under exactly these headings:\n")[2].partition("\n\n")[0]
    return dict(line.removeprefix("- ").split(": ", 1) for line in asked.splitlines())


def _text(prompt, heading, guidance, number):
    if "quotes a regulation" in guidance:
        law = data(prompt, "regulations")[0]
        passage = " ".join(max(law["text"].splitlines(), key=len).split()[:8])
        return f"As to {heading.lower()}, the regulation says [[quote:{law['source']}|{passage}]]."
    facts = list(data(prompt, "facts"))
    basis = f" It works from {facts[number % len(facts)]}." if facts else ""
    assumed = data(prompt, "your_approved_plan", {"assumptions": []})["assumptions"]
    review = "".join(f" It is reviewed every {each}." for each in assumed if not number)
    return f"The lead settles {heading.lower()} with the project team.{basis}{review}"


def _prose(prompt, modes):
    sections = [
        {"heading": heading, "text": _text(prompt, heading, guidance, number)}
        for number, (heading, guidance) in enumerate(headings(prompt).items())
    ]
    text = " ".join(each["text"] for each in sections)
    assumed = text.count("[[assume:")
    audit = {"sections": len(sections), "sourced figures": text.count("[[") - assumed, "assumptions": assumed}
    return {"sections": sections, "failure_modes": modes[:2]}, audit


def _failures(tag, modes):
    return [
        {"equipment_tag": tag, "component": component, "failure_mode": mode, "effect": "The unit stops."}
        | {"severity": severity, "occurrence": 4, "detection": 3}
        for component, mode, severity in zip(("Bearing", "Seal"), modes, (9, 5), strict=False)
    ]


def _spares(tag, failures):
    mode = failures[0]["failure_mode"]
    return [
        {"equipment_tag": tag, "description": "Bearing set", "failure_mode": mode, "critical": True}
        | {"quantity": 1, "lead_time_days": 30, "justification": "The unit has no standby."}
    ]


def _risks(theme):
    return [
        {"theme": theme, "hazard": f"{kind} hazard: {theme}", "likelihood": 2, "consequence": consequence}
        | {"controls": "Guards, training and inspection", "owner": "Plant superintendent"}
        for kind, consequence in (("Major", 4), ("Minor", 2))
    ]


def _rows(prompt, modes):
    subjects = data(prompt, "subjects")
    if "Draft the FMECA" in prompt:
        rating, rows = "severity", [row for tag in subjects for row in _failures(tag, modes)]
    elif "Draft the initial spares list" in prompt:
        rating, rows = "quantity", [row for each in subjects.items() for row in _spares(*each)]
    else:
        rating, rows = "likelihood", [row for theme in subjects for row in _risks(theme)]
    return {"rows": rows}, {"rows": len(rows), f"sum of {rating}": sum(row[rating] for row in rows)}


def _reworded(work, prompt):
    """A sound author that is sent back never gives the very same answer."""
    if "<findings>" in prompt:
        first = (work.get("sections") or work["rows"])[0]
        name = next(each for each in ("text", "effect", "justification", "controls") if each in first)
        first[name] += " That was looked at again."


def evidence(prompt, work):
    """For each criterion that is due, the first words under its heading, or those of the first row."""
    said = {each["heading"]: each["text"] for each in work.get("sections", ())}
    for row in reversed(work.get("rows", ())):
        cells = (row.get(name, "") for name in ("effect", "justification", "hazard"))
        said[row.get("equipment_tag", row.get("theme"))] = "".join(cells)
    criteria, found = data(prompt, "done_when"), []
    for number in data(prompt, "evidence_due_now", []):
        tied = [place for place in said if criteria[str(number)].startswith(f"{place}:")]
        if places := [each for each in tied or said if len(said[each].split()) > 2]:
            words = " ".join(re.findall(r"\S*\[\[.*?\]\]\S*|\S+", said[places[0]])[:8])
            found.append({"criterion": number, "place": places[0], "words": words})
    return found


def draft(system, prompt):
    modes = data("\n".join(system), "failure_modes", [])
    work, audit = (_rows if "<subjects>" in prompt else _prose)(prompt, modes)
    _reworded(work, prompt)
    work["evidence"] = evidence(prompt, work)
    stated = [{"name": name, "value": value} for name, value in audit.items()]
    return work | {"self_audit": stated if "Under `self_audit`" in prompt else [], "missing_records": []}


def sound(call):
    """For `standin.author`."""
    if examinee.is_examination(call.prompt):
        return examinee.answer(call.prompt)
    return draft(call.system, call.prompt)


def changed(change):
    """An action for `standin.script`: the sound answer, after `change` has edited it in place."""

    def action(call):
        answer = sound(call)
        pointers = deepcopy(answer.get("evidence"))
        change(answer)
        if pointers and answer["evidence"] == pointers:
            answer["evidence"] = evidence(call.prompt, answer)
        return answer

    return action


def saying(text):
    """The sound prose, with this added to its first section."""

    def add(answer):
        answer["sections"][0]["text"] += f" {text}"

    return changed(add)
