"""What a word's spelling shows, by the word lists of its language. Any list may be missing."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from spacy_arsum.analysis.article import Article
from spacy_arsum.analysis.caching import Table
from spacy_arsum.analysis.lexicon import Lexicon
from spacy_arsum.analysis.word_types import Types
from spacy_arsum.keyphrases.wording import loses_ending
from spacy_arsum.lang.data import LanguageData
from spacy_arsum.protocols import Mask


class Flags(NamedTuple):
    """Each has one item for each word."""

    prefixed: Mask
    """Whether a conjunction or preposition is written onto its start."""
    coordinated: Mask
    has_case: Mask
    """Whether it has an ending that does the work of a preposition."""
    definite: Mask
    accusative: Mask
    owned: Mask
    """Whether it ends like a word with a possessive pronoun."""
    foreign: Mask
    capital: Mask
    vague: Mask
    dangling: Mask
    link: Mask
    barred: Mask


_BIT = {name: 1 << place for place, name in enumerate(Flags._fields)}
_BITS = np.array([*_BIT.values()], dtype=np.uint16)[:, None]
_TERM = re.compile(r"[^\W\d_][^\W_]+(?:['\u2019\u200c\u200d]\w+)*")
"""H1N1, İzmir'de and words with joiners are terms; letters, numbers and addresses are not."""


def flags(article: Article) -> Flags:
    (bits,) = article.words._types.facts(article._lexicon.once(_Classifier), np.uint16)
    return Flags._make((bits & _BITS).astype(bool))


class _Classifier:
    """Packs the flags of word types into bits."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._language = language = lexicon.language
        self._derive = lexicon.derive
        self._conjunctions = tuple(language.conjunctions)
        self._articles = _listed(language, "articles")
        self._accusatives = _listed(language, "accusatives")
        self._possessives = _listed(language, "possessives")
        self._false_endings = _listed(language, "false_endings")
        self._initials = Table(self._of_initial)
        known = dict.fromkeys(_listed(language, "vague"), _BIT["vague"])
        known |= dict.fromkeys(_listed(language, "not_keyphrases"), _BIT["barred"])
        known |= {article + word: bit for word, bit in known.items() for article in self._articles}
        known |= dict.fromkeys(_listed(language, "dangling"), _BIT["dangling"])
        self._known = known | dict.fromkeys(_listed(language, "phrase_links"), _BIT["link"])

    def __call__(self, new: Types) -> list[list[int]]:
        words = new.strings()
        return [list(map(self._bits, words, self._derive("bare", words)))]

    def _bits(self, word: str, bare: str) -> int:
        bits = self._initials[bare[:1] or " "]
        bits |= self._known.get(self._language.lower(bare) if bits & _BIT["capital"] else bare, 0)
        if bare != word:
            bits |= _BIT["has_case" if loses_ending(word, bare) else "prefixed"]
            bits |= _BIT["coordinated"] * word.startswith(self._conjunctions)
        if bare.startswith(self._articles):
            bits |= _BIT["definite"]
        elif bare.endswith(self._possessives):
            bits |= _BIT["owned"] * (not bare.endswith(self._false_endings))
        elif bare.endswith(self._accusatives):
            bits |= _BIT["accusative"] * (not bare.endswith(self._false_endings))
        if not (bare.isalpha() and len(bare) > 1) and not _TERM.fullmatch(bare):
            bits |= _BIT["barred"]
        return bits

    def _of_initial(self, letter: str) -> int:
        is_foreign = not unicodedata.name(letter, "").startswith(self._language.script or "")
        return _BIT["foreign"] * is_foreign | _BIT["capital"] * letter.isupper()


def _listed(language: LanguageData, name: str) -> tuple[str, ...]:
    """A list's words, of which a line may have several."""
    return tuple(" ".join(language.word_lists.get(name, ())).split())
