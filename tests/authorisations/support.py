import io

from pypdf import PdfReader

from governance.actions.authorisations import request_authorisation
from governance.queries.authorisations import authorisations, certificate_file
from tests.cast import PDF, run_jobs

SIGNERS = ("operations", "hse", "director")
PROOF = {"reason": "Done, and seen.", "evidence": PDF}


def again(authorisation):
    return authorisations(authorisation.program).get(pk=authorisation.pk)


def ask(plant, area="Water", by="manager"):
    authorisation = request_authorisation(plant.program, area, actor=getattr(plant, by))
    run_jobs()
    return authorisation


def sign(plant, authorisation, *signers):
    for name in signers:
        plant.approve(again(authorisation).approval, name)
    return again(authorisation)


def authorise(plant, area="Water"):
    return sign(plant, ask(plant, area), *SIGNERS)


def accepted(plant, type, changes=None, **options):
    submission = plant.hand_in(type, changes, **options)
    plant.approve_deliverables()
    assert plant.program.submissions.get(pk=submission.pk).standing.state == "accepted", submission.findings
    return submission


def addressees(message):
    return set(message.recipients.filter(copied=False).values_list("address", flat=True))


def pages_of(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def printed(authorisation):
    return pages_of(certificate_file(again(authorisation)).data)
