"""The records that a review stands on, followed down through all that they rest on."""

from collections.abc import Collection, Iterable, Iterator

from django.db.models import Q, QuerySet

from agents.models import ItemStep, RegisterVersion, Standing, Submission
from agents.queries.snapshot import Basis
from agents.queries.submissions import open_alarms, sound_but_unaccepted, submissions
from agents.readiness.areas import OWN_CRITERIA, SHARED_CRITERIA
from agents.readiness.plant import PLACING
from documents.models import Revision
from governance.gates.review import Review
from governance.models import Attestation, Authorisation, Waiver
from governance.queries.areas import Areas
from governance.queries.gates import waivers
from governance.startup.review import AreaReview
from orprogram.facts.models import Confirmation, Reliance
from orprogram.facts.queries import basis_of
from orprogram.programs.models import Gate, Program

FACT, REGISTER, DELIVERABLE, DOCUMENT = (
    kind.value
    for kind in (
        Reliance.Kind.FACT,
        Reliance.Kind.REGISTER,
        Reliance.Kind.DELIVERABLE,
        Reliance.Kind.DOCUMENT,
    )
)

# Why something is in a bundle, which is also its folder there.
OF_THE_GATE = "deliverables"
REGISTERS = "registers"
NOT_ACCEPTED = "not-accepted"
SOURCES = "sources"
PROOF = "evidence"
ITEMS = "items"


def _in_full(program: Program) -> QuerySet[Submission]:
    """In several queries: as one join, this can take PostgreSQL minutes while its statistics are old."""
    return submissions(program).prefetch_related(
        "content",
        "file",
        "register_version",
        "standing__approval",
        *(
            f"{revision}__{part}"
            for revision in ("acceptance__revision", "standing__evidence")
            for part in ("file", "document__program", "author__user")
        ),
    )


def is_accepted(submission: Submission) -> bool:
    return submission.standing.state == Standing.State.ACCEPTED


class Evidence:
    # It is that of one of the two.
    gate: Gate | None = None
    authorisation: Authorisation | None = None
    waivers: list[Waiver]
    # The registers and keys of the items whose photos and documents are in the bundle, and not only named.
    proven: Collection[tuple[str, str]] = ()

    def __init__(
        self,
        program: Program,
        review: Review | AreaReview,
        *,
        types: Collection[str],
        cleared: Iterable[str],
        deliverables: Iterable[str] = (),
    ) -> None:
        """`types` are those of its registers. `cleared` and `deliverables` are numbers of submissions."""
        self.program, self.review, self.types = program, review, types
        # Each by its number, or for a revision by itself, with the first reason found for it.
        self.submissions: dict[str, Submission] = {}
        self.reasons: dict[str, str] = {}
        self.revisions: dict[Revision, str] = {}
        # What each rests on now, which a confirmation moves on from what it was made from.
        self.basis: dict[str, Basis] = {}
        self.confirmations: list[Confirmation] = []

        kept = program.registers.filter(type__in=types).exclude(accepted=None)
        self.registers = list(kept.select_related("current"))
        steps = ItemStep.objects.filter(register__in=self.registers)
        self.steps = list(steps.select_related("register", "actor__user", "evidence"))
        self._take(kept.values_list("accepted__number", flat=True), REGISTERS)
        self._take(deliverables, OF_THE_GATE)
        self._take(self._bad_news(), NOT_ACCEPTED)
        self._take(cleared, SOURCES)
        self._follow()

        attested = Attestation.objects.filter(criterion__gate=self.gate).order_by("pk")
        self.attestations = list(attested.select_related("criterion", "actor__user", "evidence__file"))
        proofs = [each.evidence for each in self.attestations]
        proofs += [each.standing.evidence for each in self.submissions.values()]
        for revision in filter(None, proofs):
            self.revisions.setdefault(revision, PROOF)

    def _bad_news(self) -> Iterator[str]:
        """Submissions that count against it although they were never accepted."""
        program = self.program
        turned_down = program.submissions.filter(standing__state__in=Standing.TURNED_DOWN)
        for found in (sound_but_unaccepted(program), turned_down.exclude(register=None)):
            yield from found.filter(type__in=self.types).values_list("number", flat=True)
        alarms = open_alarms(program).filter(in_accepted=False, submission__type__in=self.types)
        yield from alarms.values_list("submission__number", flat=True)

    def _take(self, numbers: Iterable[str], reason: str) -> None:
        wanted = set(numbers) - self.submissions.keys()
        for submission in _in_full(self.program).filter(number__in=wanted).order_by("pk"):
            self.submissions[submission.number], self.reasons[submission.number] = submission, reason
            if is_accepted(submission):
                self.revisions.setdefault(submission.acceptance.revision, reason)

    def _follow(self) -> None:
        versions = RegisterVersion.objects.filter(register__program=self.program)
        brought_by = {
            (type, str(version)): number
            for type, version, number in versions.values_list(
                "register__type", "number", "submission__number"
            )
        }
        # A register that was only confirmed has the rows, and the approval, of an earlier submission.
        self._take(
            (brought_by[each.type, str(each.current.number)] for each in self.registers if each.current),
            REGISTERS,
        )
        while fresh := [each for each in self.submissions.values() if each.number not in self.basis]:
            accepted = {each.number: each.basis for each in fresh if is_accepted(each)}
            resting = basis_of(self.program, accepted)
            self.basis |= {each.number: each.basis for each in fresh} | resting
            confirmed = self.program.confirmations.filter(result__in=list(accepted)).order_by("pk")
            self.confirmations += confirmed.select_related("approval", "confirmed_by__user", "task")
            bases = [*accepted.values(), *resting.values(), *(each.versions for each in self.confirmations)]
            numbers = [number for _task, number in self._named(bases, DELIVERABLE)]
            numbers += [brought_by[each] for each in self._named(bases, REGISTER) if each in brought_by]
            self._take(numbers, SOURCES)
        for number, version in self._named(self._all_bases(), DOCUMENT):
            if revision := self._quoted(number, version):
                self.revisions.setdefault(revision, SOURCES)

    def _all_bases(self) -> Iterator[Basis]:
        yield from (each.basis for each in self.submissions.values())
        yield from self.basis.values()
        yield from (each.versions for each in self.confirmations)

    @staticmethod
    def _named(bases: Iterable[Basis], kind: str) -> list[tuple[str, str]]:
        return sorted({each for basis in bases for each in basis.get(kind, {}).items()})

    def _quoted(self, number: str, version: str) -> Revision | None:
        """The document may have been renumbered since, but its revisions keep their numbers."""
        known_as = Q(document__number=number) | Q(number__startswith=number)
        revisions = Revision.objects.filter(known_as, document__program=self.program)
        issued_as = self.program.policy.convention.revision_number
        return next(
            (
                each
                for each in revisions.select_related("document", "file").order_by("pk")
                if each.version == version
                and (each.document.number == number or each.number == issued_as(number, each.label))
            ),
            None,
        )

    @property
    def fact_versions(self) -> list[tuple[str, str]]:
        """Those that any of the submissions was made from, or confirmed against."""
        return self._named(self._all_bases(), FACT)


class GateEvidence(Evidence):
    def __init__(self, gate: Gate, review: Review) -> None:
        self.gate, self.waivers = gate, list(waivers(gate))
        super().__init__(
            gate.program,
            review,
            types=list(gate.program.registers.values_list("type", flat=True)),
            cleared=(row.submission.label for row in review.cleared),
            deliverables=(task.submission for task in review.tasks if task.submission),
        )


class AreaEvidence(Evidence):
    """The registers that it was judged on, whole: a row of another area is evidence of not being its own."""

    def __init__(self, authorisation: Authorisation, areas: Areas, review: AreaReview) -> None:
        area = areas.plant.areas[review.key]
        self.proven = {(type, row.key) for each in review.own for type, row in areas.counted(area, each)}
        self.authorisation, program = authorisation, authorisation.program
        used = Waiver.objects.filter(
            gate__program=program, number__in=[each.number for each in review.waivers]
        )
        self.waivers = list(used.select_related("approval", "gate__program"))
        types = {*PLACING, *(type for each in (*OWN_CRITERIA, *SHARED_CRITERIA) for type in each.registers)}
        accepted = program.submissions.filter(type__in=types, standing__state=Standing.State.ACCEPTED)
        cleared = accepted.exclude(standing__clearings=[]).values_list("number", flat=True)
        super().__init__(program, review, types=types, cleared=cleared)
