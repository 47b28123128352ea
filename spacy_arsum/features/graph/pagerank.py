"""PageRank over the cosines of sentence vectors, solved as a linear system.

With edge weights W and their row sums D, the scores are x = (1 - d) + d W D⁻¹ x. Putting x = D y
gives (D - d W) y = 1 - d, which is symmetric, so conjugate gradients solve it in a few products.
"""

from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from spacy_arsum import ROUNDING, Scores, Vectors, above, cosine_blocks, unit_rows

MAX_DIRECT = 500
"""Up to this many sentences, the system is written out and solved at once."""


def edge_blocks(vectors: Vectors, threshold: float, weighted: bool) -> Iterator[Scores]:
    """The rows of W: the cosine, or 1, where the cosine is above the threshold."""
    for block in cosine_blocks(vectors):
        yield np.where(above(block, threshold), block if weighted else 1.0, 0.0)


def pagerank(vectors: Vectors, *, threshold: float, weighted: bool, damping: float) -> Scores:
    """Scores that sum to 1."""
    count = vectors.shape[0]
    if count > MAX_DIRECT:
        scores = _iterated(_edge_product(vectors, threshold, weighted), count, damping)
    else:
        edges = np.concatenate(list(edge_blocks(vectors, threshold, weighted)))
        steps = edges / _or_one(edges.sum(axis=0))
        scores = np.linalg.solve(np.eye(count) - damping * steps, np.ones(count))
    return np.asarray(scores / scores.sum())


def backward_pagerank(
    vectors: Vectors, *, threshold: float, weighted: bool, damping: float
) -> Scores:
    """The same with edges to earlier sentences only: no cycle, so one pass from the end."""
    scores = np.ones(vectors.shape[0])
    blocks = edge_blocks(vectors[::-1], threshold, weighted)
    for index, row in enumerate(chain.from_iterable(blocks)):
        earlier = slice(index + 1, None)
        scores[earlier] += damping * scores[index] / (row[earlier].sum() or 1) * row[earlier]
    return np.asarray(scores[::-1] / scores.sum())


def _or_one(totals: Scores) -> Scores:
    """A sentence with no edge passes nothing on, whatever it is divided by."""
    return np.where(totals > ROUNDING, totals, 1)


def _iterated(product: Callable[[Scores], Scores], count: int, damping: float) -> Scores:
    from scipy.sparse.linalg import LinearOperator, cg

    scale = np.sqrt(_or_one(product(np.ones(count))))

    def system(values: Scores) -> Scores:
        return values - damping * product(values / scale) / scale

    solution, _ = cg(LinearOperator((count, count), system, dtype=float), 1 / scale, rtol=1e-13)
    return np.asarray(solution * scale)


def _edge_product(vectors: Vectors, threshold: float, weighted: bool) -> Callable[[Scores], Scores]:
    """Multiplies by W without holding it as numbers."""
    count = vectors.shape[0]
    if not weighted:
        # One bit a pair: 3 MB for 5,000 sentences, however many are linked.
        bits = [np.packbits(above(block, threshold), axis=1) for block in cosine_blocks(vectors)]
        return lambda values: np.concatenate(
            [np.einsum("ij,j", np.unpackbits(block, axis=1, count=count), values) for block in bits]
        )
    if threshold == 0 and not (vectors < 0).sum():
        # No edge is cut, so W is U Uᵀ without its diagonal.
        unit = unit_rows(vectors)
        diagonal = (unit * unit).sum(axis=1)
        return lambda values: unit @ (unit.T @ values) - diagonal * values
    return lambda values: np.concatenate(
        [block @ values for block in edge_blocks(vectors, threshold, weighted)]
    )
