"""A prose draft as a YAML file, which a person mends in an editor."""

from pathlib import Path
from typing import Any

import yaml
from django.utils.translation import gettext as _

from agents.queries.run_contents import Draft
from orprogram.errors import Unreadable
from orprogram.formats.yaml_files import as_written, read_yaml
from orprogram.web.command import read_file, write_file

KEYS = ("run", "step", "sections", "failure_modes")


class _Text(str):
    """Written as a block, in which a reference's brackets and a colon need no quotes."""


class _Writer(yaml.SafeDumper):
    pass


_Writer.add_representer(
    _Text, lambda writer, text: writer.represent_scalar("tag:yaml.org,2002:str", text, "|")
)


def write_draft(path: Path, draft: Draft) -> None:
    # A space at the end of a line would rule the block style out.
    sections = {
        title: _Text("\n".join(map(str.rstrip, text.splitlines()))) for title, text in draft.sections.items()
    }
    values = (draft.run.number, draft.run.step, sections, draft.text.failure_modes)
    text = yaml.dump(
        dict(zip(KEYS, values, strict=True)), Dumper=_Writer, sort_keys=False, allow_unicode=True
    )
    write_file(path, text.encode())


def read_draft(path: Path, number: str) -> dict[str, Any]:
    """The arguments of `edit_draft` for the run of this number."""
    given, words = read_yaml(read_file(path), path.name), {"file": path.name, "run": number}
    given = given if isinstance(given, dict) else {}
    sections, modes, step = given.get("sections"), given.get("failure_modes") or [], given.get("step")
    if not (
        given.keys() <= set(KEYS)
        and isinstance(sections, dict)
        and isinstance(modes, list)
        and not any(isinstance(each, dict | list) for each in (*sections.values(), *modes))
    ):
        raise Unreadable(_("%(file)s is not a draft. Write one with: draft show %(run)s --out FILE") % words)
    if not isinstance(step, int | None):
        raise Unreadable(_("In %(file)s, step must be the whole number that draft show wrote.") % words)
    if given.get("run", number) != number:
        raise Unreadable(_("%(file)s is the draft of another run than %(run)s.") % words)
    texts = {title: "" if text is None else as_written(text) for title, text in sections.items()}
    return {"sections": texts, "failure_modes": list(map(as_written, modes)), "step": step}
