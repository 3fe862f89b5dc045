from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from agents.registers.catalogue import register_type, register_types
from agents.specialists.operations.checklist import CHECKLIST
from agents.specialists.operations.starter import starter_workbook
from orprogram.errors import Unreadable
from orprogram.web import command
from orprogram.web.command import Output, write_file


class Command(command.Command):
    help = "Write a blank workbook for a register. Needs no database and no account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("type", metavar="TYPE", help="One of: " + ", ".join(register_types()))
        parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="A new .xlsx file.")
        parser.add_argument(
            "--starter", action="store_true", help="Fill the checklist with the model-written starter items."
        )
        parser.add_argument(
            "--area",
            action="append",
            default=[],
            help="An area to give them to. May be repeated.",
        )

    def run(self, **options: Any) -> Output:
        type, path = register_type(options["type"]), options["out"]
        areas = [" ".join(area.split()) for area in options["area"]]
        if options["starter"] and type is not CHECKLIST:
            raise Unreadable(_("Only the checklist has starter items."))
        if areas and not (options["starter"] and all(areas)):
            raise Unreadable(_("--area takes the name of an area, and goes with --starter."))
        if path.suffix.casefold() != ".xlsx":
            raise Unreadable(_("A template is a workbook: give --out a name that ends in .xlsx."))
        # The likeliest file of that name is the same template, filled in.
        if path.is_file() and path.stat().st_size:
            raise Unreadable(_("%(path)s already exists. Give --out another name.") % {"path": path})
        write_file(path, starter_workbook(areas) if options["starter"] else type.template())
        return Output({"type": type.key, "file": str(path)}, _("Wrote %(path)s.") % {"path": path})
