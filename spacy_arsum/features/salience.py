"""How much of what the article is about a sentence holds. Each takes time linear in the text."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from spacy_arsum import Article, Scores, among, scaled_to_max
from spacy_arsum.features.position import longness

PADDING = 4
"""Added to a sentence's length in a value per word, so that a scrap cannot win on one word."""


@dataclass(frozen=True, kw_only=True)
class Typicality:
    """Value per word: the log counts in the article of the sentence's words, stop words too.

    Counts say little in a short text, so the value is scaled by how far the article is long.
    """

    words: int = 1200
    """The length at which the scale is one half."""
    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        terms = article.terms("surface", stop_words=True)
        values = terms.sums(np.log(terms.frequencies)[terms.columns]) / (article.lengths + PADDING)
        return values * longness(article, self.words)


@dataclass(frozen=True, kw_only=True)
class SharedTerms:
    """How often other sentences use this one's terms, over the root of its number of terms."""

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        terms = article.terms()
        shared = terms.sums(terms.sentence_frequencies[terms.columns] - 1.0)
        sizes = np.bincount(terms.rows, minlength=len(article))
        return scaled_to_max(shared / np.sqrt(np.maximum(sizes, 1)), article.by_document)


@dataclass(frozen=True, kw_only=True)
class Introduces:
    """Value per word of the terms that the sentence is first to use and that later ones take up."""

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        terms = article.terms()
        firsts = np.full(terms.shape[1], len(article))
        in_prose = ~article.is_heading[terms.rows]
        np.minimum.at(firsts, terms.columns[in_prose], terms.rows[in_prose])
        values = np.bincount(firsts, np.log(terms.sentence_frequencies), len(article) + 1)
        return values[:-1] / (article.lengths + PADDING)


@dataclass(frozen=True, kw_only=True)
class TitleTerms:
    """The share of the title's terms that the sentence holds. A headline serves as a title."""

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        terms, title, documents = article.terms(), article.title, article.by_document
        wanted = title.by_document.local(title.keys(article.term))[~title.is_stop]
        in_title = among(terms.by_document.local(terms.keys), np.sort(wanted))
        in_title[terms.columns[article.is_headline[terms.rows]]] = True
        sizes = documents.spread(np.maximum(terms.by_document.sum(in_title), 1))
        return np.asarray(terms.sums(in_title[terms.columns]) / sizes)
