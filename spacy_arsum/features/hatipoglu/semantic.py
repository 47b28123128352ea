"""The semantic features. Equations are those of Hatipoglu and Omurca (2016)."""

import re
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from spacy_arsum import Article, Scores, Terms, scaled_to_max
from spacy_arsum.features.graph.svd import concepts

DECIMALS = 9
"""Beyond these, digits are rounding error: it must not decide a comparison, or be scaled to 1."""

_QUALIFIER = re.compile(r"\s\([^()]*\)$")


@dataclass(frozen=True, kw_only=True)
class CrossMethod:
    """A sentence's part in the article's strongest latent concepts, relative to the best.

    Equation 7, as the prose gives it: in each row of Vᵀ, zero what is below the row's mean,
    multiply by the singular value, and add up each sentence's column.
    """

    max_concepts: Annotated[int, Field(ge=1)] = 5

    def __call__(self, article: Article) -> Scores:
        strengths, loadings = concepts(article.vectors, self.max_concepts)
        above = (loadings - loadings.mean(axis=1, keepdims=True)).round(DECIMALS) >= 0
        sums = strengths @ (loadings * above)
        # A row's mean can be negative, and so can what is kept of the row.
        return scaled_to_max(sums - min(sums.min(), 0))


@dataclass(frozen=True, kw_only=True)
class MeaningfulWords:
    """The terms that crowd into one passage more than chance allows (the Helmholtz principle).

    Equations 8 to 11. A term seen m times in a passage and K times in an article that is N times
    as long has the meaning -log(C(K, m) / N^(m - 1)) / m there. A sentence adds up the greatest
    meaning of each of its terms, where that is above 0; the result is relative to the best.
    """

    window: Annotated[int, Field(ge=1)] = 4
    """The sentences in a passage."""

    def __call__(self, article: Article) -> Scores:
        terms = article.terms()
        return scaled_to_max(terms.sums(self._meanings(article)[terms.columns]))

    def _meanings(self, article: Article) -> Scores:
        counted = ~article.words.is_stop
        keys = article.words.keys(article.term)[counted]
        passages = Terms(keys, article.sentence_of[counted] // self.window, len(article))
        here = passages.counts.astype(np.intp)
        overall = passages.frequencies.astype(np.intp)[passages.columns]
        times_as_long = len(keys) / passages.sums(passages.counts)[passages.rows]
        log_factorial = np.log(np.arange(overall.max(initial=0) + 1).clip(1)).cumsum()
        log_ways = log_factorial[overall] - log_factorial[here] - log_factorial[overall - here]
        log_false_alarms = log_ways - (here - 1) * np.log(times_as_long)
        meanings = np.zeros(len(passages.keys))
        np.maximum.at(meanings, passages.columns, -log_false_alarms / here)
        return meanings.round(DECIMALS)


@dataclass(frozen=True, kw_only=True)
class Concepts:
    """How many of `doc._.concepts`, such as an article's links, a sentence names.

    Equation 12, relative to the best sentence. It is 0 without concepts.
    """

    def __call__(self, article: Article) -> Scores:
        wanted = _concept_terms(article)
        keys = article.words.keys(article.term).tolist()
        sentences = article.sentence_of.tolist()
        lengths: dict[int, set[int]] = {}
        for concept in wanted:
            lengths.setdefault(concept[0], set()).add(len(concept))
        mentions = {
            (sentences[start], run)
            for start, key in enumerate(keys)
            for length in lengths.get(key, ())
            if (run := tuple(keys[start : start + length])) in wanted
            and sentences[start] == sentences[start + len(run) - 1]
        }
        counts = np.bincount([sentence for sentence, _ in mentions], minlength=len(article))
        return scaled_to_max(counts.astype(float))


def _concept_terms(article: Article) -> set[tuple[int, ...]]:
    """Each concept's terms, without the qualifier of a page title, as in "Mercury (planet)"."""
    analysed = (article.analyse(_QUALIFIER.sub("", name)) for name in set(article.concepts))
    return {tuple(one.keys(article.term).tolist()) for one in analysed if not one.is_stop.all()}
