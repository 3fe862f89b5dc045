"""Protocol 5: how much shorter the system prefix is for loading one skill group."""

from dataclasses import replace
from statistics import fmean

from agents.deliverables.types import deliverable_types
from agents.drafting.catalogue import can_be_drafted, form_for
from agents.drafting.guidance import specialist
from agents.drafting.prompts import system_of
from benchmarks.protocols.plant import Plant
from orprogram.programs.workstreams import Workstream


def _saving(workstream: Workstream, group: str, type: str) -> float:
    form = form_for(replace(Plant().brief(type), workstream=workstream, skill_group=group))
    everything = system_of(form, list(specialist(workstream).groups.values()))
    return 1 - sum(map(len, system_of(form))) / sum(map(len, everything))


def _group_saving(workstream: Workstream, group: str) -> float:
    """Its types differ in whether the FM table is sent."""
    types = [
        kind.key
        for kind in deliverable_types().values()
        if (kind.workstream, kind.skill_group) == (workstream, group) and can_be_drafted(kind)
    ]
    return fmean(_saving(workstream, group, type) for type in types)


def context_figures() -> dict[str, float]:
    savings = {
        workstream.value: [_group_saving(workstream, group) for group in specialist(workstream).groups]
        for workstream in Workstream
        if workstream is not Workstream.GOVERNANCE
    }
    means = {f"context_saving_{name}": fmean(each) for name, each in savings.items()}
    overall = fmean(saving for each in savings.values() for saving in each)
    figures = {"context_saving": overall, "context_saving_worst": min(means.values()), **means}
    return {name: round(figure, 4) for name, figure in figures.items()}
