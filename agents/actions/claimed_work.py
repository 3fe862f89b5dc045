"""Handing in work on a claim. It goes through the same actions as a person's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions.claims import close_claim, count_failure
from agents.actions.deliverables import write_deliverable
from agents.actions.done_when import give_evidence
from agents.actions.registers import RegisterFile, find_register, hand_in
from agents.drafting.evidence import EVIDENCE
from agents.models import Standing, Submission
from agents.models.hub import Claim
from agents.queries.claiming import claim_to_hand_in
from agents.queries.clashes import OnClash
from agents.queries.done_when import criteria_of
from agents.registers.findings import Finding
from agents.registers.reading import Reading
from documents.uploads import Upload
from orprogram.errors import Problem, Refused
from orprogram.programs.models import Actor
from orprogram.programs.writing import lock
from orprogram.work.actions.inbox import notify
from orprogram.work.models import Task

Evidence = Sequence[Mapping[str, Any]]


def _keep_evidence(claim: Claim, submission: Submission, evidence: Evidence) -> None:
    """A refusal undoes the submission, and costs no try. An assistant, like its person, may give none."""
    given = {each["criterion"] for each in evidence}
    lacking = [
        Problem(f"criterion{number}", criterion)
        for number, criterion in enumerate(criteria_of(claim.task), 1)
        if number not in given
    ]
    if lacking and claim.holder.kind == Actor.Kind.OUTSIDE_AGENT:
        message = _("It has no defect, but nothing was handed in. Give evidence for each of these.")
        raise Refused(message, problems=lacking)
    if evidence:
        give_evidence(submission, actor=claim.holder, evidence=evidence)


def _take_note(claim: Claim, submission: Submission, evidence: Evidence) -> None:
    claim.submission = submission
    claim.save(update_fields=["submission"])
    words = {"number": submission.number}
    if submission.verdict == "rejected":
        count_failure(claim, _("The gateway rejected %(number)s.") % words)
    else:
        _keep_evidence(claim, submission, evidence)
        claim.awaits_verdict = claim.holder.kind == Actor.Kind.OUTSIDE_AGENT
        reason = _("It was handed in as %(number)s.") % words
        close_claim(claim, Claim.State.HANDED_IN, reason, actor=claim.holder)


@transaction.atomic
def hand_in_claimed_prose(
    task: Task,
    *,
    actor: Actor,
    sections: Mapping[str, str],
    facts: Mapping[str, object] | None = None,
    failure_modes: Sequence[tuple[str, str]] = (),
    documents: Sequence[str] = (),
    evidence: Evidence = (),
) -> Submission:
    claim = claim_to_hand_in(lock(task), actor)
    submission = write_deliverable(
        task, actor=actor, sections=sections, facts=facts, failure_modes=failure_modes, documents=documents
    )
    submission.standing.refresh_from_db()
    _take_note(claim, submission, evidence)
    return submission


def hand_in_claimed_rows(
    task: Task, *, actor: Actor, reading: Reading, upload: Upload, evidence: Evidence = ()
) -> Submission:
    claim = claim_to_hand_in(task, actor)
    handed = replace(RegisterFile.store(reading, upload, OnClash.REJECT), made_from=claim.made_from)

    register = find_register(task.program, task.type)
    alarms, known, is_news = register.alarms.filter(cleared_at=None), 0, False

    def still_held() -> None:
        nonlocal claim, known
        claim, known = claim_to_hand_in(lock(task), actor), alarms.count()

    def on_receipt(received: Submission) -> None:
        nonlocal is_news
        is_news = alarms.count() > known
        _take_note(claim, received, evidence)

    try:
        submission = hand_in(register, handed, actor, guard=still_held, on_receipt=on_receipt)
    except Refused:
        if is_news:
            # The refusal undid its alarms. They are raised from a rejected copy, which costs no try.
            why = _("Its evidence was missing or false. It is kept for the alarms that it raises.")
            lacking = Finding(EVIDENCE, "defect", None, "", message=why)
            hand_in(register, handed, actor, warnings=[lacking])
        raise
    if submission.standing.state == Standing.State.NEEDS_EVIDENCE:
        notify(
            task.program,
            f"{claim.cause}:evidence",
            to=task.addresses,
            subject=_("Rows from %(who)s need evidence: %(task)s") % {"who": actor, "task": task},
            body=_(
                "They would clear rows that hold a gate, and only a person can give the evidence for that."
            ),
            task=task,
            link=submission.get_absolute_url(),
            requires_action=True,
        )
    return submission
