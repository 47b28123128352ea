"""TextRank, LexRank and LSA over any sentence representation (Naji et al.)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from spacy_arsum import ROUNDING, Article, Edge, Scores, scaled_to_max
from spacy_arsum.features.graph.pagerank import backward_pagerank, edge_blocks, pagerank
from spacy_arsum.features.graph.svd import concepts
from spacy_arsum.features.graph.vectors import OverVectors

Share = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True, kw_only=True)
class TextRank(OverVectors):
    """PageRank over edges that weigh the cosine of two sentences (equations 10 and 11)."""

    threshold: Share = 0.0
    damping: Annotated[float, Field(gt=0, lt=1)] = 0.85
    direction: Literal["both", "backward"] = "both"
    weighted: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        vectors = self.vectors(article)
        rank = backward_pagerank if self.is_directed else pagerank
        scores = rank(
            vectors, threshold=self.threshold, weighted=self.weighted, damping=self.damping
        )
        return scaled_to_max(scores)

    @property
    def is_directed(self) -> bool:
        return self.direction == "backward"

    def edges(self, article: Article) -> Iterator[Edge]:
        vectors = self.vectors(article)
        rows = chain.from_iterable(edge_blocks(vectors, self.threshold, self.weighted))
        for later, row in enumerate(rows):
            for earlier in np.flatnonzero(row[:later]).tolist():
                yield later, earlier, float(row[earlier])


@dataclass(frozen=True, kw_only=True)
class LexRank(TextRank):
    """PageRank over equal edges between sentences whose cosine is above the threshold."""

    threshold: Share = 0.2
    weighted: ClassVar[bool] = False


@dataclass(frozen=True, kw_only=True)
class Lsa(OverVectors):
    """How well a sentence expresses the article's strongest latent concepts.

    Steinberger and Ježek (2004) take its length in the space of those concepts. Gong and Liu
    (2001) take the best sentence of each concept in turn.
    """

    method: Literal["steinberger-jezek", "gong-liu"] = "steinberger-jezek"
    max_concepts: Annotated[int, Field(ge=1)] = 50
    min_strength: Share = 0.5

    def __call__(self, article: Article) -> Scores:
        strengths, loadings = concepts(self.vectors(article), self.max_concepts)
        if self.method == "gong-liu":
            return _in_turn(loadings)
        strong = strengths >= (self.min_strength - ROUNDING) * strengths.max(initial=0)
        return scaled_to_max(np.linalg.norm(strengths[strong, None] * loadings[strong], axis=0))


def _in_turn(loadings: Scores) -> Scores:
    """1 / k for the sentence that the k-th concept takes, and 0 for one that none takes."""
    scores = np.zeros(loadings.shape[1])
    for turn, concept in enumerate(loadings.round(8), start=1):
        scores[np.where(scores > 0, -np.inf, concept).argmax()] = 1 / turn
    return scores
