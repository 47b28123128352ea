"""The running words of a text, as arrays."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, Self, TypeAlias, cast, get_args

import numpy as np
from spacy.parts_of_speech import IDS as TAG_IDS

from spacy_arsum.analysis import lexicon as flag
from spacy_arsum.analysis.caching import cached
from spacy_arsum.analysis.lexicon import Lexicon, Spelled
from spacy_arsum.analysis.tokens import cut
from spacy_arsum.analysis.word_types import Numbered, numbered
from spacy_arsum.protocols import Indices, Keys, Mask

Form: TypeAlias = Literal["surface", "stem", "lemma", "root"]
FORMS: tuple[Form, ...] = get_args(Form)


class Words:
    """Every array has one item for each word. Punctuation and space are not words."""

    def __init__(
        self, lexicon: Lexicon, spelled: Spelled, lemma_keys: Keys, tags: Keys, opens: Mask
    ) -> None:
        """All arguments but the first have one item for each token. `opens` starts sentences."""
        self._lexicon, self._spelled, self._opens = lexicon, spelled, opens
        self.tokens: Indices = (spelled.flags & flag.WORD).nonzero()[0]
        """Each word's index among the tokens."""
        self.numbered: Numbered = spelled.spellings[self.tokens]
        self._flags = spelled.flags[self.tokens]
        self._tags = tags[self.tokens].view(np.int64)
        self._keys: dict[str, Keys] = {
            "surface": spelled.norms[self.tokens],
            "lemma": lemma_keys[self.tokens],
        }
        self._searched: dict[str, tuple[Indices, Indices, list[int]]] = {}

    @classmethod
    def of(cls, text: str, lexicon: Lexicon) -> Self:
        """The words of a short text beside the article, such as its title."""
        spelled = lexicon.spelling.spell(numbered(cut(text)[0]))
        _, tags, lemma_keys = lexicon.analyse(spelled)
        return cls(lexicon, spelled, lemma_keys, tags, np.zeros(len(tags), dtype=bool))

    def __len__(self) -> int:
        return len(self.tokens)

    @cached
    def spellings(self) -> list[str]:
        """The words as their language cleans them: as spelled, without diacritics."""
        return self.numbered.strings()

    @cached
    def is_stop(self) -> Mask:
        return self._has(flag.STOP)

    @cached
    def is_number(self) -> Mask:
        return self._has(flag.NUMBER)

    @cached
    def joined(self) -> Mask:
        """Whether a word follows the one before with no punctuation or sentence end between."""
        punctuation = self._spelled.flags & (flag.PUNCT | flag.OPENS_WITH_PUNCT)
        breaks = np.logical_or(punctuation, self._opens).cumsum()[self.tokens]
        joined = np.zeros(len(self), dtype=bool)
        joined[1:] = (breaks[1:] == breaks[:-1]) & ~self._has(flag.ENDS_WITH_PUNCT)[:-1]
        return joined

    def tagged(self, *tags: str) -> Mask:
        """Whether a word has one of these Universal Dependencies tags. `""` is no tag."""
        tagged: Mask = _tag_table(tags)[self._tags]
        return tagged

    def keys(self, form: Form) -> Keys:
        """A number for each word, equal for words that are the same in this form."""
        if form not in self._keys:
            self._keys[form] = self._lexicon.keys(self._lexicon.forms(form, self.numbered))
        return self._keys[form]

    def find(self, phrases: Sequence[str], form: Form = "surface") -> Indices:
        """Where any of the phrases starts. Matches do not overlap, and the longest one wins."""
        may_start, by_first = self._prepared(tuple(phrases), form)
        if form not in self._searched:
            self._searched[form] = *_buckets(self.keys(form)), self.keys(form).tolist()
        of_words, of_pairs, keys = self._searched[form]
        places = (may_start.take(of_words) | may_start.take(of_pairs)).nonzero()[0]
        starts, free = [], 0
        for start in places.tolist():
            for phrase in by_first.get(keys[start], ()) if start >= free else ():
                end = start + len(phrase)
                if keys[start:end] == phrase and all(self._joints[start + 1 : end]):
                    starts.append(start)
                    free = end
                    break
        return np.array(starts, dtype=np.intp)

    @cached
    def _joints(self) -> bytes:
        return self.joined.tobytes()

    def _has(self, bit: int) -> Mask:
        has: Mask = (self._flags & bit).astype(bool)
        return has

    def _keys_of(self, text: str, form: Form) -> Keys:
        if form != "surface":
            return Words.of(text, self._lexicon).keys(form)
        # Hundreds of listed phrases need not wait for the stemmer at start-up.
        _, norms, flags = self._lexicon.spelling.spell(numbered(cut(text)[0]))
        return norms[(flags & flag.WORD).nonzero()]

    def _prepared(self, phrases: tuple[str, ...], form: Form) -> "_Phrases":
        prepared = self._lexicon.phrase_lists
        if (found := prepared.get((phrases, form))) is None:
            prefixes = ("", *self._lexicon.language.conjunctions) if form == "surface" else ("",)
            texts = (prefix + phrase for phrase in phrases for prefix in prefixes)
            sequences = (self._keys_of(text, form).tolist() for text in texts)
            found = np.zeros(_BUCKETS, dtype=bool), dict[int, list[list[int]]]()
            for keys in sorted(filter(None, sequences), key=len, reverse=True):
                found[0][_buckets(np.array(keys, dtype=np.uint64))[len(keys) > 1][0]] = True
                found[1].setdefault(keys[0], []).append(keys)
            if len(prepared) > 100:  # Each document may bring a list of its own, its concepts.
                prepared.clear()
            prepared[phrases, form] = found
        return cast(_Phrases, found)


_BUCKETS = 2**14
_Phrases: TypeAlias = tuple[Mask, dict[int, list[list[int]]]]
"""A quick filter on the bucket of a phrase's start, and the phrases by their first key."""


def _buckets(keys: Keys) -> tuple[Indices, Indices]:
    """The bucket of each word, and that of the word with the next one."""
    of_words = keys.view(np.int64) & _BUCKETS - 1
    of_pairs = of_words.copy()
    of_pairs[:-1] ^= of_words[1:] >> 1
    return of_words, of_pairs


@cache
def _tag_table(tags: tuple[str, ...]) -> Mask:
    wanted = np.zeros(max(TAG_IDS.values()) + 1, dtype=bool)
    wanted[[TAG_IDS[tag] for tag in tags]] = True
    return wanted


def among(keys: Keys, ordered: Keys) -> Mask:
    """`np.isin` for sorted candidates, at a fifth of its cost on one article."""
    if not len(ordered):
        return np.zeros(len(keys), dtype=bool)
    found: Mask = ordered.take(ordered.searchsorted(keys), mode="clip") == keys
    return found
