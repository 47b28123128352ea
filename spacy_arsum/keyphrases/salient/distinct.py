"""Leaves out phrases that say again what better ones have said."""

from collections.abc import Iterable, Iterator, Sequence

from spacy_arsum.keyphrases.salient.clues import KINDS, Clues
from spacy_arsum.protocols import Phrase

MOST_WORDS_SHARED = 0.6
MOST_PLACES_WITHIN = 0.25


def distinct(ranked: Iterable[Phrase], clues: Clues, spellings: Sequence[int]) -> Iterator[Phrase]:
    """The phrases, without those that better ones largely cover, and without short forms.

    So a country that is mostly named alone stays beside a longer phrase that holds it.
    """
    names = clues.kinds[KINDS.index("name")].tobytes()
    taken: set[int] = set()
    said: set[tuple[object, ...]] = set()
    shortened: set[tuple[object, ...]] = set()
    for phrase in ranked:
        length, starts = phrase.length, phrase.starts.tolist()
        words = {start + offset for offset in range(length) for start in starts}
        if shared := len(words & taken):
            within = sum([taken.issuperset(range(start, start + length)) for start in starts])
            if within > MOST_PLACES_WITHIN * len(starts) or shared > MOST_WORDS_SHARED * len(words):
                continue
        first = slice(starts[0], starts[0] + length)
        lemmas = tuple(clues.keys[first].tolist())
        # A name is shortened to its last word, and any other phrase to its two ends.
        short = lemmas[-1:] if all(names[first]) else (lemmas[0], lemmas[-1])
        # Context can give one spelling two lemmas, and so make two candidates of it.
        variants = {tuple(spellings[start : start + length]) for start in starts}
        if short not in said and lemmas not in shortened and said.isdisjoint(variants):
            taken |= words
            said.update(variants, [lemmas])
            shortened.add(short)
            yield phrase
