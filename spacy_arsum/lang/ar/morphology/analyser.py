"""The default analyser."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from spacy_arsum.analysis.caching import Table, stacked
from spacy_arsum.analysis.word_types import Columns, Numbered
from spacy_arsum.lang.ar.morphology import roots
from spacy_arsum.lang.ar.morphology.stemmers import without_suffixes
from spacy_arsum.lang.ar.morphology.tagger import CLASSES, WIDTH, shipped_tagger
from spacy_arsum.lang.ar.morphology.word_types import (
    ANALYSIS,
    BARE,
    HOST,
    PACKED,
    TAGS,
    WordType,
    describe,
)
from spacy_arsum.lang.stemmers import NumberedStemmer
from spacy_arsum.protocols import Indices

_ENTRIES = Table(describe, most=500)
"""Those of the latest new words, whose forms are asked for next. `_CHOICES` is what lasts."""


def _choices(new: Numbered) -> tuple[Any, ...]:
    """A lemma and a tag for each class, and the row by which the tagger chooses."""
    fields = list(zip(*_ENTRIES.each(new.strings()), strict=True))
    return (
        new.number([*chain(*fields[:TAGS])]).reshape(len(CLASSES), -1).T,
        stacked(fields[TAGS], np.uint8).reshape(-1, len(CLASSES)),
        stacked(fields[PACKED], np.int16).reshape(-1, WIDTH),
    )


_CHOICES = Columns(_choices, (np.int32, len(CLASSES)), (np.uint8, len(CLASSES)), (np.int16, WIDTH))


def _entry(word: str) -> WordType:
    """Only `each` keeps the table within its bound."""
    return _ENTRIES.get(word) or _ENTRIES.each((word,))[0]


def _derivation(word: str) -> roots.Derivation:
    """From the lemma where that is known, and otherwise from the word itself."""
    if not (analysis := _entry(word)[ANALYSIS]):
        return roots.NONE
    _, lemma, source, _ = analysis
    found = roots.NONE if source == "unknown" else roots.of_lemma(lemma)
    return found if found[1] or source == "name" else roots.of_word(word)


@dataclass(frozen=True, kw_only=True)
class Analyser(NumberedStemmer):
    """Lemmas, tags, stems, roots and patterns, from word lists, simplemma and a small tagger.

    A tag depends on the two words before and the word after, and the lemma on the tag. All else
    depends on the word alone.
    """

    def read(self, words: Numbered) -> tuple[Numbered, Indices]:
        lemmas, tags, rows = _CHOICES(words)
        chosen = shipped_tagger()(rows) + np.arange(0, lemmas.size, len(CLASSES))
        return words.having(lemmas.take(chosen).astype(np.intp)), tags.take(chosen).astype(np.intp)

    def stem(self, word: str) -> str:
        entry = _entry(word)
        return without_suffixes(entry[HOST]) if entry[ANALYSIS] else entry[HOST]

    def root(self, word: str) -> str:
        return _derivation(word)[1]

    def pattern(self, word: str) -> str:
        """That of a nominal's own stem, and of a verb's lemma."""
        _, root, pattern = _derivation(word)
        entry = _entry(word)
        _, lemma, source, inflection = entry[ANALYSIS] or (0.0, "", "unknown", "")
        is_nominal = inflection not in ("perfect", "imperfect")
        if is_nominal and source != "unknown" and roots.of_lemma(lemma)[1]:
            return roots.pattern_of(entry[HOST], root) or pattern
        return pattern

    def bare(self, word: str) -> str:
        return _entry(word)[BARE]
