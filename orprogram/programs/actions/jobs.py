from django.db import transaction
from django.utils.translation import gettext as _

from orprogram.errors import Forbidden, Refused
from orprogram.ledger import jobs
from orprogram.ledger.models import Job
from orprogram.programs.models import Actor
from orprogram.programs.writing import lock_installation, record_for_installation


@transaction.atomic
def retry_job(job: Job, *, actor: Actor) -> None:
    lock_installation()
    if not (actor.user and actor.user.is_superuser):
        raise Forbidden(_("Only an administrator may retry a job."))
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    if not failed.exists():
        raise Refused(_("Only a job that has failed can be retried."))
    jobs.revive(failed)
    record_for_installation(actor, "job.retried", job)
