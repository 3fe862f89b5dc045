"""Changes to the plan, as commands take and print them."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from governance.actions.replanning import change_plan
from governance.planning.changes import Terms
from governance.planning.impact import GateEffect, PlanImpact, Replanning
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.programs.verbs import argument
from orprogram.programs.workstreams import Workstream
from orprogram.web.command import Output
from orprogram.work.models import PlanChange
from orprogram.work.plans import Comparison, Difference

REASON = argument("--reason", default="", help="needed, except in a dry run")
HOW = (
    argument("--dry-run", action="store_true", help="show the impact, and change nothing"),
    argument("--propose", action="store_true", help="ask for approval, and change nothing yet"),
    argument(
        "--fingerprint",
        dest="shown",
        default="",
        metavar="HEX",
        help="refuse if the impact is not that of this dry run",
    ),
)


def comparison_text(plan: Comparison) -> str:
    frame = [
        *(
            _("Added to the scope: %(names)s") % {"names": Workstream(each).label}
            for each in plan.scope_added
        ),
        *(
            _("Removed from the scope: %(names)s") % {"names": Workstream(each).label}
            for each in plan.scope_removed
        ),
        *(f"{each.gate}: {each.before} → {each.after} ({each.days:+d})" for each in plan.gates),
    ]
    return paragraphs(frame, _tasks(plan))


def _tasks(plan: Comparison) -> str:
    rows = (
        (
            each.after.number,
            each.change.label,
            each.after.gate,
            each.before and each.before.due,
            None if each.change == Difference.CANCELLED else each.after.due,
            each.after.title,
        )
        for each in plan.tasks
    )
    headers = [_("Task"), _("Change"), _("Gate"), _("Was due"), _("Due"), _("Title")]
    return table(headers, rows, _("No task differs."))


def _under(heading: object, items: list[Any], indent: str = "") -> list[str]:
    return [f"{indent}{heading}:", *(f"{indent}  {each}" for each in items)] if items else []


def _gate(effect: GateEffect) -> Iterator[str]:
    wording = _(
        "%(gate)s %(name)s: readiness %(readiness_before)g%% → %(readiness_after)g%%, "
        "recommendation %(recommendation_before)s → %(recommendation_after)s"
    )
    yield wording % vars(effect)
    for heading, items in effect.lists:
        yield from _under(heading, items, "  ")


def impact_text(impact: PlanImpact) -> str:
    stale = [
        f"{each.task or '-'} {each.title} ({each.document}): {' '.join(each.reasons)}"
        for each in impact.stale
    ]
    path = [" → ".join(impact.critical_path_after)] if impact.moves_the_critical_path else []
    return paragraphs(
        impact.change,
        _tasks(impact.plan),
        _under(_("Accepted work that it outdates"), stale) or _("It outdates no accepted work."),
        *map(_gate, impact.gates),
        *(_under(heading, [f"{t.number} {t.title}" for t in tasks]) for heading, tasks in impact.warnings),
        _under(_("New critical path"), path),
        impact.overruns,
        *(_under(heading, notes) for heading, notes in impact.notes_by_topic),
        _under(_("It frees what holds a gate"), impact.freed),
    )


def proposal_lines(proposal: PlanChange) -> list[str]:
    why = _("Reason: %(reason)s") % {"reason": proposal.reason}
    return [why, *impact_text(PlanImpact.model_validate(proposal.impact)).splitlines()]


def _outcome(result: Replanning) -> list[str]:
    if result.dry_run:
        return [
            _("Nothing was changed. Fingerprint: %(fingerprint)s")
            % {"fingerprint": result.impact.fingerprint},
            "" if result.may_make else _("It needs an approval: ask for one with --propose."),
        ]
    if result.proposal:
        return [_("%(proposal)s waits for approval as %(approval)s. Nothing has changed yet.") % vars(result)]
    return [_("Done. The new baseline is %(baseline)s.") % vars(result) if result.baseline else _("Done.")]


def replanned(command: ProgramCommand, terms: Terms, **how: Any) -> Output:
    result = change_plan(command.program, terms, actor=command.actor, **how)
    text = paragraphs(impact_text(result.impact), _outcome(result))
    return Output(result.model_dump(mode="json"), text, exit_status=int(bool(result.impact.refusals)))
