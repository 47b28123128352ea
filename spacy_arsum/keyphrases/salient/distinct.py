"""Leaves out phrases that say again what better ones have said."""

from collections.abc import Iterable, Iterator

import numpy as np

from spacy_arsum.keyphrases.candidates import Candidates
from spacy_arsum.keyphrases.salient.clues import KINDS, Clues
from spacy_arsum.protocols import Indices

MOST_WORDS_SHARED = 0.6
MOST_PLACES_WITHIN = 0.25
KEY = 8
"""The bytes of a key."""


class Distinct:
    """Drops the candidates that better ones largely cover, and short forms.

    So a country that is mostly named alone stays beside a longer phrase that holds it.
    """

    def __init__(self, found: Candidates, clues: Clues, spellings: Indices) -> None:
        # Slices of bytes are the cheapest values to cut and to compare.
        self._found, self._names = found, clues.kinds[KINDS.index("name")].tobytes()
        self._lemmas, self._spellings = clues.keys.tobytes(), spellings.astype(np.int64).tobytes()

    def __call__(self, ranked: Iterable[int]) -> Iterator[int]:
        """Some of one document's groups, in the order given."""
        found, spellings = self._found, self._spellings
        taken: set[int] = set()
        written: set[bytes] = set()
        said: set[bytes] = set()
        shortened: set[bytes] = set()
        for group in ranked:
            length = found.lengths.item(group)
            starts = found.starts[found.edges.item(group) : found.edges.item(group + 1)].tolist()
            words = {start + offset for offset in range(length) for start in starts}
            if shared := len(words & taken):
                if shared > MOST_WORDS_SHARED * len(words):
                    continue
                within = [taken.issuperset(range(start, start + length)) for start in starts]
                if sum(within) > MOST_PLACES_WITHIN * len(starts):
                    continue
            first, after = starts[0], starts[0] + length
            lemmas = self._lemmas[KEY * first : KEY * after]
            # A name is shortened to its last word, and any other phrase to its two ends.
            short = lemmas[-KEY:] if all(self._names[first:after]) else lemmas[:KEY] + lemmas[-KEY:]
            # Context can give one spelling two lemmas, and so make two candidates of it.
            variants = {spellings[KEY * start : KEY * (start + length)] for start in starts}
            if short not in said and lemmas not in shortened and written.isdisjoint(variants):
                taken |= words
                written |= variants
                said.add(lemmas)
                shortened.add(short)
                yield group
