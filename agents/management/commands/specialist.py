from django.utils.translation import gettext as _

from agents.api.attempts import CanarySerializer
from agents.api.specialists import DraftingSerializer, KnowledgeSerializer, SpecialistSerializer, drafting_of
from agents.management import track_records
from agents.queries.specialists import Overview, canaries, overview_of, overviews
from orprogram.errors import NotFound
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output


def _table(rows: list[Overview]) -> str:
    return table(
        [_("Specialist"), _("Monitoring"), _("Last canary"), _("Open runs"), _("Tokens"), _("Cost")],
        (
            [
                each.workstream.agent,
                each.monitoring and (_("Enhanced") if each.enhanced else _("Normal")),
                *(each.last_canary, each.open_runs, each.tokens, each.cost and round(each.cost, 4)),
            ]
            for each in rows
        ),
    )


class Command(WithVerbs, ProgramCommand):
    help = "Show the specialists, their track records, guidance and canaries."

    @verb("list", "Show the model, any pause, and each specialist.")
    def listing(self) -> Output:
        drafting, rows = drafting_of(self.program), overviews(self.program)
        shown = SpecialistSerializer(rows, many=True, context={"membership": self.membership})
        model = _("The model is %(model)s (%(provider)s).") % drafting
        unset = _("No model is configured. See: orprogram settings set model_provider=... model_name=...")
        paused = _("Drafting is paused. %(pause)s To go on: orprogram control resume") % drafting
        text = paragraphs(
            [model if drafting["model"] else unset, paused if drafting["pause"] else ""], _table(rows)
        )
        return Output({**DraftingSerializer(drafting).data, "specialists": shown.data}, text)

    @verb(
        "record",
        "Compare their track records, or show one in depth.",
        argument("name", nargs="?", metavar="SPECIALIST", help="its workstream or its agent's id"),
        argument("--period", metavar="DAYS", help="7, 30 (the default), 90 or all"),
    )
    def track_record(self, name: str | None, period: str | None) -> Output:
        if name:
            return track_records.in_depth(self.program, name, period)
        return track_records.side_by_side(self.program, period)

    @verb(
        "show",
        "Show one specialist.",
        argument("name", metavar="SPECIALIST", help="its workstream or its agent's id"),
        argument("--guidance", metavar="KEY", help="print this skill group's text, or that of base"),
    )
    def display(self, name: str, guidance: str | None) -> Output:
        overview, context = overview_of(self.program, name), {"membership": self.membership}
        texts = {
            each.key: each for each in (overview.base, *(group.guidance for group in overview.skill_groups))
        }
        if guidance:
            if guidance not in texts:
                raise NotFound(_("This is not one of: %(known)s.") % {"known": ", ".join(texts)})
            chosen = texts[guidance]
            text = paragraphs([f"# {chosen.title} ({chosen.stamp})", _("A model wrote this.")], chosen.text)
            return Output({"stamp": chosen.stamp, "text": chosen.text}, text)
        sat = canaries(self.program).filter(workstream=overview.workstream)
        data = {
            **KnowledgeSerializer(overview, context=context).data,
            "canaries": CanarySerializer(sat, many=True, context=context).data,
        }
        types = {each["guidance"]["key"]: ", ".join(each["types"]) for each in data["skill_groups"]}
        text = paragraphs(
            _table([overview]),
            overview.monitoring.reason if overview.monitoring else "",
            table(
                [_("Guidance"), _("Deliverable types")], ([texts[key].stamp, types.get(key)] for key in texts)
            ),
            table(
                [_("Canary"), _("Asked"), _("Score")],
                ([each.attempt.number, self.program.day_of(each.at), each] for each in sat),
            ),
        )
        return Output(data, text)
