"""Reports as sparse TF-IDF vectors."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from spacy_arsum.protocols import Keys, Mask, Scores
from spacy_arsum.results.reports import Report

Sparse: TypeAlias = "csr_array[np.float64]"

HEADLINE = 4.0
LEAD = 3.0
NAME = 2.0
FORMULA = 0.2
"""How many times a term counts for its place or kind; any other counts once."""
LEAD_TERMS = 30
MOST_TERMS = 400
UNSEEN_REPORTS = 200
"""Added to the number of reports, so that in a small feed a shared term is still a rare one."""


class Gists(NamedTuple):
    """What each report says has happened, as two matrices with the same columns."""

    headlines: Sparse
    """The title's terms that the text bears out, by rarity. A row sums to 1, or is empty."""
    openings: Sparse
    """1 for each term of the title, and of the text's start outside formulas."""


def vectors_of(
    reports: Sequence[Report],
    kept: Sequence[Mask] | None = None,
    formulas: Sequence[Mask] | None = None,
) -> Sparse:
    """A row of length 1 for each report. `kept` tells, for each, the sentences to count."""
    kept = kept or [np.ones(len(report), dtype=bool) for report in reports]
    formulas = formulas or [np.zeros(len(report.terms), dtype=bool) for report in reports]
    keys, counts = zip(*map(_counted, reports, kept, formulas), strict=True)
    matrix = _matrix(keys, np.concatenate(counts))
    matrix.data = np.log1p(matrix.data) * _rarity(matrix)[matrix.indices]
    return csr_array(normalize(matrix))


def gists_of(reports: Sequence[Report], formulas: Sequence[Mask]) -> Gists:
    keys = [np.intersect1d(report.headline, report.terms) for report in reports]
    keys += [
        np.union1d(report.headline, report.terms[:LEAD_TERMS][~is_formula[:LEAD_TERMS]])
        for report, is_formula in zip(reports, formulas, strict=True)
    ]
    both = _matrix(keys, np.ones(sum(map(len, keys))))
    headlines, openings = both[: len(reports)], both[len(reports) :]
    headlines.data = _rarity(openings)[headlines.indices]
    return Gists(csr_array(normalize(headlines, "l1")), openings)


def strongest(matrix: Sparse, most: int) -> Sparse:
    """Only the largest values of each row."""
    rows = np.arange(matrix.shape[0]).repeat(np.diff(matrix.indptr))
    order = np.lexsort((-matrix.data, rows))
    kept = order[np.arange(len(rows)) - matrix.indptr[rows] < most]
    return csr_array((matrix.data[kept], (rows[kept], matrix.indices[kept])), shape=matrix.shape)


def _matrix(keys: Sequence[Keys], values: Scores) -> Sparse:
    vocabulary, columns = np.unique(np.concatenate(keys), return_inverse=True)
    rows = np.arange(len(keys)).repeat([len(own) for own in keys])
    return csr_array((values, (rows, columns)), shape=(len(keys), max(len(vocabulary), 1)))


def _rarity(matrix: Sparse) -> Scores:
    holders = np.bincount(matrix.indices, minlength=matrix.shape[1])
    return np.asarray(np.log((matrix.shape[0] + UNSEEN_REPORTS) / (holders + 2)))


def _counted(report: Report, sentences: Mask, is_formula: Mask) -> tuple[Keys, Scores]:
    kept = sentences[report.sentence_of].nonzero()[0][:MOST_TERMS]
    counts = np.where(report.is_name[kept], NAME, 1.0) * np.where(is_formula[kept], FORMULA, 1.0)
    counts[:LEAD_TERMS] *= LEAD
    figures = report.figures[kept]
    is_figure = figures > 0
    return (
        np.concatenate((report.terms[kept], figures[is_figure], report.headline)),
        np.concatenate((counts, counts[is_figure], np.full(len(report.headline), HEADLINE))),
    )
