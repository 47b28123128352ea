"""Cuts an overlong sentence into clauses, for prose that is joined by commas or by nothing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from spacy_arsum.lang.data import LanguageData
from spacy_arsum.lang.sentences.layout import PAUSES
from spacy_arsum.lang.typography import INVISIBLE

MIN_CLAUSE_WORDS = 10

# A word with all that parts it from the next. A comma between digits is part of a number.
_CHUNK = re.compile(
    rf"([^\s{PAUSES}]*+(?:(?<=\d),(?=\d)[^\s{PAUSES}]++)*+)"
    rf"((?:[\s{PAUSES}{INVISIBLE}]|\u0640++(?=\s))*+)"
)
_AFTER_SEMICOLON = 5
_AFTER_COMMA = 3
_BEFORE_OPENER = 2.5
_BEFORE_CONJUNCTION = 1
_WITHIN_BRACKETS = -4
_OFF_CENTRE = 3


def clause_starts(
    text: str, start: int, end: int, language: LanguageData, most: int
) -> Iterator[int]:
    """Where the second and later clauses start, in a sentence of over `most` words.

    Each cut is the best joint within reach, nearest to half of `most`. A sentence with no good
    joint stays whole up to twice that length.
    """
    chunks = _CHUNK.findall(text, start, end)[:-1]  # The last match is the empty end.
    offsets = list(accumulate(map(len, map("".join, chunks)), initial=start))
    joints = _joints(chunks, language)
    least = min(MIN_CLAUSE_WORDS, max(1, most // 3))
    first = 0
    while len(chunks) - first > most:
        reach = range(first + least, min(first + 2 * most, len(chunks) - least + 1))
        middle, slope = first + most / 2, _OFF_CENTRE / most
        values = [joints[i] - abs(i - middle) * slope for i in reach]
        cut = reach[values.index(max(values))]
        if joints[cut] < _BEFORE_OPENER and len(chunks) - first <= 2 * most:
            return
        yield offsets[cut]
        first = cut


def _joints(chunks: list[tuple[str, str]], language: LanguageData) -> list[float]:
    """For each word, how well a clause would start with it."""
    openers, conjunctions = _openers(language), tuple(language.conjunctions)
    clean, lower = language.clean, language.lower
    joints, gap, depth = [], " ", 0
    for written, next_gap in chunks:
        word = lower(clean(written))
        joint: float = _WITHIN_BRACKETS if depth else 0
        if word in openers:
            joint += _BEFORE_OPENER
        elif word.startswith(conjunctions):
            joint += _BEFORE_CONJUNCTION
        if gap != " ":
            joint += _after(gap)
        if not word.isalpha():
            depth = max(0, depth + word.count("(") - word.count(")"))
        joints.append(joint)
        gap = next_gap
    return joints


def _after(gap: str) -> float:
    if ";" in gap or "\N{ARABIC SEMICOLON}" in gap:
        return _AFTER_SEMICOLON
    return _AFTER_COMMA if "," in gap or "\N{ARABIC COMMA}" in gap else 0


@lru_cache(maxsize=8)
def _openers(language: LanguageData) -> frozenset[str]:
    return frozenset(map(language.plain, language.word_lists.get("clause_openers", ())))
