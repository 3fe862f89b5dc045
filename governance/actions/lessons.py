"""Capturing a lesson, and letting it out of its program."""

import secrets
from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from governance.models.lessons import CLOSE, TEXTS, Lesson, SharedLesson
from governance.queries.lessons import may_change, obstacles_to_reuse, type_choices
from orprogram import clock
from orprogram.errors import Forbidden, Refused
from orprogram.ledger.chain import digest
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import GATE_CODES, Workstream
from orprogram.programs.writing import (
    assign,
    lock,
    next_number,
    people_behind,
    record,
    refuse_if_changed,
    required,
    validate,
)
from orprogram.work.actions.approvals import request_approval, withdraw_approval
from orprogram.work.approval_kinds import MANAGEMENT

APPROVAL_KIND = "lesson"
MOST_TAGS, LONGEST_TAG = 10, 40


def _not_one_of(name: str, known: Iterable[str], field: str) -> Refused:
    words = {"name": name, "known": ", ".join(known)}
    return Refused(_("“%(name)s” is not one of: %(known)s.") % words, field=field)


def _among(given: Collection[str], known: Collection[str], field: str) -> list[str]:
    if unknown := [name for name in given if name not in known]:
        raise _not_one_of(unknown[0], known, field)
    return sorted(set(given))


def _tags(given: Iterable[str]) -> list[str]:
    typed = (" ".join(tag.split()) for each in given for tag in each.split(","))
    tags = list({tag.casefold(): tag for tag in typed if tag}.values())
    if len(tags) > MOST_TAGS or any(len(tag) > LONGEST_TAG for tag in tags):
        message = _("Give at most %(most)d tags, of at most %(longest)d characters each.")
        raise Refused(message % {"most": MOST_TAGS, "longest": LONGEST_TAG}, field="tags")
    return tags


def _occasion(program: Program, name: str) -> dict[str, Any]:
    gates = {gate.code: gate for gate in program.gates.all()}
    if name and name.upper() not in (*gates, CLOSE.upper()):
        raise _not_one_of(name, (*gates, CLOSE), "occasion")
    return {"gate": gates.get(name.upper()), "at_close": name.lower() == CLOSE}


def _cleaned(program: Program, given: dict[str, Any]) -> dict[str, Any]:
    """A browser sends a line break as two characters, which must not count as a change of wording."""
    values = given | {name: given[name].replace("\r\n", "\n").strip() for name in TEXTS if name in given}
    if "title" in values:
        values["title"] = " ".join(values["title"].split())
    if "workstream" in values:
        if (workstream := Workstream.named(values["workstream"])) is None:
            raise _not_one_of(values["workstream"], Workstream.values, "workstream")
        values["workstream"] = workstream.value
    if "for_gates" in values:
        values["for_gates"] = _among([each.upper() for each in values["for_gates"]], GATE_CODES, "for_gates")
    if "for_types" in values:
        values["for_types"] = _among(values["for_types"], dict(type_choices()), "for_types")
    if "tags" in values:
        values["tags"] = _tags(values["tags"])
    if "occasion" in values:
        values |= _occasion(program, values.pop("occasion"))
    return values


@transaction.atomic
def capture_lesson(program: Program, *, actor: Actor, **given: Any) -> Lesson:
    """`given` holds the fields of `Wording`, and the `occasion`: a gate's code, `close`, or nothing."""
    require(actor, Permission.DISCUSS, lock(program))
    lesson = Lesson(program=program, author=actor, captured_at=clock.now(), **_cleaned(program, given))
    lesson.number = next_number(program, "LL")
    validate(lesson).save()
    record(actor, "lesson.captured", lesson, occasion=lesson.occasion, **lesson.wording)
    return lesson


def require_right_to_change(actor: Actor, lesson: Lesson) -> None:
    if not may_change(actor, lesson):
        raise Forbidden(_("Only its author, the lead of its domain or the manager may change a lesson."))


def _take(lesson: Lesson, actor: Actor) -> None:
    require_right_to_change(actor, lock(lesson))
    if lesson.state == Lesson.State.WITHDRAWN:
        raise Refused(_("%(number)s has been withdrawn.") % {"number": lesson.number})


def _leave_reuse(lesson: Lesson, actor: Actor, reason: str) -> None:
    if lesson.approval:
        withdraw_approval(lesson.approval, actor=actor, reason=reason)
    if shared := SharedLesson.objects.filter(lesson=lesson).first():
        record(actor, "lesson.unshared", lesson, shared_as=shared.reference, reason=reason)
        shared.delete()
    lesson.state, lesson.approval = Lesson.State.CAPTURED, None


@transaction.atomic
def edit_lesson(lesson: Lesson, *, actor: Actor, seen: int | None = None, **given: Any) -> Lesson:
    _take(lesson, actor)
    refuse_if_changed(lesson, seen)
    if changes := assign(lesson, _cleaned(lesson.program, given)):
        validate(lesson)
        if not changes.keys().isdisjoint(lesson.wording):
            _leave_reuse(lesson, actor, _("Its wording was changed."))
        lesson.save()
        record(actor, "lesson.edited", lesson, changes=changes)
    return lesson


@transaction.atomic
def withdraw_lesson(lesson: Lesson, *, actor: Actor, reason: str) -> Lesson:
    _take(lesson, actor)
    lesson.withdrawn_for = required(reason, "reason", _("Say why the lesson is withdrawn."))
    _leave_reuse(lesson, actor, _("The lesson was withdrawn."))
    lesson.state = Lesson.State.WITHDRAWN
    lesson.save()
    record(actor, "lesson.withdrawn", lesson, reason=lesson.withdrawn_for)
    return lesson


def wording_hash(lesson: Lesson) -> str:
    return digest(lesson.wording)


def require_anonymous(lesson: Lesson) -> None:
    if problems := list(obstacles_to_reuse(lesson)):
        message = _("Reword %(number)s first: people outside this program would read it.")
        raise Refused(message % {"number": lesson.number}, problems=problems)


@transaction.atomic
def ask_for_reuse(lesson: Lesson, *, actor: Actor) -> Lesson:
    _take(lesson, actor)
    if lesson.state != Lesson.State.CAPTURED:
        words = {"number": lesson.number, "state": lesson.get_state_display().lower()}
        raise Refused(_("%(number)s is already %(state)s.") % words)
    require_anonymous(lesson)
    lesson.state = Lesson.State.IN_APPROVAL
    lesson.approval = request_approval(
        lesson.program,
        actor=actor,
        kind=APPROVAL_KIND,
        subject=lesson.number,
        subject_hash=wording_hash(lesson),
        title=_("Reuse of a lesson: %(title)s") % {"title": lesson.title},
        summary=_(
            "This text will be seen outside this program, by every member of every other program here. It "
            "also goes to the models that draft for them, which may be an outside service even if this "
            "program allows none. What has been read or sent cannot be called back."
        ),
        seats=[MANAGEMENT],
        authors=people_behind(lesson, "lesson.captured", "lesson.edited"),
    )
    lesson.save()
    record(actor, "lesson.proposed", lesson, approval=lesson.approval.number)
    return lesson


@transaction.atomic
def stop_reuse(lesson: Lesson, *, actor: Actor) -> Lesson:
    """Out of the library or the approval queue. It stays in the register."""
    _take(lesson, actor)
    if lesson.state == Lesson.State.CAPTURED:
        raise Refused(_("%(number)s is not in reuse, nor waiting to be.") % {"number": lesson.number})
    _leave_reuse(lesson, actor, _("It is to stay within the program."))
    lesson.save()
    record(actor, "lesson.kept", lesson)
    return lesson


def share(lesson: Lesson, *, actor: Actor) -> None:
    """Within the approval's last signature."""
    shared = SharedLesson.objects.create(
        lesson=lesson,
        reference=f"RL-{secrets.token_hex(4).upper()}",
        simulated=lesson.program.simulated,
        **lesson.wording,
    )
    lesson.state = Lesson.State.REUSABLE
    lesson.save()
    record(actor, "lesson.shared", lesson, shared_as=shared.reference)


def return_lesson(lesson: Lesson, *, actor: Actor) -> None:
    """Within the approval's rejection."""
    lesson.state = Lesson.State.CAPTURED
    lesson.save()
    record(actor, "lesson.returned", lesson)
