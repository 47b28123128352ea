"""Chooses how a keyphrase is shown, among the ways in which the article writes it."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from spacy_arsum.analysis.article import Article
from spacy_arsum.analysis.tokens import word_within

MAX_COMPARED = 30
LEAST_SEEN_WHOLE = 5
MAX_PROCLITICS = 12
"""In characters, of which most may be diacritics."""


def wordings(article: Article, places: Sequence[list[int]], lengths: Sequence[int]) -> list[str]:
    """For each phrase, its commonest variant, as typed, without a conjunction or preposition.

    Where case endings do the work of prepositions, the last word is shown without its own.
    """
    places = [starts[:MAX_COMPARED] for starts in places]
    edges = list(chain(*places))
    for starts, length in zip(places, lengths, strict=True):
        edges += [start + length - 1 for start in starts if length > 1]
    return list(map(_Wording(article, edges), places, lengths))


class _Wording:
    """Words are compared by their numbers. Only those at `edges` need a bare form."""

    def __init__(self, article: Article, edges: list[int]) -> None:
        words = article.words._types
        self._article, self._strings = article, words.table.strings
        self._words: list[int] = words.numbers.tolist()
        written = words[np.array(edges, dtype=np.intp)]
        bare = article._lexicon.forms("bare", written)
        self._bare = dict(zip(written.numbers.tolist(), bare.numbers.tolist(), strict=True))

    def __call__(self, starts: list[int], length: int) -> str:
        article, strings, text = self._article, self._strings, self._article.text
        start = self._commonest(starts, length) if len(starts) > 1 else starts[0]
        last = start + length - 1
        first_word, last_word = self._words[start], self._words[last]
        firsts, ends = article.word_offsets
        head_end = ends.item(start)
        head, rest = text[firsts.item(start) : head_end], text[head_end : ends.item(last)]
        if (bare := self._bare[first_word]) != first_word and not self._is_whole_name(starts):
            head = _without_proclitics(article, head, strings[bare])
        bare = self._bare[last_word]
        if length > 1 and bare != last_word and loses_ending(strings[last_word], strings[bare]):
            rest = text[head_end : firsts.item(last)] + strings[bare]
        return " ".join(word_within(head + rest).split())

    def _commonest(self, starts: list[int], length: int) -> int:
        """A place of the commonest variant, if possible with no proclitic."""
        words, bare = self._words, self._bare
        variants: dict[tuple[int, ...], list[int]] = {}
        for start in starts:
            plain = (bare[words[start]], *words[start + 1 : start + length])
            variants.setdefault(plain, []).append(start)
        places = max(variants.values(), key=len)
        for place in places:
            if bare[words[place]] == words[place]:
                return place
        return places[0]

    def _is_whole_name(self, starts: list[int]) -> bool:
        """What a name starts with every time is part of it, even if it looks like a proclitic."""
        word = self._words[starts[0]]
        return (
            len(starts) >= LEAST_SEEN_WHOLE
            and all(self._words[start] == word for start in starts)
            and not loses_ending(self._strings[word], self._strings[self._bare[word]])
            and bool(self._article.words.tagged("PROPN")[starts].any())
        )


def loses_ending(word: str, bare: str) -> bool:
    """Whether what the stemmer took from a word to make it bare stood at its end."""
    return word[:1] == bare[:1] and not word.endswith(bare)


def _without_proclitics(article: Article, written: str, bare: str) -> str:
    """The word's own end, which keeps its diacritics, unless the proclitic changed its spelling."""
    if written.endswith(bare):
        return bare
    # From the right, so that the proclitic's own diacritic goes with it.
    for cut in range(min(len(written), MAX_PROCLITICS), 0, -1):
        if article.language.clean(written[cut:]) == bare:
            return written[cut:]
    return bare
