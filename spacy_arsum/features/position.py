"""Where a sentence stands, and what kind of document it stands in."""

from dataclasses import dataclass

import numpy as np

from spacy_arsum.analysis.article import Article
from spacy_arsum.protocols import Scores


@dataclass(frozen=True, kw_only=True)
class Lead:
    """The earlier the better: 1 / n^power for the n-th sentence, not counting headings."""

    power: float = 1.0

    def __call__(self, article: Article) -> Scores:
        return np.maximum(np.cumsum(~article.is_heading), 1.0) ** -self.power


@dataclass(frozen=True, kw_only=True)
class OpensSection:
    """1 for the sentence after a heading."""

    def __call__(self, article: Article) -> Scores:
        opens = np.zeros(len(article))
        opens[1:] = article.is_heading[:-1]
        return opens


@dataclass(frozen=True, kw_only=True)
class LongDocument:
    """How far the document is a long one, from 0 to 1. It is the same for every sentence."""

    words: int = 1200
    """The length at which it is one half."""

    def __call__(self, article: Article) -> Scores:
        return np.full(len(article), longness(article, self.words))


@dataclass(frozen=True, kw_only=True)
class EditedDocument:
    """How far the document is a short one with a title or paragraphs, from 0 to 1.

    Such a text was laid out by its writer, and tends to put its point first. One without either is
    often a passage from something longer. The value is the same for every sentence.
    """

    words: int = 1200

    def __call__(self, article: Article) -> Scores:
        is_edited = article.paragraphs[-1] > 0 or len(article.title) > 0
        return np.full(len(article), is_edited * (1 - longness(article, self.words)))


def longness(article: Article, half: int) -> float:
    """From 0 for a short article to 1 for a long one; one half at `half` words."""
    return 1 / (1 + (half / len(article.words)) ** 2)
