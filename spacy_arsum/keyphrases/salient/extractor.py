"""Ranks noun phrases with a small trained model, and leaves out near-duplicates."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_arsum.analysis.article import Article
from spacy_arsum.analysis.words import among
from spacy_arsum.errors import ConfigError
from spacy_arsum.keyphrases.labels import check_features
from spacy_arsum.keyphrases.salient.clues import clues
from spacy_arsum.keyphrases.salient.distinct import distinct
from spacy_arsum.keyphrases.salient.examples import examples
from spacy_arsum.keyphrases.salient.features import FEATURES, measured, plausible
from spacy_arsum.keyphrases.salient.model import Model, built_in, fitted
from spacy_arsum.protocols import Arrays, Keys, Lesson, Phrase


@dataclass(kw_only=True)
class Salient:
    """Noun phrases ranked by frequency, position, form and completeness. Trainable."""

    max_length: int = 4
    """The most words in a phrase."""
    title_weight: float = 1.0
    """What is added to the log odds of a phrase whose words are all in the title."""

    def __post_init__(self) -> None:
        if not 1 <= self.max_length <= 10:
            raise ConfigError(f"max_length must be from 1 to 10, not {self.max_length}")
        if not math.isfinite(self.title_weight):
            raise ConfigError(f"title_weight must be a finite number, not {self.title_weight}")
        self._model = built_in()

    def __call__(self, article: Article) -> Iterator[Phrase]:
        words = clues(article)
        found, features = measured(words, self.max_length)
        odds, allowed = self._model(features), plausible(features)
        if len(title := _title_keys(article)):
            shares = found.words_in(among(words.keys, np.sort(title))) / found.lengths
            odds += self.title_weight * shares**2
            allowed |= shares == 1
        groups = allowed.nonzero()[0]
        groups = groups[(-odds[groups]).argsort()]
        ranked = (found.phrase(group, _logistic(odds.item(group))) for group in groups.tolist())
        return distinct(ranked, words, article.words.numbered.numbers.tolist())

    def fit(self, lessons: Sequence[Lesson]) -> Arrays | None:
        labelled = (lesson for lesson in lessons if lesson.keyphrases and len(lesson.article))
        found = [example for lesson in labelled for example in examples(lesson, self.max_length)]
        if not found:
            return None
        features, wanted = (np.concatenate(part, axis=-1) for part in zip(*found, strict=True))
        if wanted.all():
            return None
        return {"features": np.array(FEATURES), **fitted(features, wanted)._asdict()}

    def load(self, arrays: Arrays) -> None:
        check_features(arrays, FEATURES)
        self._model = Model(*(arrays[name] for name in Model._fields))


def _title_keys(article: Article) -> Keys:
    """The lemmas of the title, or else of a heading that opens the text."""
    if len(article.title) or not article.is_heading[0]:
        return article.title.keys("lemma")
    return article.words.keys("lemma")[: article.lengths[0]]


def _logistic(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2
