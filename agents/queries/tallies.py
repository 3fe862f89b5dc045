"""What was recorded of every specialist's work since a moment, in a fixed number of queries."""

from collections import defaultdict
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from agents.canaries.scores import Score
from agents.deliverables.prose import FM_RULE
from agents.models import Acceptance, Attempt, Pause, Run, Submission
from agents.models.reviews import DraftReturn, PeerReview, Rescoping
from agents.queries.specialists import attempts
from agents.track_records.figures import Intervention, Stage, Tally, waits_for
from orprogram.ledger.models import AuditEvent
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Approval

Tallies = defaultdict[str, Tally]

NOT_ITS_OWN = ("stops", "outage", "error", "moving", "unanswered")
_ON_A_RUN = {
    "run.answered": Intervention.ANSWERED,
    "run.retried": Intervention.RETRIED,
    "run.edited": Intervention.EDITED,
    "run.taken_over": Intervention.TAKEN_OVER,
}
_CAUGHT_AS = {
    Attempt.Purpose.PLAN: Stage.PLAN,
    Attempt.Purpose.DRAFT: Stage.OWN_CHECKS,
    Attempt.Purpose.CANARY: Stage.CANARY,
}


def drafts_of(program: Program) -> QuerySet[Submission]:
    """The specialists' own, edited or not. An outside agent's are no specialist's."""
    agents = Q(author__kind__in=(Actor.Kind.SPECIALIST, Actor.Kind.SYSTEM))
    return program.submissions.filter(agents, producer=Submission.Producer.MODEL)


def _drafter(handle: str) -> str:
    return str(Workstream.named(handle.partition(" ")[0]))


def _count_attempts(tallies: Tallies, program: Program, since: datetime) -> None:
    made = attempts(program).filter(started_at__gte=since)
    columns = ("workstream", "purpose", "outcome", "stage", "started_at", "tokens", "cost")
    for workstream, purpose, outcome, stage, at, tokens, cost in made.values_list(*columns):
        tally, failed = tallies[workstream], outcome in Attempt.FAILED
        tally.requests += 1
        tally.tokens[program.day_of(at)] += tokens
        if cost is not None:
            tally.costs.append(cost)
        if failed and purpose in _CAUGHT_AS:
            tally.caught[_CAUGHT_AS[purpose]] += 1
        if purpose == Attempt.Purpose.DRAFT and (failed or outcome == Attempt.Outcome.PASSED):
            tally.drafts += 1
            if stage and stage > 1:
                tally.retries_passed.append(not failed)
    rejected = made.filter(purpose=Attempt.Purpose.DRAFT, outcome__in=Attempt.FAILED)
    for workstream, findings in rejected.values_list("workstream", "findings"):
        defects = {each["rule"] for each in findings if each["kind"] == "defect"}
        tallies[workstream].fm_rejections += FM_RULE in defects
    for workstream, score in program.canaries.filter(at__gte=since).values_list("workstream", "score"):
        tallies[workstream].canaries_matched.append(score == Score.FULL_MATCH)


def _count_runs(tallies: Tallies, program: Program, since: datetime) -> None:
    begun = defaultdict(list)
    columns = ("workstream", "task", "started_at", "state", "escalation__impasse")
    for workstream, task, at, state, impasse in program.runs.values_list(*columns):
        begun[workstream, task].append(at)
        escalated = impasse is not None and impasse not in NOT_ITS_OWN
        if at >= since and (escalated or state == Run.State.SUBMITTED):
            tallies[workstream].runs_escalated.append(escalated)
    accepted = defaultdict(list)
    acceptances = Acceptance.objects.filter(submission__in=drafts_of(program))
    for author, task, at in acceptances.values_list("submission__author__handle", "submission__task", "at"):
        accepted[_drafter(author), task].append(at)
    for key, moments in accepted.items():
        tallies[key[0]].waits += [wait for at, wait in waits_for(moments, begun[key]).items() if at >= since]


def _count_returns(tallies: Tallies, program: Program, since: datetime) -> None:
    drafts = drafts_of(program)
    unaccepted = drafts.filter(submitted_at__gte=since, acceptance=None)
    for author, findings in unaccepted.values_list("author__handle", "findings").iterator(chunk_size=20):
        if any(each["kind"] == "defect" for each in findings):
            tallies[_drafter(author)].caught[Stage.GATEWAY] += 1
    reviews = PeerReview.objects.filter(submission=OuterRef("submission"), state=PeerReview.State.RETURNED)
    returns = DraftReturn.objects.filter(submission__in=drafts, at__gte=since).annotate(peer=Exists(reviews))
    columns = ("submission__author__handle", "submission__acceptance__at", "peer", "by__user", "lowers_trust")
    for author, accepted, peer, person, own_fault in returns.values_list(*columns):
        tally = tallies[_drafter(author)]
        if own_fault:
            tally.caught[
                Stage.AFTER_ACCEPTANCE if accepted else Stage.PEER_REVIEW if peer else Stage.PERSON
            ] += 1
        if person:
            tally.interventions[Intervention.RETURNED] += 1
    plans = program.run_plans.filter(approval__state=Approval.State.REJECTED, approval__closed_at__gte=since)
    for workstream in plans.values_list("run__workstream", flat=True):
        tallies[workstream].caught[Stage.PLAN] += 1
        tallies[workstream].interventions[Intervention.PLAN_RETURNED] += 1


def _count_interventions(tallies: Tallies, program: Program, since: datetime) -> None:
    people = Q(actor__startswith="@") | Q(actor=Actor.OPERATOR)
    events = AuditEvent.objects.filter(
        people, chain_id=program.chain_id, subject_kind="run", action__in=_ON_A_RUN, at__gte=since
    )
    whose = Subquery(program.runs.filter(number=OuterRef("subject")).values("workstream")[:1])
    for workstream, action in events.annotate(whose=whose).values_list("whose", "action"):
        tallies[workstream].interventions[_ON_A_RUN[action]] += 1
    rescoped = Rescoping.objects.filter(task__program=program, closed_at__gte=since)
    rescoped = rescoped.exclude(closed_by__handle=Workstream.GOVERNANCE.agent)
    for author in rescoped.values_list("cause_return__submission__author__handle", flat=True):
        tallies[_drafter(author)].interventions[Intervention.RESCOPED] += 1
    pauses = program.pauses.filter(kind__in=Pause.BY_PEOPLE, started_at__gte=since)
    for workstream, of_task in pauses.values_list("workstream", "task__workstream"):
        tallies[workstream or of_task or ""].interventions[Intervention.PAUSED] += 1


def tallies_since(program: Program, since: datetime) -> Tallies:
    tallies: Tallies = defaultdict(Tally)
    for count in (_count_attempts, _count_runs, _count_returns, _count_interventions):
        count(tallies, program, since)
    return tallies
