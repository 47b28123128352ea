"""The sentence heuristics of KPAS: El-Shishtawy and El-Ghannam (2012), section 6."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from spacy_arsum import Article, Scores, scaled_to_max


@dataclass(frozen=True, kw_only=True)
class KeyphraseHeuristic:
    """Scores a sentence by the keyphrases that it holds (El-Shishtawy and El-Ghannam, 2012).

    sum (NSS) adds up their scores, count (NCS) counts them, and coverage (NKS) counts those that
    no earlier sentence holds. Each is divided by its maximum, and merged is NSS + NCS + NKS.
    """

    heuristic: Literal["sum", "count", "coverage", "merged"] = "merged"

    def __call__(self, article: Article) -> Scores:
        # A heading is never selected, so it must not use up a phrase's first appearance.
        holds = article.keyphrase_matrix * (~article.is_heading | article.is_heading.all())
        totals = {
            "sum": np.array([phrase.score for phrase in article.keyphrases]) @ holds,
            "count": holds.sum(axis=0),
            "coverage": (holds * (holds.cumsum(axis=1) == 1)).sum(axis=0),
        }
        chosen = totals.values() if self.heuristic == "merged" else [totals[self.heuristic]]
        return sum(map(scaled_to_max, chosen), np.zeros(len(article)))
