"""The weighted sum."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from spacy_arsum import ConfigError, Scores, unknown


@dataclass(frozen=True, kw_only=True)
class WeightedSum:
    """Adds up the features, each times its weight (Qaroush et al., 2019, equation 11)."""

    weights: Mapping[str, float] = field(default_factory=dict)
    default_weight: float = 1.0

    def __call__(self, features: Mapping[str, Scores]) -> Scores:
        return np.add.reduce(list(self.contributions(features).values()))  # type: ignore[no-any-return]

    def contributions(self, features: Mapping[str, Scores]) -> dict[str, Scores]:
        if missing := self.weights.keys() - features.keys():
            message = unknown("feature", min(missing), features)
            raise ConfigError(f"a weight is given for an {message}")
        weights, default = self.weights, self.default_weight
        return {name: weights.get(name, default) * values for name, values in features.items()}
