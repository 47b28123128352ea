"""How far the reports of one event agree with each of their sentences."""

from collections.abc import Sequence

import numpy as np

from spacy_arsum.analysis.segments import MIX
from spacy_arsum.protocols import Indices, Keys, Scores
from spacy_arsum.results.reports import Report

WEIGHTS: dict[str, float] = {
    "base": 0.042,
    "agreement": 0.095,
    "headlines": 0.103,
    "leads": 0.464,
    "openings": 0.265,
    "position": -0.123,
    "salience": 0.004,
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

    headlines = [r.headline if len(r.headline) else r.terms[:HEADLINE_TERMS] for r in reports]
    return {
        "base": np.ones(len(lengths)),
        "agreement": per_word(*terms, [one.terms for one in reports]),
        "headlines": per_word(*terms, headlines),
        "leads": per_word(*words, [own[:LEAD_WORDS] for own in prose]),
        "openings": per_word(*words, [own[: 2 * LEAD_WORDS] for own in prose]),
        # Its weight is negative: a lead is always among its own supporters.
        "position": np.concatenate([1 / (1 + r.is_offered.cumsum().clip(1)) for r in reports]),
        "salience": salience,
    }


def _distinct(keys: Keys, sentences: Indices) -> tuple[Keys, Indices]:
    """Each key once for each sentence that has it."""
    kept = np.unique(keys * MIX + sentences.astype(np.uint64), return_index=True)[1]
    return keys[kept], sentences[kept]
