"""What a task's owner is given: exactly its inputs, so that nothing has to be assumed."""

from collections.abc import Sequence
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from agents.deliverables.types import deliverable_type
from agents.queries.drafting import is_for_a_model
from agents.queries.production import facts_of, form_of, registers_of
from agents.queries.snapshot import Snapshot
from agents.queries.submissions import results_of
from orprogram.facts.values import spec_for
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Task


def input_package(task: Task, upstream: Sequence[Task], snapshot: Snapshot) -> dict[str, Any]:
    results = results_of(snapshot.program, upstream)
    return {
        "dependencies": [
            {
                "task_id": each.number,
                "title": each.title,
                "source_agent": each.agent,
                "validation_status": "passed"
                if each.result
                else "done_before"
                if each.done_before
                else "none",
                "submission": each.result or None,
                "document": results[each.number].acceptance.revision.number if each.result else None,
            }
            for each in upstream
        ],
        "facts": [
            {"field": key, "value": snapshot.facts[key].shown, "version": snapshot.facts[key].version}
            for key in facts_of(task)
            if key in snapshot.facts
        ],
        "registers": list(registers_of(task)),
    }


def _how_to_produce(task: Task) -> str:
    if is_for_a_model(task) and form_of(task) == "prose":
        return _("The specialist drafts it with %(model)s, and another reviews it. You can take it over.") % {
            "model": task.program.policy.model_name
        }
    match form_of(task):
        case "register":
            link = reverse("register-template", args=[task.program.code, task.type])
            return _("Fill in the blank workbook and upload it: %(link)s") % {"link": link}
        case "compiled":
            return _("It is compiled from the accepted registers. You are asked for what they do not hold.")
        case "synthesis":
            return _("The orchestrator joins the contributions, and sends the result for approval.")
        case "package":
            return _("It is built from the evidence. Ask for the decision on the gate's page.")
    headings = "; ".join(heading.title for heading in deliverable_type(task.type).outline)
    return _("Write it on the task's page, or upload a PDF or DOCX file. Outline: %(headings)s.") % {
        "headings": headings
    }


def assignment_text(task: Task, package: dict[str, Any]) -> str:
    kind, none = deliverable_type(task.type), _("None.")
    # A task may be reassigned to someone who must not see salaries, so no message quotes one.
    withheld = _("(see the facts page)")
    facts = [
        f"{each['field']} = {withheld if spec_for(each['field']).confidential else each['value']}"
        for each in package["facts"]
    ]
    inputs = [f"{each['document']} {each['title']}" for each in package["dependencies"] if each["document"]]
    dependencies = [
        f"{each['task_id']} {each['title']} ({each['source_agent']})" for each in package["dependencies"]
    ]
    number = f"{task.program.code}-{Workstream(task.workstream).area}-{kind.document_code}-SEQ-REV"
    summary = {
        _("TASK"): str(task),
        _("DESCRIPTION"): task.description or none,
        _("DELIVERABLE"): kind.title,
        _("DUE DATE"): task.due_date.isoformat(),
        _("GATE"): str(task.gate or none),
    }
    parts = {
        _("CONTEXT"): facts,
        _("INPUTS AVAILABLE"): inputs,
        _("DEPENDENCIES"): dependencies,
        _("DOCUMENT TEMPLATES"): [_how_to_produce(task)],
        _("NAMING CONVENTION"): [_("%(number)s, given on acceptance.") % {"number": number}],
    }
    return "\n\n".join(
        [
            "\n".join(f"{label}: {text}" for label, text in summary.items()),
            *("\n".join([f"{label}:", *(lines or [none])]) for label, lines in parts.items()),
            _("Confirm receipt by recording the day that you expect to finish. Reply with any question."),
        ]
    )
