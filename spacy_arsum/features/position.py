"""Where a sentence stands, and what kind of document it stands in."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from spacy_arsum import Article, Scores


@dataclass(frozen=True, kw_only=True)
class Lead:
    """The earlier the better: 1 / n^power for the n-th sentence, without headings and furniture."""

    power: float = 1.0
    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        return np.maximum(article.by_document.count_so_far(article.is_body), 1.0) ** -self.power


@dataclass(frozen=True, kw_only=True)
class OpensSection:
    """1 for the sentence after a heading."""

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        opens = np.zeros(len(article))
        opens[1:] = article.is_heading[:-1]
        opens[article.by_document.firsts] = 0
        return opens


@dataclass(frozen=True, kw_only=True)
class LongDocument:
    """How far the document is a long one, from 0 to 1. It is the same for every sentence."""

    words: int = 1200
    """The length at which it is one half."""
    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        return longness(article, self.words)


@dataclass(frozen=True, kw_only=True)
class EditedDocument:
    """How far the document is a short one with a title or paragraphs, from 0 to 1.

    Such a text was laid out by its writer, and tends to put its point first. One without either is
    often a passage from something longer. The value is the same for every sentence.
    """

    words: int = 1200
    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        documents, paragraphs = article.by_document, article.paragraphs
        has_paragraphs = paragraphs[documents.edges[1:] - 1] > paragraphs[documents.firsts]
        is_edited = documents.spread(has_paragraphs | (article.title.by_document.sizes > 0))
        return np.asarray(is_edited * (1 - longness(article, self.words)))


def longness(article: Article, half: int) -> Scores:
    """For each sentence: 0 in a short document, 1 in a long one, and one half at `half` words."""
    return article.by_document.spread(1 / (1 + (half / article.words.by_document.sizes) ** 2))
