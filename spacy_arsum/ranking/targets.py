"""What a ranker should learn to predict of each sentence."""

import numpy as np

from spacy_arsum import Lesson, Scores
from spacy_arsum.features.salience import PADDING

MAJORITY_SHARE = 0.3


def value_per_word(lesson: Lesson) -> Scores | None:
    """How much each word of a sentence would add to a summary; `None` without summaries.

    Where the summaries are extracts, that is the share of them that hold the sentence, leaning
    toward what most of them hold. Otherwise it is the share of its words that they use, which
    tells far more than which few sentences align best.
    """
    summaries = lesson.summaries or [summary for summary in [lesson.majority] if summary]
    if lesson.votes is None or not summaries:
        return None
    article = lesson.article
    terms = article.terms("surface", stop_words=True)
    matched = np.zeros(len(article))
    for summary in summaries:
        keys = np.sort(article.analyse(summary).keys("surface"))
        wanted = keys.searchsorted(terms.keys, side="right") - keys.searchsorted(terms.keys)
        matched += terms.sums(np.minimum(terms.counts, wanted[terms.columns])) / len(summaries)
    held = lesson.votes * article.lengths
    if np.minimum(matched, held).sum() < 0.9 * held.sum():
        return matched / (article.lengths + PADDING)
    return (1 - MAJORITY_SHARE) * lesson.votes + MAJORITY_SHARE * (lesson.votes > 0.5)
