"""The trails of a gate's matrix. Like the gate's other trails, they come from its review alone."""

from collections.abc import Callable, Iterator, Mapping

from django.utils.translation import gettext as _

from governance.gates.figures import Origin, Trail, share
from governance.gates.position import RegisterLine
from governance.gates.review import Review
from governance.gates.trails import criterion_trail, result_of
from governance.startup.matrix import Matrix, cells_of, verdict_of
from governance.startup.review import AreaReview


def held_by(area: AreaReview) -> str:
    return ", ".join(f"{each.title} ({len(each.obstacles)})" for each in area.in_the_way)


def areas_trail(
    matrix: Matrix, registers: Mapping[str, RegisterLine], url_of: Callable[[AreaReview], str]
) -> Trail:
    verdicts = [
        Origin(
            label=each.name,
            url=url_of(each),
            says=": ".join(filter(None, [verdict_of(each)[0], held_by(each)])),
        )
        for each in matrix.areas
    ]
    used = {source.version for area in matrix.areas for each in area.criteria for source in each.sources}
    unplaced = {each.register_type: each.none + each.unknown for each in matrix.unplaced}
    everywhere = _("Rows that count against every area: %(count)d.")
    sources = [
        Origin(
            label=line.label,
            url=line.revision.url,
            says=everywhere % {"count": unplaced[type]} if type in unplaced else "",
            provenance=line.revision.provenance,
        )
        for type, line in registers.items()
        if line.revision.version in used
    ]
    return Trail(
        title=_("Areas ready"),
        value=share(matrix.ready, len(matrix.areas)),
        method=_(
            "An area is ready when nothing is in the way of its own needs, or of G3's mandatory criteria on "
            "the rows that count against it."
        ),
        origins=(*verdicts, *sources),
    )


def _of_an_area(area: AreaReview, review: Review) -> Iterator[tuple[str, Trail]]:
    cells = cells_of(area)
    origins = (
        Origin(
            label=each.result.title,
            url=review.trail(each.figure),
            says=f"{result_of(each.result)}: {each.result.evidence}",
            provenance=each.result.sources[0].provenance if each.result.sources else None,
        )
        for each in cells
    )
    yield (
        f"area.{area.slug}",
        Trail(
            title=area.name,
            value=verdict_of(area)[0],
            note=held_by(area),
            method=_("Each criterion is judged on the area's rows, and on those that have no area."),
            origins=tuple(origins),
        ),
    )
    under_its_waivers = review.model_copy(update={"waivers": area.waivers})
    for each in cells:
        trail = criterion_trail(each.result, under_its_waivers)
        yield each.figure, trail.model_copy(update={"title": f"{area.name}: {trail.title}"})


def overall_trail(matrix: Matrix, review: Review) -> Trail:
    return areas_trail(matrix, review.position.registers, lambda area: review.trail(f"area.{area.slug}"))


def matrix_trails(review: Review) -> dict[str, Trail]:
    if (matrix := review.matrix) is None:
        return {}
    of_areas = dict(each for area in matrix.areas for each in _of_an_area(area, review))
    return {"areas": overall_trail(matrix, review), **of_areas}
