from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from orprogram.errors import NotFound, Unreadable
from orprogram.facts import actions, queries
from orprogram.facts.lineage.impact import impact_of
from orprogram.facts.models import Fact, FactChange
from orprogram.programs.access import Permission, require
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.programs.verbs import TABLE, WithVerbs, argument, day, pairs, table_in, verb
from orprogram.web.command import Output

KEY = argument("key", metavar="KEY", help="such as workforce.total_fte")
DRY_RUN = argument("--dry-run", action="store_true", help="show what it would outdate, and propose nothing")


def _summary(fact: Fact) -> dict[str, Any]:
    return {
        "key": fact.key,
        "value": fact.value,
        "type": fact.type,
        "owner": fact.owner,
        "version": fact.version,
        "source": fact.current.source if fact.current else None,
        "confirmed_at": fact.confirmed_at,
    }


class Command(WithVerbs, ProgramCommand):
    help = "List the shared facts, propose a change to one, or confirm it."

    def _visible(self) -> QuerySet[Fact]:
        return queries.visible_facts(self.membership) if self.membership else queries.facts(self.program)

    @verb("list", "Show the facts.", argument("--as-of", type=day, metavar="DATE", help="as they were then"))
    def listing(self, as_of: date | None) -> Output:
        facts, day_of = queries.with_values(self.program, self._visible(), as_of), self.program.day_of
        text = table(
            [_("Key"), _("Owner"), _("Set") if as_of else _("Confirmed"), _("Value")],
            (
                [f.key, f.get_owner_display(), f.confirmed_at and day_of(f.confirmed_at), f.shown]
                for f in facts
            ),
            _("There are no facts yet. Propose one with: orprogram fact set KEY VALUE --reason TEXT"),
        )
        return Output({"facts": [_summary(fact) for fact in facts]}, text)

    @verb(
        "set",
        "Propose a value, and show what it would outdate.",
        KEY,
        argument("value", metavar="VALUE"),
        argument(
            "--with", dest="more", action="append", default=[], metavar="KEY=VALUE", help="change this too"
        ),
        argument("--reason", default=""),
        argument("--source", default="", help="where the value comes from"),
        DRY_RUN,
    )
    def propose(
        self, key: str, value: str, more: list[str], reason: str, source: str, dry_run: bool
    ) -> Output:
        # Also for a dry run, or "that is already the value" would tell a viewer a salary.
        require(self.actor, Permission.PROPOSE, self.program)
        values = pairs([f"{key}={value}", *more], "--with")
        lines = actions.differences(self.program, values)
        if dry_run:
            return self._impact(lines, None)
        if not reason.strip():
            raise Unreadable(_("Say why the value changes, with --reason TEXT."))
        change = actions.propose_change(
            self.program, actor=self.actor, values=values, reason=reason, source=source
        )
        return self._impact(lines, change)

    def _impact(self, lines: list[tuple[Fact, str]], change: FactChange | None) -> Output:
        impact, broken = impact_of(self.program, lines), queries.sums_broken_by(self.program, lines)
        numbers = {"change": change and change.number, "approval": change and change.approval.number}
        data: dict[str, Any] = impact.as_json() | {"sums": [str(each) for each in broken]} | numbers
        outdated = table(
            [_("Would be stale"), _("Gate"), _("Document"), _("Rests on it"), _("Title")],
            (
                [
                    e["task"],
                    e["gate"],
                    e["document"],
                    _("directly") if e["direct"] else _("downstream"),
                    e["title"],
                ]
                for e in data["stale"]
            ),
            _("No accepted work rests on it."),
        )
        gates = (
            _("%(gate)s, passed on %(day)s, would rest on an old value.") % {"gate": each.gate, "day": passed}
            if (passed := each.gate.passed_on)
            else _("%(gate)s: readiness would go from %(before)s%% to %(after)s%%.") % vars(each)
            for each in impact.gates
        )
        advice = (
            _("It would be refused. Change these facts together, with --with KEY=VALUE.") if broken else ""
        )
        text = paragraphs(
            (
                f"{fact.key}: {fact.current.text if fact.current else _('no value')} → {new}"
                for fact, new in lines
            ),
            outdated,
            gates,
            (_("Under way with the old value: %(task)s") % {"task": task} for task in impact.under_way),
            [*data["sums"], advice],
            _("%(change)s takes effect once a second person approves %(approval)s.") % numbers
            if change
            else _("This is a dry run: nothing was proposed."),
        )
        return Output(data, text)

    @verb("confirm", "Say that a value still holds.", KEY)
    def confirm(self, key: str) -> Output:
        if (fact := self._visible().filter(key=key).first()) is None:
            raise NotFound(_("There is no fact %(key)s. See: orprogram fact list") % {"key": key})
        actions.confirm_fact(fact, actor=self.actor)
        return Output(
            _summary(fact), _("%(key)s is confirmed: %(value)s") % {"key": key, "value": fact.shown}
        )

    @verb(
        "import",
        "Propose the values of a table with the columns Key and Value.",
        *TABLE,
        argument("--reason", required=True),
        DRY_RUN,
    )
    def import_table(self, reason: str, dry_run: bool, **table_options: Any) -> Output:
        given = table_in(**table_options)
        values = actions.differing_in_table(self.program, actor=self.actor, **given)
        if not values:
            return Output({"change": None, "approval": None}, _("The facts already have these values."))
        lines, change = actions.differences(self.program, values), None
        if not dry_run:
            change = actions.propose_change(
                self.program, actor=self.actor, values=values, reason=reason, source=given["filename"]
            )
        return self._impact(lines, change)
