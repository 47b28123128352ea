"""Ways to bring a feature into the range from 0 to 1."""

import numpy as np

from spacy_arsum.protocols import Scores


def scaled_to_max(values: Scores) -> Scores:
    most = values.max()
    return values / most if most > 0 else np.zeros(len(values))


def shares(values: Scores) -> Scores:
    """Each value's share of the total."""
    total = values.sum()
    return values / total if total > 0 else np.zeros(len(values))
