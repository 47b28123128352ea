"""A truncated singular value decomposition with one answer for each matrix."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from spacy_arsum import Scores, Vectors, dense

MAX_DIRECT = 800
"""With more sentences and more terms than this, only the leading concepts are computed."""

_NOISE = 1e-10
"""Squared singular values are told apart down to this share of the largest."""


class Concepts(NamedTuple):
    """The Σ and Vᵀ of a term-by-sentence matrix, strongest concept first."""

    strengths: Scores
    """The singular values, all above zero."""
    loadings: Scores
    """A row for each concept and a column for each sentence. A row's largest entry is positive."""


def concepts(vectors: Vectors, count: int) -> Concepts:
    """At most `count` concepts of the sentence vectors: fewer at a lower rank, none for zeros."""
    if not (vectors * vectors).sum():
        return Concepts(np.zeros(0), np.zeros((0, vectors.shape[0])))
    by_terms = vectors.shape[1] < vectors.shape[0]
    squares, bases = _eigenpairs(vectors.T if by_terms else vectors, count)
    edges = [0, *(np.flatnonzero(-np.diff(squares) > _NOISE * squares[0]) + 1), len(squares)]
    runs = [(start, end) for start, end in pairwise(edges) if start < count]
    strengths = np.sqrt(squares[: runs[-1][1]])
    bases = bases[:, : len(strengths)]
    loadings = np.asarray(vectors @ bases / strengths if by_terms else bases).T.copy()
    for start, end in runs:
        if end - start > 1:
            loadings[start:end] = _in_document_order(loadings[start:end])
    loadings = loadings[:count]
    largest = np.abs(loadings).round(8).argmax(axis=1)
    signs = np.sign(loadings[np.arange(len(loadings)), largest])
    return Concepts(strengths[:count], loadings * signs[:, None])


def _eigenpairs(matrix: Any, count: int) -> tuple[Scores, Scores]:
    """The eigenvalues above zero of `matrix @ matrix.T`, largest first, and their vectors."""
    size = matrix.shape[0]
    if size <= max(MAX_DIRECT, 2 * count):
        values, bases = np.linalg.eigh(dense(matrix @ matrix.T))
    else:
        from scipy.sparse.linalg import aslinearoperator, eigsh

        product = aslinearoperator(matrix) @ aslinearoperator(matrix.T)
        start = np.random.default_rng(0).random((size,))
        values, bases = eigsh(product, count, v0=start)
    kept = np.flatnonzero(values > _NOISE * values.max())[::-1]
    return values[kept], bases[:, kept]


def _in_document_order(loadings: Scores) -> Scores:
    """Equally strong concepts can be rotated at will; this gives each to the earliest sentence."""
    rest, turned = loadings.copy(), np.empty_like(loadings)
    for row in turned:
        lengths = np.linalg.norm(rest, axis=0)
        first = (lengths > 1e-4).argmax()
        direction = rest[:, first] / lengths[first]
        row[:] = direction @ rest
        rest -= np.outer(direction, row)
    return turned
