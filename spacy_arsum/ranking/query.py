"""Turns any ranking toward a query."""

import numpy as np

from spacy_arsum import Mask, Scores

LEAST_SHARE = 0.1
"""A sentence whose match is a smaller share of the best one's would only be padding."""
STEEPNESS = 4
FAINTEST = 1e-4
"""Below this match, the ranker alone orders the matching sentences."""


def matching(match: Scores) -> Mask:
    return np.asarray((match > 0) & (match >= LEAST_SHARE * match.max(initial=0)))


def query_bonus(match: Scores, scores: Scores) -> Scores:
    """What to add to each score, so that matches come first and the ranker parts close ones."""
    if not match.any():
        return np.zeros(len(match))
    steps = 1 + STEEPNESS * np.log(np.maximum(match / FAINTEST, 1))
    return np.asarray((np.ptp(scores) + 1) * steps * matching(match))
