from django.utils.translation import gettext as _

from orprogram.errors import Unreadable
from orprogram.programs.actions.programs import change_settings
from orprogram.programs.command import ProgramCommand, table
from orprogram.programs.forms.settings import Setting
from orprogram.programs.policy import Policy
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output


def _shown(policy: Policy, names: list[str]) -> Output:
    settings = [Setting(name, getattr(policy, name)) for name in names]
    lines = ([each.name, each.value, each.label] for each in settings)
    text = table([_("Setting"), _("Value"), _("Meaning")], lines)
    return Output({each.name: each.value for each in settings}, text)


class Command(WithVerbs, ProgramCommand):
    help = "Show and change a program's settings, such as its thresholds and its model."

    @verb("list", "Show the settings.")
    def listing(self) -> Output:
        return _shown(self.program.policy, list(Policy.model_fields))

    @verb(
        "set",
        "Change some of them.",
        argument("pairs", nargs="+", metavar="NAME=VALUE", help="an empty value restores the default"),
    )
    def change(self, pairs: list[str]) -> Output:
        values: dict[str, object] = {}
        for name, equals, value in (pair.partition("=") for pair in pairs):
            if not equals or name not in Policy.model_fields:
                message = _("Give NAME=VALUE, not “%(pair)s”. For the names, see: orprogram settings list")
                raise Unreadable(message % {"pair": name + equals + value})
            values[name] = value or Policy.model_fields[name].default
        return _shown(change_settings(self.program, actor=self.actor, values=values).policy, list(values))
