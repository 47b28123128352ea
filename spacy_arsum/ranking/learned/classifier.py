"""Summarization as classification (Qaroush et al., 2019, section 4.3)."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from spacy_arsum import Arrays, InputError, Lesson, Scores
from spacy_arsum.ranking.learned.inputs import examples, inputs
from spacy_arsum.ranking.learned.methods import METHODS


@dataclass(kw_only=True)
class Classifier:
    """Scores a sentence from 0 to 1; at 0.5 and above, it is classified as part of the summary.

    A training sentence is labelled Yes if it is in most of the summaries, or in any of them.
    With `balanced`, Yes and No weigh the same in training; otherwise few sentences reach 0.5.
    `options` go to the scikit-learn estimator.
    """

    method: Literal["naive_bayes", "svm", "network", "tree", "forest"] = "forest"
    labels: Literal["majority", "any"] = "majority"
    balanced: bool = True
    options: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._kind = f"the classifier {self.method} with {self.labels} labels"
        self._fitted: Arrays | None = None

    def __call__(self, features: Mapping[str, Scores]) -> Scores:
        matrix, fitted = inputs(features, self._fitted, self._kind)
        return METHODS[self.method].predict(fitted, (matrix - fitted["mean"]) / fitted["scale"])

    def fit(self, lessons: Sequence[Lesson]) -> Arrays | None:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.preprocessing import StandardScaler
        from sklearn.utils.class_weight import compute_sample_weight

        names, matrices, votes = examples(lessons)
        if not votes:
            return None
        is_yes = np.concatenate(votes) > (0.5 if self.labels == "majority" else 0)
        if is_yes.all() or not is_yes.any():
            raise InputError(
                f"with labels = {self.labels}, {'every' if is_yes.any() else 'no'} sentence is in "
                "a summary; a classifier needs examples of both kinds"
            )
        method, scaler = METHODS[self.method], StandardScaler()
        estimator, rows = method.estimator(self.options), scaler.fit_transform(np.vstack(matrices))
        importance = compute_sample_weight("balanced", is_yes) if self.balanced else None
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            estimator.fit(rows, is_yes, sample_weight=importance)
        described = {"kind": np.array(self._kind), "features": np.array(names)}
        return {**described, "mean": scaler.mean_, "scale": scaler.scale_, **method.save(estimator)}

    def load(self, arrays: Arrays) -> None:
        self._fitted = arrays
