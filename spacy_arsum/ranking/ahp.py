"""Weights from pairwise comparisons: the analytic hierarchy process (Saaty, 1980)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from spacy_arsum import ConfigError, Scores, unknown
from spacy_arsum.ranking.linear import WeightedSum

RANDOM_INDEX = {3: 0.58, 4: 0.9, 5: 1.12, 6: 1.24, 7: 1.32, 8: 1.41, 9: 1.45, 10: 1.49}
"""Saaty's mean consistency index of random matrices, by their size."""
MAX_CONSISTENCY_RATIO = 0.1
ROUNDING = 0.05
"""Lets 0.33 stand for 1/3, and 0.13 for 1/8."""


@dataclass(frozen=True, kw_only=True)
class AnalyticHierarchy:
    """A weighted sum whose weights are the principal eigenvectors of comparison matrices.

    Hatipoglu and Omurca (2016), equation 13. Features should lie between 0 and 1.
    """

    criteria: Sequence[str]
    """The features or groups that the matrix compares, in the order of its rows."""
    matrix: Sequence[Sequence[float | str]]
    """How many times as important each row is as each column: a number, or a text like "1/3"."""
    groups: Mapping[str, Any] = field(default_factory=dict)
    """For a criterion that is no feature, another block of this ranker to share its weight."""
    weights: dict[str, float] = field(init=False, default_factory=dict)
    """Each feature's weight. They add up to 1."""

    def __post_init__(self) -> None:
        for name in self.groups.keys() - self.criteria:
            raise ConfigError(
                f"a group is given for an {unknown('criterion', name, self.criteria)}"
            )
        try:
            shares = priorities(_numbers(self.matrix, len(self.criteria)))
        except ConfigError as error:
            raise ConfigError(f"the matrix of [{', '.join(self.criteria)}] {error}") from None
        for criterion, share in zip(self.criteria, shares.tolist(), strict=True):
            for name, weight in self._members(criterion).items():
                if name in self.weights:
                    raise ConfigError(f"the criteria name {name!r} twice")
                self.weights[name] = share * weight

    def __call__(self, features: Mapping[str, Scores]) -> Scores:
        return self._sum(features)(features)

    def contributions(self, features: Mapping[str, Scores]) -> dict[str, Scores]:
        return self._sum(features).contributions(features)

    def _sum(self, features: Mapping[str, Scores]) -> WeightedSum:
        for name in sorted(features.keys() - self.weights.keys()):
            raise ConfigError(f"no matrix compares the feature {name!r}; add it to `criteria`")
        return WeightedSum(weights=self.weights)

    def _members(self, criterion: str) -> Mapping[str, float]:
        if criterion not in self.groups:
            return {criterion: 1.0}
        group = getattr(self.groups[criterion], "strategy", None)
        if not isinstance(group, AnalyticHierarchy):
            raise ConfigError(f'groups.{criterion} must have @arsum_rankers = "arsum.ahp.v1"')
        return group.weights


def priorities(matrix: Scores) -> Scores:
    """The principal eigenvector of a comparison matrix, scaled to add up to 1."""
    for row, column in np.argwhere(abs(matrix * matrix.T - 1) > ROUNDING) + 1:
        wanted = "be 1" if row == column else f"be the reciprocal of row {column}, column {row}"
        raise ConfigError(f"is not reciprocal: row {row}, column {column} must {wanted}")
    values, vectors = np.linalg.eig(matrix)
    principal, size = values.real.argmax(), len(matrix)
    # Two criteria cannot contradict each other.
    ratio = (values[principal].real - size) / (size - 1) / RANDOM_INDEX[size] if size > 2 else 0
    if ratio > MAX_CONSISTENCY_RATIO:
        raise ConfigError(
            f"is inconsistent: its consistency ratio is {ratio:.3f}, above {MAX_CONSISTENCY_RATIO}"
        )
    vector = vectors[:, principal].real
    return np.asarray(vector / vector.sum())


def _numbers(matrix: Sequence[Sequence[float | str]], size: int) -> Scores:
    if not 1 <= size <= max(RANDOM_INDEX):
        raise ConfigError(f"must compare 1 to {max(RANDOM_INDEX)} criteria; put more in groups")
    if [len(row) for row in matrix] != [size] * size:
        raise ConfigError(f"must have {size} rows of {size} entries")
    return np.array([[_number(entry) for entry in row] for row in matrix])


def _number(entry: float | str) -> float:
    above, slash, below = str(entry).partition("/")
    try:
        number = float(above) / float(below if slash else 1)
    except (ValueError, ZeroDivisionError):
        number = 0
    if not 0 < number < np.inf:
        raise ConfigError(f'holds {entry!r}; give a positive number or a fraction such as "1/3"')
    return number
