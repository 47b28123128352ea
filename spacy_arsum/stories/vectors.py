"""Reports as sparse TF-IDF vectors."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from spacy_arsum.protocols import Keys, Mask, Scores
from spacy_arsum.results.reports import Report

Sparse: TypeAlias = "csr_array[np.float64]"

HEADLINE = 4.0
LEAD = 3.0
NAME = 2.0
"""How many times a term counts for its place or kind; any other counts once."""
LEAD_TERMS = 30
MOST_TERMS = 400
UNSEEN_REPORTS = 200
"""Added to the number of reports, so that in a small feed a shared term is still a rare one."""


def vectors_of(reports: Sequence[Report], kept: Sequence[Mask] | None = None) -> Sparse:
    """A row of length 1 for each report. `kept` tells, for each, the sentences to count."""
    masks = kept or [np.ones(len(report), dtype=bool) for report in reports]
    keys, counts = zip(*map(_counted, reports, masks), strict=True)
    vocabulary, columns = np.unique(np.concatenate(keys), return_inverse=True)
    rows = np.arange(len(reports)).repeat([len(own) for own in keys])
    shape = len(reports), max(len(vocabulary), 1)
    matrix = csr_array((np.concatenate(counts), (rows, columns)), shape=shape)
    rarity = np.log((len(reports) + UNSEEN_REPORTS) / (np.bincount(matrix.indices) + 2))
    matrix.data = np.log1p(matrix.data) * rarity[matrix.indices]
    return csr_array(normalize(matrix))


def strongest(matrix: Sparse, most: int) -> Sparse:
    """Only the largest values of each row."""
    rows = np.arange(matrix.shape[0]).repeat(np.diff(matrix.indptr))
    order = np.lexsort((-matrix.data, rows))
    kept = order[np.arange(len(rows)) - matrix.indptr[rows] < most]
    return csr_array((matrix.data[kept], (rows[kept], matrix.indices[kept])), shape=matrix.shape)


def _counted(report: Report, sentences: Mask) -> tuple[Keys, Scores]:
    kept = sentences[report.sentence_of].nonzero()[0][:MOST_TERMS]
    counts = np.where(report.is_name[kept], NAME, 1.0)
    counts[:LEAD_TERMS] *= LEAD
    figures = report.figures[kept]
    is_figure = figures > 0
    return (
        np.concatenate((report.terms[kept], figures[is_figure], report.headline)),
        np.concatenate((counts, counts[is_figure], np.full(len(report.headline), HEADLINE))),
    )
