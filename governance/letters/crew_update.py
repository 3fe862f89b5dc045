"""The update for the crews: short, in plain words, and about what they will meet on shift."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from communications.models.stakeholders import Group
from communications.money import names_money
from communications.queries.adoption import roadmap
from governance.letters.briefing import Briefing
from governance.letters.update_text import section
from governance.letters.work_names import Work, accepted_lines
from governance.models import Outcome
from governance.queries.areas import Areas
from governance.queries.authorisations import IN_STATE, State
from orprogram.programs.workstreams import Workstream
from orprogram.web.templatetags.ui import day
from orprogram.work.models import Task

# The gate's criteria that tell a crew whether it can work.
ON_THE_GROUND = {
    "Procedures": gettext_lazy("written procedures"),
    "People": gettext_lazy("hiring and training for key jobs"),
    "Maintenance": gettext_lazy("maintenance plans"),
    "Spares": gettext_lazy("critical spare parts"),
    "Permits": gettext_lazy("permits from the authorities"),
    "Process safety": gettext_lazy("safety checks before start-up"),
}
ON_SITE = (Workstream.OPERATIONS, Workstream.ASSET_MANAGEMENT, Workstream.HSE)


def crew_update(briefing: Briefing, groups: Sequence[Group], since: date) -> Iterator[str]:
    finished = map(Work.of, filter(_concerns_crews, briefing.finished(since)))
    coming = filter(_concerns_crews, briefing.coming())
    news = [
        section(_("Changes to how you work"), _waves(briefing, groups, since)),
        section(_("Starting up"), _areas(briefing)),
        section(_("How ready we are"), _readiness(briefing)),
        section(_("New since %(day)s") % {"day": day(since)}, accepted_lines(finished)),
        section(
            _("Due in the next two weeks"), (f"{Work.of(each).name}: {day(each.due_date)}" for each in coming)
        ),
        briefing.roles(groups, since, with_records=False),
    ]
    yield " ".join([*_commissioning(briefing), *_reviews(briefing, since)])
    yield from news
    if not any(news):
        yield _(
            "There is no change to your work to announce. These updates will tell you of new ways of working "
            "before they begin, and of each area that is cleared to start up."
        )


def _concerns_crews(task: Task) -> bool:
    return task.workstream in ON_SITE and not Work.of(task).is_record


def _commissioning(briefing: Briefing) -> Iterator[str]:
    fact = briefing.status.records.snapshot.facts.get("schedule.commissioning_start")
    if fact and isinstance(fact.value, date) and fact.value >= briefing.today:
        yield _("Commissioning is planned to start on %(day)s.") % {"day": day(fact.value)}


def _reviews(briefing: Briefing, since: date) -> Iterator[str]:
    records = briefing.status.records
    names = {gate.pk: gate.name for gate in records.gates}
    for each in records.decisions:
        if each.decided_on >= since:
            said = (
                _("The readiness review “%(name)s” was passed on %(day)s.")
                if Outcome(each.outcome).opens_the_gate
                else _("The readiness review “%(name)s” was held on %(day)s, and not passed.")
            )
            yield said % {"name": names[each.gate_id], "day": day(each.decided_on)}
    if review := briefing.review:
        said = (
            _("The next readiness review, “%(name)s”, is on %(day)s.")
            if review.target_date >= briefing.today
            else _("The next readiness review, “%(name)s”, was planned for %(day)s and is still to pass.")
        )
        yield said % {"name": review.name, "day": day(review.target_date)}
        if review.recommendation == Outcome.HOLD:
            yield _("We are not ready for it yet.")


def _waves(briefing: Briefing, groups: Sequence[Group], since: date) -> Iterator[str]:
    for wave in roadmap(briefing.program):
        ours = [group.name for group in wave.groups.all() if group in groups]
        if not ours or wave.cancelled_because or (wave.live_on and wave.live_on < since):
            continue
        if wave.live_on:
            said = _("%(title)s: in use since %(day)s, for %(groups)s.")
        elif wave.go_live_on >= briefing.today:
            said = _("%(title)s: starts on %(day)s, for %(groups)s.")
        else:
            said = _("%(title)s: planned for %(day)s, for %(groups)s, but not started yet.")
        title = wave.number if names_money(wave.title) else wave.title
        yield said % {"title": title, "day": day(wave.go_live_on), "groups": ", ".join(ours)}


def _areas(briefing: Briefing) -> Iterator[str]:
    """Being ready is no leave to start, and the words must not let anyone think so."""
    areas = Areas(briefing.status.records)
    in_force = briefing.program.authorisations.filter(IN_STATE[State.AUTHORISED])
    authorised = set(in_force.values_list("area_key", flat=True))
    wording = {
        (True, True): _("Authorised to start up: %(areas)s."),
        (True, False): _("Authorised, but something has come up since, so ask your supervisor: %(areas)s."),
        (False, True): _("Ready, but not to be started until it is authorised: %(areas)s."),
        (False, False): _("Not ready to start up: %(areas)s."),
    }
    states = {area.name: (area.key in authorised, areas.is_ready(area)) for area in areas}
    if any(map(any, states.values())):
        for state, said in wording.items():
            if names := [name for name in states if states[name] == state]:
                yield said % {"areas": ", ".join(names)}


def _readiness(briefing: Briefing) -> Iterator[str]:
    criteria = briefing.review.criteria if briefing.review else ()
    ours = [each for each in criteria if each.name in ON_THE_GROUND and not each.attested]
    for met, said in ((True, _("In place: %(what)s.")), (False, _("Not complete yet: %(what)s."))):
        if what := [str(ON_THE_GROUND[each.name]) for each in ours if each.met == met]:
            yield said % {"what": ", ".join(what)}
