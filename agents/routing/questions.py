"""What a message asks of the orchestrator. Code answers only a question of which it knows every word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from agents.routing.phrases import stems
from orprogram.search.words import RUN

MENTION = re.compile(r"(?<![\w@.-])@orchestrator(?![\w@-]|\.\w)", re.IGNORECASE)

# Words that change nothing of what is asked. "Not", "why", "who", "was" and "should" do, so are not here.
_FILLING = frozenset(
    stems(
        "what which is are s there we us you do does have has can could please know "
        "hi hello thanks question quick now today currently at in for on right still any"
    )
)
# Anywhere else, "me" narrows the question: "What is waiting for me?"
_ASKING = re.compile(r"\b(?:tell|show|give|let) (?:me|us)\b", re.IGNORECASE)


def words(text: str) -> frozenset[str]:
    return frozenset(stems(_ASKING.sub(" ", text))) - _FILLING


@dataclass(frozen=True)
class Question:
    text: str

    @classmethod
    def asked_in(cls, subject: str, body: str) -> "Question":
        """The body, unless it says nothing."""
        body, subject = (MENTION.sub(" ", each).strip(" \n\r,:") for each in (body, subject))
        return cls(body if words(body) else subject)

    @property
    def names(self) -> Sequence[str]:
        """Its words as they were typed, with T-012 or workforce.total_fte in one piece."""
        return [each.casefold() for each in RUN.findall(self.text)]

    @property
    def asks_which(self) -> bool:
        """A count is no answer to "Which permits are pending?"."""
        return bool(re.search(r"\b(?:which|what) (?!is\b)", self.text, re.IGNORECASE))

    def is_only_about(self, subject: str, besides: str = "") -> bool:
        """It has every word of `subject`, and no other but those of `besides`."""
        needed = words(subject)
        return bool(needed) and needed <= words(self.text) <= needed | words(besides)

    def has_any(self, these: str) -> bool:
        return not words(these).isdisjoint(words(self.text))

    def after(self, opening: str) -> str:
        """What follows the pattern `opening`, where the question is one line that begins so."""
        pattern = rf"(?:please |can you |could you )*(?:{opening}) (.{{3,200}}?)[?.]?"
        found = re.fullmatch(pattern, self.text, re.IGNORECASE)
        return found[1] if found else ""


@dataclass(frozen=True)
class Source:
    label: str
    link: str = ""


@dataclass(frozen=True)
class Answer:
    text: str
    sources: Sequence[Source]
