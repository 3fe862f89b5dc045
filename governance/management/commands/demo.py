from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from governance.demo import second_program
from governance.demo.building import build_demo
from governance.demo.cast import CAST, Person
from governance.demo.password import demo_password
from orprogram.ledger.schema import ensure_migrated
from orprogram.ledger.server import serve
from orprogram.programs.models import Program
from orprogram.web import command


def _role(person: Person) -> str:
    return f"{person.role.value} ({person.leads.label})" if person.leads else person.role.value


def _about_the_second(program: Program) -> str:
    words = {"name": program.name, "code": program.code, "members": ", ".join(second_program.MEMBERS)}
    return _("%(name)s (%(code)s) is a younger one. Only these are its members: %(members)s.") % words


def _sign_ins(program: Program, password: str, address: str | None) -> command.Output:
    others = Program.objects.filter(code=second_program.CODE, simulated=True)
    rows = [(_("USER"), _("ROLE"), _("NAME")), *((each.username, _role(each), each.name) for each in CAST)]
    lines = [
        _("%(name)s (%(code)s) is a fictional program with a simulated history.")
        % {"name": program.name, "code": program.code},
        *map(_about_the_second, others),
        "",
        *(f"  {user:<13}{role:<33}{name}" for user, role, name in rows),
        "",
        _("For commands, add --project %(code)s.") % {"code": program.code},
        _("Password for all: %(password)s") % {"password": password},
        _("Open %(address)s and start as manager, in Sierra Verde. Ctrl+C stops the server.")
        % {"address": address}
        if address
        else _("Run this again without --no-serve to open it."),
    ]
    users = [{"username": each.username, "role": each.role.value, "password": password} for each in CAST]
    codes = [each.code for each in (program, *others)]
    data = {"program": program.code, "programs": codes, "address": address, "users": users}
    return command.Output(data, "\n".join(lines))


class Command(command.Command):
    help = "Build two fictional programs, unless they are there, and serve them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--no-serve", action="store_true", help="build it, print the sign-ins and stop")

    def run(self, **options: Any) -> command.Output:
        self.progress(_("Preparing the database"))
        ensure_migrated(upgrade_shared=True)
        password = demo_password()
        program = build_demo(password, self.progress)
        if options["no_serve"]:
            return _sign_ins(program, password, None)
        serve(options["port"], lambda address: self.show(_sign_ins(program, password, address), options))
        raise SystemExit

    def progress(self, step: str) -> None:
        self.stderr.write(f"{step}…", style_func=str)
