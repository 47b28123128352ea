"""How a sentence is built, whatever it is about."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from spacy.parts_of_speech import IDS as TAG_IDS

from spacy_arsum import Article, ConfigError, Scores, unknown

OPENING_WORDS = 6


@dataclass(frozen=True, kw_only=True)
class LogLength:
    """The logarithm of the number of words."""

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        return np.log(article.lengths)


@dataclass(frozen=True, kw_only=True)
class TagShare:
    """The share of words that have a tag. Many verbs mark narrative detail."""

    tag: str = "VERB"
    batched: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if self.tag not in TAG_IDS:
            raise ConfigError(unknown("tag", self.tag, filter(None, TAG_IDS)))

    def __call__(self, article: Article) -> Scores:
        return article.count(article.words.tagged(self.tag)) / article.lengths


@dataclass(frozen=True, kw_only=True)
class Definition:
    """1 where a phrase of the language's list `definition` stands in the first few words."""

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        starts = article.find("definition")
        places = starts - article.first_words[article.sentence_of[starts]]
        # A pronoun that opens a sentence points back; after a subject it is the copula.
        defines = (places < OPENING_WORDS) & ((places > 0) | ~article.words.is_stop[starts])
        return np.minimum(article.count(starts[defines]), 1)


@dataclass(frozen=True, kw_only=True)
class Continues:
    """1 for a clause that goes on with the sentence before it."""

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        return article.continues.astype(float)
