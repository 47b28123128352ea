"""Bases for stemmers that answer in arrays, which spares a Python object for each token."""

from collections.abc import Callable, Sequence

import numpy as np
from spacy.parts_of_speech import NAMES as TAG_NAMES

from spacy_arsum.analysis.word_types import Columns, Numbered, numbered
from spacy_arsum.protocols import Indices, Reading, Stemmer


class NumberedStemmer(Stemmer):
    def read(self, words: Numbered) -> tuple[Numbered, Indices]:
        """Each word's lemma, and spaCy's number for its tag."""
        raise NotImplementedError

    def __call__(self, words: Sequence[str]) -> list[Reading]:
        lemmas, tags = self.read(numbered(words))
        return list(map(Reading, lemmas.strings(), map(TAG_NAMES.__getitem__, tags.tolist())))


def untagged(lemma: Callable[[str], str]) -> Callable[[Numbered], tuple[Numbered, Indices]]:
    """The `read` of a stemmer whose lemma depends on the word alone."""
    lemmas = Columns(lambda new: [new.number(list(map(lemma, new.strings())))], np.intp)
    return lambda words: (words.having(lemmas(words)[0]), np.zeros(len(words), dtype=np.intp))
