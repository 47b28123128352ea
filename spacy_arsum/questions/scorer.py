"""The default scorer: one linear model for which sentence answers, one for whether any does."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from spacy_arsum import Arrays, Article, ConfigError, Lesson, Matches, Scores, Search, Words
from spacy_arsum.config import weights
from spacy_arsum.questions.collection import Collection
from spacy_arsum.questions.features import Features, features_of
from spacy_arsum.questions.parsing import parse_question

SHIPPED = "spacy_arsum:models/questions.npz"
TEMPERATURE = 2.0
"""A sentence's match is the best one's times exp(its log odds against that one / this)."""


@dataclass(kw_only=True)
class TrainedScorer:
    """Weighs matching words in a sentence, its neighbours, its paragraph and its headings.

    The settings are log odds that the training sets cannot teach: for a heading that holds the
    whole question, for a list's opener that does, and for the numbered part that it names.
    """

    heading: float = 2.0
    opener: float = 2.5
    number: float = 12.0

    def __post_init__(self) -> None:
        self._models: tuple[dict[str, float], dict[str, float]] | None = None

    def __call__(self, articles: Iterable[Article]) -> Search:
        if self._models is None:
            self.load(weights.read(SHIPPED)["scorer"])
        return partial(self._search, Collection(articles))

    def fit(self, lessons: Sequence[Lesson]) -> Arrays | None:
        from spacy_arsum.questions.fitting import fit

        return fit(lessons)

    def load(self, arrays: Arrays) -> None:
        which, whether = (
            dict(zip(arrays[f"{model}_features"].tolist(), arrays[model].tolist(), strict=True))
            for model in ("which", "whether")
        )
        self._models = which, whether

    def _search(self, collection: Collection, question: Words) -> Matches:
        features = features_of(parse_question(question, collection), collection)
        if features is None:
            return Matches(np.zeros(len(collection)))
        match = self._match(features)
        # An exception must not be read without its rule, so the rule comes first.
        is_exception = collection.is_exception & ~collection.opens_document & (match > 0)
        for index in is_exception.nonzero()[0][::-1]:
            if match[index - 1] and match[index] > match[index - 1]:
                match[index - 1] = match[index]
        return Matches(match, features.marks)

    def _match(self, features: Features) -> Scores:
        assert self._models
        which, whether = self._models
        set_weights = {"heading": self.heading, "opener": self.opener, "number": self.number}
        odds = _log_odds(features.which, which) + _log_odds(features.structure, set_weights)
        best = odds.argmax()
        answered = _log_odds({**features.whether, "bias": np.ones(len(odds))}, whether)[best]
        answered += self.number * features.structure["number"][best]
        probability = np.exp(-np.logaddexp(0, -answered))  # The logistic function.
        measured = probability * np.exp((odds - odds[best]) / TEMPERATURE)
        # What the shortlist left out follows it, in the order of the first pass.
        match = features.first_pass * (measured.min() / features.first_pass[features.rows].min())
        match[features.rows] = measured
        return np.asarray(match)


def _log_odds(features: Mapping[str, Scores], model: Mapping[str, float]) -> Scores:
    if unknown := model.keys() - features.keys():
        raise ConfigError(f"the scorer's weights are for an unknown feature, {min(unknown)!r}")
    return np.asarray(np.array([*model.values()]) @ np.array([features[name] for name in model]))
