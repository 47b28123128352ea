"""Average-link clustering on a sparse graph of near neighbours.

The mean cosine between two groups is the dot product of their mean vectors. Groups that are each
other's nearest can all merge in one round, and a pair below the threshold never needs another look.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.sparse.csgraph import connected_components

from spacy_arsum.protocols import Indices, Mask, Scores
from spacy_arsum.stories.vectors import HeadlineTerms, Sparse, strongest

SAME_STORY = {5: 0.17, 30: 0.265, 500: 0.265, 2000: 0.29}
"""The least mean cosine, by the number of articles. A small feed has fewer chance matches."""
HEADLINE_OVERLAP = 0.2
"""The least share of two groups' headlines that is found in each other's openings."""
SAME_ARTICLE = 0.85
SEARCH_TERMS = 25
MOST_HOLDERS = 200
NEIGHBOURS = 12
"""Neighbours are found by each article's strongest terms, among each term's strongest holders."""
_BLOCK = 2_000


def neighbours(vectors: Sparse) -> Indices:
    """Pairs of rows that may be alike, as two rows of indexes."""
    short = strongest(vectors, SEARCH_TERMS)
    holders = strongest(csr_array(short.T), MOST_HOLDERS)
    blocks = range(0, short.shape[0], _BLOCK)
    found = vstack([strongest(short[at : at + _BLOCK] @ holders, NEIGHBOURS) for at in blocks])
    return _distinct(np.array(found.nonzero()))


def copies(vectors: Sparse, pairs: Indices, texts: Sequence[str]) -> Indices:
    """A label for each row, the same for exact and near copies."""
    firsts: dict[str, int] = {}
    exact = np.array([(firsts.setdefault(text, i), i) for i, text in enumerate(texts)]).T
    near = pairs[:, _dots(vectors, pairs) >= SAME_ARTICLE]
    return _components(np.hstack((exact, near)), len(texts))


def typicality(vectors: Sparse, labels: Indices) -> Scores:
    """Each row's mean cosine with the rows of its group."""
    means = _summed(vectors, labels, 1 / np.bincount(labels)[labels])
    pairs = np.array((np.arange(len(labels)), len(labels) + labels))
    return _dots(csr_array(vstack((vectors, means))), pairs)


def average_link(
    vectors: Sparse,
    pairs: Indices,
    labels: Indices,
    threshold: float | None = None,
    headline_terms: HeadlineTerms | None = None,
) -> Indices:
    """Merges labelled groups, each counting as one, while their mean cosine reaches a threshold.

    With `headline_terms`, groups whose headlines disagree stay apart.
    """
    shares = 1 / np.bincount(labels)[labels]
    means = [_summed(matrix, labels, shares) for matrix in (vectors, *(headline_terms or ()))]
    sizes: Scores = np.ones(means[0].shape[0])
    pairs = _distinct(labels[pairs])
    if threshold is None:
        counts, cosines = np.array([*SAME_STORY.items()]).T
        threshold = float(np.interp(np.log(len(sizes)), np.log(counts), cosines))
    while True:
        cosines = _dots(means[0], pairs)
        order = np.argsort(-cosines, kind="stable")[: np.count_nonzero(cosines >= threshold)]
        pairs = pairs[:, order]
        if headline_terms:
            pairs = pairs[:, _headlines_agree(HeadlineTerms(*means[1:]), pairs)]
        places = np.arange(pairs.shape[1])
        if not len(places):
            return labels
        nearest = np.full(len(sizes), len(places))
        np.minimum.at(nearest, pairs.ravel(), np.tile(places, 2))
        merged = _components(pairs[:, (nearest[pairs] == places).all(axis=0)], len(sizes))
        totals = np.bincount(merged, sizes).astype(float)
        means, sizes = [_summed(one, merged, sizes / totals[merged]) for one in means], totals
        labels, pairs = merged[labels], _distinct(merged[pairs])


def _headlines_agree(headline_terms: HeadlineTerms, pairs: Indices) -> Mask:
    """Groups without headlines pass."""
    headlines, openings = headline_terms
    found = _dots(headlines, pairs, openings) + _dots(openings, pairs, headlines)
    return np.asarray(found >= HEADLINE_OVERLAP * headlines.sum(axis=1)[pairs].sum(axis=0))


def _summed(vectors: Sparse, labels: Indices, weights: Scores) -> Sparse:
    return csr_array(csr_array((weights, (labels, np.arange(len(labels))))) @ vectors)


def _dots(vectors: Sparse, pairs: Indices, others: "Sparse | None" = None) -> Scores:
    others = vectors if others is None else others
    blocks = np.array_split(pairs, pairs.shape[1] // _BLOCK + 1, axis=1)
    return np.concatenate([vectors[a].multiply(others[b]).sum(axis=1) for a, b in blocks])


def _distinct(pairs: Indices) -> Indices:
    low, high = np.sort(pairs[:, pairs[0] != pairs[1]], axis=0).astype(np.int64)
    return np.array(np.divmod(np.unique(low << 32 | high), 1 << 32))


def _components(pairs: Indices, count: int) -> Indices:
    graph = csr_array((np.ones(pairs.shape[1]), (pairs[0], pairs[1])), shape=(count, count))
    return np.asarray(connected_components(graph, directed=False)[1], dtype=np.intp)
