"""The spanning-tree rank and overlap removal of Elbarougy, Behery and El Khatib (2019)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from spacy_arsum import (
    ROUNDING,
    Article,
    Edge,
    Indices,
    Rows,
    Scores,
    above,
    dot_rows,
    overlap_rows,
    scaled_to_max,
    unit_rows,
)
from spacy_arsum.features.graph.vectors import OverVectors


@dataclass(frozen=True, kw_only=True)
class SpanningTree(OverVectors):
    """A sentence's children in a tree over cosine plus shared nouns (equations 5 and 6)."""

    tree: Literal["minimum", "maximum"] = "maximum"
    noun_weight: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 1.0

    def __call__(self, article: Article) -> Scores:
        parents = [parent for parent, _, _ in self.edges(article)]
        children = np.bincount(np.array(parents, dtype=np.intp), minlength=len(article))
        return scaled_to_max(children.astype(float))

    def edges(self, article: Article) -> Iterator[Edge]:
        cosines = dot_rows(unit_rows(self.vectors(article)))
        nouns = overlap_rows(article.terms_of(article.words.tagged("NOUN", "PROPN")))
        return spanning_tree(
            lambda index: cosines(index) + self.noun_weight * nouns(index),
            len(article),
            maximum=self.tree == "maximum",
        )


def spanning_tree(weights: Rows, count: int, *, maximum: bool) -> Iterator[Edge]:
    """Prim's tree from the first sentence, as (parent, child, weight).

    Among equal edges, the earliest sentence joins next, under the parent that joined first.
    """
    sign = -1 if maximum else 1
    costs = np.full(count, np.inf)
    parents = np.zeros(count, dtype=np.intp)
    is_outside = np.ones(count, dtype=bool)
    newest = 0
    for _ in range(count - 1):
        is_outside[newest], costs[newest] = False, np.inf
        offers = sign * weights(newest)
        is_better = is_outside & (offers < costs - ROUNDING)
        costs[is_better], parents[is_better] = offers[is_better], newest
        newest = int((costs <= costs.min() + ROUNDING).argmax())
        yield int(parents[newest]), newest, sign * float(costs[newest])


@dataclass(frozen=True, kw_only=True)
class WithoutOverlap:
    """Passes over a sentence that shares too many of its terms with one already taken.

    Such sentences come last, so a ratio is still a share of the whole article.
    """

    threshold: Annotated[float, Field(ge=0, le=1)] = 0.5

    def __call__(self, article: Article, scores: Scores, candidates: Indices) -> Indices:
        overlaps = overlap_rows(article.terms())
        is_covered = np.zeros(len(article), dtype=bool)
        taken, passed = [], []
        for index in candidates.tolist():
            if is_covered[index]:
                passed.append(index)
            else:
                taken.append(index)
                is_covered |= above(overlaps(index), self.threshold)
        return np.array(taken + passed, dtype=np.intp)
