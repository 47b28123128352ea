"""All-pairs similarity, in blocks or rows so that memory stays linear in the sentences."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spacy_arsum.analysis.terms import Terms
from spacy_arsum.protocols import Mask, Scores, Vectors

BLOCK_CELLS = 1_000_000
ROUNDING = 1e-10
"""Similarities this close are equal: dense and sparse products round differently."""

Rows: TypeAlias = Callable[[int], Scores]
"""Gives one sentence's similarity to every sentence."""


def dense(matrix: Any) -> NDArray[np.float64]:
    """A numpy array from a dense matrix, or from a sparse one in any format."""
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def above(similarities: Scores, threshold: float) -> Mask:
    return similarities > threshold + ROUNDING


def unit_rows(vectors: Vectors) -> Vectors:
    """The vectors at length 1. A zero vector stays zero."""
    lengths = np.sqrt((vectors * vectors).sum(axis=1))
    scale = np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)[:, None]
    return vectors * scale if isinstance(vectors, np.ndarray) else vectors.multiply(scale).tocsr()


def cosine_blocks(vectors: Vectors) -> Iterator[NDArray[np.float64]]:
    """The rows of the similarity matrix, some at a time and in order, with a zero diagonal."""
    unit = unit_rows(vectors)
    count = unit.shape[0]
    transposed = unit.T if isinstance(unit, np.ndarray) else unit.T.tocsr()
    step = max(1, BLOCK_CELLS // max(count, 1))
    for start in range(0, count, step):
        block = dense(unit[start : start + step] @ transposed)
        np.fill_diagonal(block[:, start:], 0)
        yield block


def degrees(vectors: Vectors, threshold: float) -> Scores:
    """For each vector, how many others have a cosine with it above the threshold."""
    counts = [above(block, threshold).sum(axis=1) for block in cosine_blocks(vectors)]
    return np.concatenate(counts, dtype=float)


def dot_rows(vectors: Vectors) -> Rows:
    """Dot products for methods that visit sentences in an order of their own."""
    count = vectors.shape[0]
    if count * count <= BLOCK_CELLS:
        return dense(vectors @ vectors.T).__getitem__
    if isinstance(vectors, np.ndarray):
        return lambda index: vectors @ vectors[index]
    # Slicing a scipy matrix costs more than the product; this reads only the sentence's terms.
    by_term = vectors.tocsc()
    holders = np.split(by_term.indices, by_term.indptr[1:-1])
    weights = np.split(by_term.data, by_term.indptr[1:-1])

    def row(index: int) -> Scores:
        cells = slice(vectors.indptr[index], vectors.indptr[index + 1])
        terms = vectors.indices[cells].tolist()
        if not terms:
            return np.zeros(count)
        products = [weights[t] * own for t, own in zip(terms, vectors.data[cells], strict=True)]
        sentences = np.concatenate([holders[term] for term in terms])
        return np.bincount(sentences, np.concatenate(products), count).astype(float, copy=False)

    return row


def overlap_rows(terms: Terms) -> Rows:
    """The terms that two sentences share, over the terms that either holds (Jaccard)."""
    present = np.ones(len(terms.counts))
    shared_with, sizes = dot_rows(terms.matrix(present)), terms.sums(present)

    def row(index: int) -> Scores:
        shared = shared_with(index)
        return shared / (sizes + max(sizes[index], 1) - shared)

    return row
