"""The weighted sum, with weights that are fitted instead of set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from pydantic import PositiveFloat

from spacy_arsum import Arrays, Lesson, Scores
from spacy_arsum.ranking.learned.inputs import examples, inputs

_KIND = "a learned sum"


@dataclass(kw_only=True)
class LearnedSum:
    """Adds up the features with weights fitted by ridge regression to the sentences' votes.

    Only the order within a document matters, so features and votes are centred in each one. Each
    document counts the same, however long it is.
    """

    penalty: PositiveFloat = 1.0

    def __post_init__(self) -> None:
        self._fitted: Arrays | None = None

    def __call__(self, features: Mapping[str, Scores]) -> Scores:
        matrix, fitted = inputs(features, self._fitted, _KIND)
        return np.asarray(matrix @ fitted["weights"])

    def contributions(self, features: Mapping[str, Scores]) -> dict[str, Scores]:
        matrix, fitted = inputs(features, self._fitted, _KIND)
        return dict(zip(fitted["features"].tolist(), (matrix * fitted["weights"]).T, strict=True))

    def fit(self, lessons: Sequence[Lesson]) -> Arrays | None:
        from sklearn.linear_model import Ridge
        from sklearn.preprocessing import StandardScaler

        names, matrices, votes = examples(lessons)
        if not any(np.ptp(shares) for shares in votes):
            return None
        # Measured from each document's first row, a constant feature is exactly 0, not nearly.
        offsets = (matrix - matrix[0] for matrix in matrices)
        rows = np.vstack([matrix - matrix.mean(axis=0) for matrix in offsets])
        targets = np.concatenate([shares - shares.mean() for shares in votes])
        importance = np.concatenate([np.full(len(shares), 1 / len(shares)) for shares in votes])
        scale = StandardScaler().fit(rows).scale_
        ridge = Ridge(alpha=self.penalty, fit_intercept=False).fit(
            rows / scale, targets, importance
        )
        return {
            "kind": np.array(_KIND),
            "features": np.array(names),
            "weights": ridge.coef_ / scale,
        }

    def load(self, arrays: Arrays) -> None:
        self._fitted = arrays
