"""Finds the word types of a collection that resemble a question's words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike
from spacy.strings import get_string_id

from spacy_arsum import Indices, Keys, Mask, Scores, Words
from spacy_arsum.questions.cues import fold_hamza

# Bit flags, with the count of shared trigrams above them, so one sparse product gives them all.
SURFACE, LEMMA, STEM, ROOT, FORM, TRIGRAM = 1, 2, 4, 8, 16, 64
LEAST_DICE = 0.45
LONGEST_WORD = 40


class WordType(NamedTuple):
    surface: str
    lemma: str
    stem: str
    root: str
    is_stop: bool


class WordMatches(NamedTuple):
    """Each field has an item for each pair of a question's word and a type or word like it."""

    asked: Indices
    found: Indices
    surface: Mask
    lemma: Mask
    stem: Mask
    same: Mask
    """Whether any of one's spelling, lemma and stem is any of the other's."""
    root: Mask
    letters: Scores
    """Dice's coefficient of their stems' letter trigrams."""

    def at(self, pairs: Indices | Mask) -> "WordMatches":
        return WordMatches._make(column[pairs] for column in self)


def word_types(words: Words, places: Sequence[int]) -> list[WordType]:
    forms = [words.strings(form) for form in ("surface", "lemma", "stem", "root")]
    surface, lemma, stem, root = ([fold_hamza(f[i].lower()) for i in places] for f in forms)
    return list(map(WordType, surface, lemma, stem, root, words.is_stop[list(places)].tolist()))


class Vocabulary:
    """A sparse matrix with a row for each form or trigram, and a column for each type."""

    def __init__(self, types: Sequence[WordType]) -> None:
        self.surfaces = [one.surface for one in types]
        keys, owners, values = _index_entries(types)
        self._keys, rows = np.unique(keys, return_inverse=True)
        shape = len(self._keys), len(types)
        self._matrix = scipy.sparse.csr_array((values, (rows.astype(np.int32), owners)), shape)
        self._matrix.data = self._matrix.data.clip(max=TRIGRAM)  # A stem may repeat a trigram.
        self._trigrams = _trigram_counts(types)

    def spelled(self, surfaces: Sequence[str]) -> dict[int, Indices]:
        """The types with each of these spellings, by its index, where there are any."""
        rows, is_known = self._rows(_keys("s", surfaces))
        edges, types = self._matrix.indptr, self._matrix.indices
        return {
            i: types[edges[rows[i]] : edges[rows[i] + 1]].astype(np.intp)
            for i in is_known.nonzero()[0].tolist()
        }

    def like(self, asked: Sequence[WordType]) -> WordMatches:
        keys, owners, _ = _index_entries(asked)
        rows, is_known = self._rows(keys)
        wanted = np.unique(owners[is_known].astype(np.intp) * len(self._keys) + rows[is_known])
        edges = wanted.searchsorted(np.arange(len(asked) + 1) * len(self._keys))
        # With wider indexes than the matrix has, scipy would copy all of the matrix's.
        narrow = self._matrix.indices.dtype
        layout = (wanted % len(self._keys)).astype(narrow), edges.astype(narrow)
        ones = np.ones(len(wanted), np.int16)
        shared = (
            scipy.sparse.csr_array((ones, *layout), (len(asked), len(self._keys))) @ self._matrix
        )
        word = np.arange(len(asked)).repeat(np.diff(shared.indptr))
        found, code = shared.indices.astype(np.intp), shared.data
        dice = 2 * (code // TRIGRAM) / (_trigram_counts(asked)[word] + self._trigrams[found])
        same, root = code % TRIGRAM & ~ROOT > 0, code & ROOT > 0
        letters = np.where(same, 1, dice * (dice >= LEAST_DICE))
        surface, lemma, stem = (code & form > 0 for form in (SURFACE, LEMMA, STEM))
        pairs = WordMatches(word, found, surface, lemma, stem, same, root, letters)
        return pairs.at(root | (letters > 0))

    def _rows(self, keys: Keys) -> tuple[Indices, Mask]:
        rows = self._keys.searchsorted(keys)
        return rows, self._keys.take(rows, mode="clip") == keys


def _index_entries(types: Sequence[WordType]) -> tuple[Keys, np.ndarray, np.ndarray]:
    """The key, type and value of each entry. A stop word has only its spelling."""
    content = [i for i, one in enumerate(types) if not one.is_stop]
    forms = [(i, form) for i in content for form in dict.fromkeys(types[i][:3])]
    worded = [i for i in content if types[i].stem.isalpha()]
    trigrams, stems = _trigram_keys([types[i].stem[:LONGEST_WORD] for i in worded])
    entries: tuple[tuple[Keys, ArrayLike, int], ...] = (
        (_keys("s", [one.surface for one in types]), range(len(types)), SURFACE),
        (_keys("l", [types[i].lemma for i in content]), content, LEMMA),
        (_keys("t", [types[i].stem for i in content]), content, STEM),
        (_keys("r", [types[i].root for i in content]), content, ROOT),
        (_keys("f", [form for _, form in forms]), [i for i, _ in forms], FORM),
        (trigrams, np.array(worded, np.int32)[stems], TRIGRAM),
    )
    keys, owners, values = zip(*entries, strict=True)
    return (
        np.concatenate(keys),
        np.concatenate([np.asarray(part, np.int32) for part in owners]),
        np.array(values, np.int16).repeat([*map(len, keys)]),
    )


def _keys(kind: str, strings: Sequence[str]) -> Keys:
    return np.array([get_string_id(f"{kind}:{string}") for string in strings], np.uint64)


def _trigram_keys(stems: Sequence[str]) -> tuple[Keys, Indices]:
    """One trigram around each letter, with the index of its stem."""
    codes = np.frombuffer(f" {' '.join(stems)} ".encode("utf-32-le"), np.uint32).astype(np.uint64)
    is_letter = codes[1:-1] != ord(" ")
    keys = codes[:-2] << np.uint64(42) | codes[1:-1] << np.uint64(21) | codes[2:]
    return keys[is_letter], (~is_letter).cumsum()[is_letter]


def _trigram_counts(types: Sequence[WordType]) -> Indices:
    return np.array([len(one.stem) for one in types], np.intp).clip(1, LONGEST_WORD)
