from pydantic import BaseModel, Field

from orprogram.errors import NotFound
from orprogram.llm.types import Request, Tool


class Note(BaseModel):
    text: str = Field(max_length=200, description="What to do")


class Tag(BaseModel):
    tag: str


def _read(arguments):
    if arguments.tag == "P-404":
        raise NotFound("No such equipment.")
    return f"{arguments.tag} is a pump."


EQUIPMENT = Tool("equipment", "Reads one item of equipment.", Tag, _read)
NOTE = {"text": "Grease it."}


def asking(**changes):
    usual = {"system": ("Base context.", "Skill group.", "Type."), "prompt": "Write a note.", "schema": Note}
    return Request(**usual | changes)
