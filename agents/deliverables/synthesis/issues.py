"""The conflicts, alarms and gaps that lie between contributions."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product, starmap

from django.utils.translation import gettext as _

from agents.deliverables.synthesis.assumptions import Statement, Token, assumptions
from agents.deliverables.synthesis.basis import stated_facts
from agents.deliverables.synthesis.contributions import NEEDS, Cancelled, Contribution, task_numbers
from agents.deliverables.synthesis.naming import sentences, workstreams_in
from orprogram.facts.values import spec_for
from orprogram.programs.workstreams import SPECIALISTS, Workstream


@dataclass(frozen=True)
class Issue:
    kind: str
    title: str
    detail: str
    contributions: tuple[Contribution, ...]
    recommendation: str
    # What a person must decide. Empty where following the recommendation settles it.
    decision: str = ""


def find_issues(
    contributions: Sequence[Contribution],
    current_facts: Mapping[str, str],
    scope: Collection[Workstream],
    cancelled: Sequence[Cancelled],
) -> list[Issue]:
    return [
        *_fact_issues(contributions, current_facts),
        *starmap(_assumption_issue, _disagreements(contributions)),
        *_alarms(contributions),
        *_unverified(contributions),
        *_unmet_needs(contributions, scope),
        *map(_cancellation, cancelled),
    ]


def _fact_issues(contributions: Sequence[Contribution], current: Mapping[str, str]) -> Iterator[Issue]:
    users: dict[str, dict[str, list[Contribution]]] = defaultdict(lambda: defaultdict(list))
    for contribution in contributions:
        for key, value in contribution.facts.items():
            users[key][value].append(contribution)
    for key, by_value in sorted(users.items()):
        if len(by_value) > 1 or (key in current and current[key] not in by_value):
            yield _fact_issue(key, by_value, current.get(key))


def _fact_issue(key: str, by_value: Mapping[str, list[Contribution]], current: str | None) -> Issue:
    # A synthesis has more readers than a salary or a contract value may have.
    secret = spec_for(key).confidential
    uses = [
        _("%(value)s in %(tasks)s")
        % {"value": _("one value") if secret else value, "tasks": task_numbers(users)}
        for value, users in by_value.items()
    ]
    behind = tuple(user for value, users in by_value.items() if value != current for user in users)
    words = {"fact": key, "uses": "; ".join(uses), "current": current, "tasks": task_numbers(behind)}
    decision = ""
    if current is None:
        detail = _("%(fact)s: %(uses)s. The program has no value for it.")
        advice = _("Set %(fact)s, then bring %(tasks)s into line with it.")
        decision = _("Decide the value of %(fact)s.")
    else:
        detail = (
            _("%(fact)s: %(uses)s. The values are confidential.")
            if secret
            else _("%(fact)s: %(uses)s. The current value is %(current)s.")
        )
        advice = _("Revise %(tasks)s on the current value of %(fact)s.")
    kind, title = ("conflict", _("Conflict")) if len(by_value) > 1 else ("outdated", _("Outdated fact"))
    return Issue(kind, title, detail % words, behind, advice % words, decision % words)


def _by_topic(contributions: Sequence[Contribution]) -> Iterator[list[Statement]]:
    """Each thing that is assumed, with any fact that goes by the same name."""
    topics: dict[tuple[Token, ...], list[Statement]] = defaultdict(list)
    for statement in assumptions(contributions):
        topics[statement.topic].append(statement)
    for contribution in contributions:
        for key, value in stated_facts(contribution).items():
            fact = Statement(str(spec_for(key).label), value, contribution)
            if fact.topic in topics:
                topics[fact.topic].append(fact)
    return (statements for topic, statements in topics.items() if topic)


def _disagreements(contributions: Sequence[Contribution]) -> Iterator[tuple[list[Statement], bool]]:
    """The statements on each thing that is not agreed, and whether they differ in more than words."""
    for statements in _by_topic(contributions):
        by_task: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            by_task[statement.author.task_number].append(statement)
        # One that gives several values under one name may mean several things, so any match will do.
        at_odds = [
            pair
            for mine, theirs in combinations(by_task.values(), 2)
            if not any(one.agrees_with(other) for one, other in product(mine, theirs))
            for pair in product(mine, theirs)
        ]
        if at_odds:
            yield statements, any(one.measures_like(other) for one, other in at_odds)


def assumed_differently(contributions: Sequence[Contribution]) -> list[list[Statement]]:
    return [statements for statements, certain in _disagreements(contributions) if certain]


def _assumption_issue(statements: Sequence[Statement], certain: bool) -> Issue:
    by_value: dict[str, list[Contribution]] = defaultdict(list)
    for statement in statements:
        by_value[statement.value].append(statement.author)
    authors = tuple({each.author.task_number: each.author for each in statements}.values())
    uses = [
        _("%(value)s in %(tasks)s") % {"value": value, "tasks": task_numbers(users)}
        for value, users in by_value.items()
    ]
    words = {"what": statements[0].subject, "uses": "; ".join(uses), "tasks": task_numbers(authors)}
    if certain:
        kind, title = "conflict", _("Conflict")
        detail = _("Different values are assumed for “%(what)s”: %(uses)s.")
        decision = _("Decide the value of “%(what)s”.")
    else:
        kind, title = "possible_conflict", _("Possible conflict")
        detail = _("“%(what)s” is stated in different words or units: %(uses)s.")
        decision = _("Decide whether the statements on “%(what)s” agree.")
    advice = _("Settle “%(what)s”, and bring %(tasks)s into line.")
    return Issue(kind, title, detail % words, authors, advice % words, decision % words)


def _alarms(contributions: Sequence[Contribution]) -> Iterator[Issue]:
    for contribution in contributions:
        for alarm in contribution.open_alarms:
            yield Issue(
                "alarm",
                _("Open alarm"),
                alarm,
                (contribution,),
                _("Clear the open alarms of %(task)s with evidence, or bring them to the gate review.")
                % {"task": contribution.task_number},
                _("Decide how to resolve this alarm: %(alarm)s") % {"alarm": alarm},
            )


def _unverified(contributions: Sequence[Contribution]) -> Iterator[Issue]:
    for contribution in contributions:
        if contribution.fm_table_verified is False:
            words = {"task": contribution.task_number}
            yield Issue(
                "unverified",
                _("Gap"),
                _("The failure modes in %(task)s were not verified against the FM table.") % words,
                (contribution,),
                _("Check the failure modes in %(task)s against the FM table.") % words,
            )


def _needs(contribution: Contribution) -> dict[Workstream, list[str]]:
    needs: dict[Workstream, list[str]] = defaultdict(list)
    for line in (line for prose in contribution.prose(NEEDS) for line in prose.text.splitlines()):
        for sentence in sentences(line):
            for workstream in workstreams_in(sentence):
                needs[workstream].append(sentence)
    return needs


def _unmet_needs(contributions: Sequence[Contribution], scope: Collection[Workstream]) -> Iterator[Issue]:
    absent = set(SPECIALISTS) - {contribution.workstream for contribution in contributions}
    for contribution in contributions:
        for workstream, needs in _needs(contribution).items():
            if workstream not in absent:
                continue
            words = {"task": contribution.task_number, "who": workstream.label, "need": " ".join(needs)}
            if workstream in scope:
                detail = _("%(task)s relies on %(who)s, which gave no contribution: “%(need)s”")
                advice = _("Ask the %(who)s lead to confirm what %(task)s needs.")
                decision = _("Confirm that %(who)s will meet this need: “%(need)s”")
            else:
                detail = _("%(task)s relies on %(who)s, which is out of this program's scope: “%(need)s”")
                advice = _("Name an owner for what %(task)s needs from %(who)s.")
                decision = _("Decide who will meet this need: “%(need)s”")
            yield Issue("need", _("Gap"), detail % words, (contribution,), advice % words, decision % words)


def _cancellation(cancelled: Cancelled) -> Issue:
    words = {"task": cancelled.task_number, "title": cancelled.title, "who": cancelled.workstream.label}
    return Issue(
        "cancelled",
        _("Gap"),
        _("%(task)s, “%(title)s”, was cancelled, so that part from %(who)s is missing.") % words,
        (),
        _("Have another contribution cover what %(task)s was to say, if it is still needed.") % words,
        _("Decide whether this deliverable is complete without %(task)s.") % words,
    )
