"""What a program keeps of its config, so that its tasks can be laid out again for another scope."""

from pydantic import BaseModel

from governance.planning.program import GateConfig, ProgramConfig, TaskConfig

# Its key in a program's `config`.
KEPT_AS = "blueprint"


class Blueprint(BaseModel):
    uses_template: bool
    gates: tuple[GateConfig, ...]
    tasks: tuple[TaskConfig, ...] = ()  # the config's own

    @classmethod
    def of(cls, config: ProgramConfig) -> "Blueprint":
        return cls(uses_template=config.uses_template, gates=config.gates, tasks=config.tasks)
