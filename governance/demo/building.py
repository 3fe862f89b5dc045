"""Building the demo, all at once or not at all."""

from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from governance.actions.setup import start_program
from governance.demo.cast import CAST, DOMAIN
from governance.demo.history import agenda, opening_config
from governance.demo.present import leave_work_waiting
from governance.demo.sample import Sample
from governance.demo.seals import check_the_records
from governance.demo.second_program import SecondSample
from governance.demo.stage import MORNING, Stage
from orprogram import clock
from orprogram.errors import Problem, Refused
from orprogram.ledger import jobs, mail
from orprogram.programs.actions.accounts import create_account
from orprogram.programs.actions.members import add_member
from orprogram.programs.models import Actor, Program, Role, User
from orprogram.programs.writing import lock_installation

Progress = Callable[[str], object]


def existing_demo() -> Program | None:
    return Program.objects.filter(code=Sample().project["code"], simulated=True).first()


def _require_free_names(sample: Sample) -> None:
    taken = Q()
    for project in (sample.project, SecondSample(sample.today).project):
        taken |= Q(code__iexact=project["code"]) | Q(name__iexact=project["name"])
    programs = Program.objects.filter(taken)
    users = User.objects.alias(lower=Lower("username")).filter(lower__in=[each.username for each in CAST])
    problems = [
        *(Problem(each.code, _("This program has the demo's code or name.")) for each in programs),
        *(Problem(each.username, _("The demo needs this user name.")) for each in users),
    ]
    if problems:
        message = _(
            "The demo was not built, because it would take over what it did not make. Give it an "
            "installation of its own: set ORPROGRAM_HOME to an empty folder, and leave DATABASE_URL unset."
        )
        raise Refused(message, problems=problems)


def _create_accounts(password: str) -> list[User]:
    first = not User.objects.exists()
    return [
        create_account(
            actor=Actor.operator(),
            username=person.username,
            password=password,
            name=person.name,
            email=f"{person.username}@{DOMAIN}",
            administrator=first and person.role == Role.MANAGER,
        )
        for person in CAST
    ]


def _replay(sample: Sample, password: str, progress: Progress) -> Program:
    with ExitStack() as simulation:
        config = opening_config(sample)
        simulation.enter_context(clock.set_to(datetime.combine(config.or_start, MORNING, sample.zone)))
        progress(_("Creating the accounts"))
        users, operator = _create_accounts(password), Actor.operator()
        program = start_program(config, actor=operator, simulated=True).program
        for person, user in zip(CAST, users, strict=True):
            # An administrator already manages every program that the operator starts.
            if not user.is_superuser:
                led = [person.leads] if person.leads else []
                add_member(program, user, actor=operator, role=person.role, workstreams=led)

        stage, gates = Stage(sample, program, simulation), list(program.gates.all())
        stage.run_jobs()
        heading_for = None
        for day, scenes in agenda(stage):
            if (gate := next(each for each in gates if day <= each.target_date)) != heading_for:
                progress(_("Replaying the work for %(gate)s") % {"gate": gate})
                heading_for = gate
            stage.go_to(day)
            for scene in scenes:
                scene(stage)
            stage.sign_all()
            stage.rework()
            stage.read_inboxes()
        progress(_("Confirming the registers, and leaving work for each role"))
        leave_work_waiting(stage)
        check_the_records(stage)
    return program


def build_demo(password: str, progress: Progress = lambda _step: None) -> Program:
    """Sierra Verde. The demo is built unless it is there, and its people then get `password`."""
    if program := existing_demo():
        return program
    # Or what other programs have waiting would run by the simulated clock.
    jobs.run_due()
    with transaction.atomic(), mail.held():
        lock_installation()
        if program := existing_demo():
            return program
        sample = Sample()
        _require_free_names(sample)
        return _replay(sample, password, progress)
