"""Turns any ranking toward a query."""

import numpy as np

from spacy_arsum import Article, Scores

FULL_MATCH = 3
"""What matching the whole query adds to matching any of it, in ranges of the scores."""


def query_bonus(article: Article, scores: Scores) -> Scores:
    """What to add to each score, so that sentences that match the query come first.

    Words match by lemma, or by light stem, since a query gives the tagger little context. A word
    counts for more the fewer sentences hold it.
    """
    query, words = article.query, article.words
    # A query of nothing but stop words is taken at its word.
    wanted = query.is_stop.all() | ~query.is_stop
    matched, total = np.zeros(len(article)), 0.0
    pairs = zip(query.keys("lemma")[wanted], query.keys("stem")[wanted], strict=True)
    for lemma, stem in dict.fromkeys(pairs):
        hits = (words.keys("lemma") == lemma) | (words.keys("stem") == stem)
        holds = article.count(hits) > 0
        if holds.any():
            weight = np.log1p(len(article) / holds.sum())
            matched += weight * holds
            total += weight
    if not total:
        return matched
    return np.asarray((np.ptp(scores) + 1) * ((matched > 0) + FULL_MATCH * matched / total))
