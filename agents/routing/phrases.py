"""Finding phrases in a text, whatever their case, accents and endings."""

import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from orprogram.search.words import RUN, read_run

T = TypeVar("T")
Stems = tuple[str, ...]

LONGEST_PHRASE = 6
_JOINERS = frozenset({"a", "an", "and", "of", "our", "the", "to", "de", "del", "el", "la", "los", "y"})


def _words(text: str) -> list[tuple[str, int, int]]:
    """Each stem, with the place of the word that it comes from."""
    return [
        (stem, *found.span())
        for found in RUN.finditer(text)
        for stem in read_run(found[0]).words
        if stem not in _JOINERS
    ]


def stems(text: str) -> Stems:
    return tuple(stem for stem, _start, _end in _words(unicodedata.normalize("NFC", text)))


@dataclass(frozen=True)
class Found(Generic[T]):
    phrase: Stems
    typed: str
    # The number of words before it.
    place: int
    meaning: T


def find(text: str, phrases: Mapping[Stems, T]) -> Iterator[Found[T]]:
    """A phrase within a longer one does not count: a permit to work is not a permit."""
    text = unicodedata.normalize("NFC", text)
    words, reached = _words(text), 0
    said = [stem for stem, _start, _end in words]
    for start in range(len(words)):
        for end in range(min(start + LONGEST_PHRASE, len(words)), max(start, reached), -1):
            if (phrase := tuple(said[start:end])) in phrases:
                yield Found(phrase, text[words[start][1] : words[end - 1][2]], start, phrases[phrase])
                reached = end
                break
