"""How far the reports of one event agree with each of their sentences."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from spacy_arsum.analysis.segments import MIX
from spacy_arsum.protocols import Indices, Keys, Scores
from spacy_arsum.results.reports import Report

WEIGHTS: dict[str, float] = {
    "base": 0.037,
    "agreement": 0.066,
    "headlines": 0.092,
    "leads": 0.461,
    "openings": 0.282,
    "position": 0.043,
    "salience": 0.017,
}
"""Ridge regression on the share of a sentence's words that an editor's summary has.

`python -m benchmarks.stories DATA` fits them, and docs/digest.md has the model card.
"""
LEAD_WORDS = 30
HEADLINE_TERMS = 8
"""A report's first terms stand in for a missing title."""


def features(reports: Sequence[Report]) -> dict[str, Scores]:
    """For each sentence and word, the share of reports that have the word in some part of them."""
    salience = np.concatenate([one.salience for one in reports])
    if len(reports) == 1:
        return {"salience": salience}
    lengths = np.concatenate([one.lengths for one in reports])
    firsts = np.cumsum([0, *map(len, reports)])
    terms = _distinct(
        np.concatenate([one.terms for one in reports]),
        np.concatenate([one.sentence_of + at for one, at in zip(reports, firsts, strict=False)]),
    )
    words = _distinct(
        np.concatenate([one.wording for one in reports]), np.arange(len(lengths)).repeat(lengths)
    )
    prose = [one.wording[one.is_offered.repeat(one.lengths)] for one in reports]

    def per_word(keys: Keys, sentences: Indices, parts: Sequence[Keys]) -> Scores:
        held = np.sort(np.concatenate([np.unique(part) for part in parts]))
        holders = held.searchsorted(keys, side="right") - held.searchsorted(keys)
        return np.asarray(np.bincount(sentences, holders, len(lengths)) / len(parts) / lengths)

    def in_other_leads(size: int) -> Scores:
        """A lead is no witness for itself, so each report's own is left out."""
        keys, sentences = words
        leads, edges = [own[:size] for own in prose], pairwise(sentences.searchsorted(firsts))
        is_own = [np.isin(keys[a:b], lead) for (a, b), lead in zip(edges, leads, strict=True)]
        own = np.bincount(sentences, np.concatenate(is_own), len(lengths)) / lengths
        return (per_word(*words, leads) * len(reports) - own) / (len(reports) - 1)

    headlines = [r.headline if len(r.headline) else r.terms[:HEADLINE_TERMS] for r in reports]
    return {
        "base": np.ones(len(lengths)),
        "agreement": per_word(*terms, [one.terms for one in reports]),
        "headlines": per_word(*terms, headlines),
        "leads": in_other_leads(LEAD_WORDS),
        "openings": in_other_leads(2 * LEAD_WORDS),
        "position": np.concatenate([1 / (1 + r.is_offered.cumsum().clip(1)) for r in reports]),
        "salience": salience,
    }


def _distinct(keys: Keys, sentences: Indices) -> tuple[Keys, Indices]:
    """Each key once for each sentence that has it, in the text's order."""
    kept = np.sort(np.unique(keys * MIX + sentences.astype(np.uint64), return_index=True)[1])
    return keys[kept], sentences[kept]
