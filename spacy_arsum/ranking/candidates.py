"""Which sentences a summary may take, whatever the method."""

import numpy as np

from spacy_arsum.analysis.article import Article
from spacy_arsum.analysis.terms import MIX
from spacy_arsum.protocols import Indices, Scores


def best_first(scores: Scores) -> Indices:
    """Document order breaks ties, also those that only rounding error tells apart."""
    return (-scores.round(10)).argsort(kind="stable")


def eligible(article: Article, order: Indices) -> Indices:
    """The order without repeated sentences, and without headings while there is prose."""
    if 0 < np.count_nonzero(article.is_heading) < len(article):
        order = order[~article.is_heading[order]]
    keys = article.words.keys("surface")
    places = np.arange(len(keys)) - article.first_words[article.sentence_of]
    hashes = np.add.reduceat(keys * MIX ** places.astype(np.uint64), article.first_words)
    firsts: dict[int, int] = {}
    for index, fingerprint in zip(order.tolist(), hashes[order].tolist(), strict=True):
        firsts.setdefault(fingerprint, index)
    return np.array(list(firsts.values()), dtype=np.intp)
