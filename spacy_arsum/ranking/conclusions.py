"""What the structure of a report or ruling says about its sentences."""

import numpy as np

from spacy_arsum import Article, Indices, Mask, Scores

MAX_LABEL_WORDS = 5
CLOSING_SENTENCES = 3
MAX_KEPT = 3
"""A book may conclude each chapter. Only its last conclusions are sure of a place."""


def sections_named(article: Article, word_list: str, most_others: int) -> Indices:
    """For each sentence, the short heading above it that has a listed phrase, or -1.

    The phrase starts within the heading's first `most_others` + 1 words.
    """
    above = np.full(len(article), -1)
    if not article.is_heading.any():
        return above
    starts = article.find(word_list)
    headings = article.sentence_of[starts[article.by_sentence.places[starts] <= most_others]]
    is_label = article.is_heading[headings] & (article.lengths[headings] <= MAX_LABEL_WORDS)
    documents = article.by_document
    for heading in headings[is_label & (documents.places[headings] > 0)].tolist():
        sections, end = article.sections, heading + 1
        last = documents.edges[documents.of[heading] + 1]
        while end < last and len(sections[end]) > len(sections[heading]):
            end += 1
        above[heading + 1 : end] = heading
    return above


def states_verdict(article: Article) -> Mask:
    return article.count(article.find("verdicts")) > 0


def keepers(
    article: Article, concluding: Indices, verdicts: Mask, values: Scores, offered: Indices
) -> list[int]:
    """The best sentence of each concluding section; in a text with none, a verdict at its end.

    A sentence that states a verdict beats any other.
    """
    documents = article.by_document
    after = documents.spread(documents.sizes) - documents.places
    is_closing = verdicts & (after <= CLOSING_SENTENCES)
    best: dict[int, dict[int, int]] = {}
    for index in np.sort(offered[((concluding >= 0) | is_closing)[offered]]).tolist():
        by_section = best.setdefault(documents.of[index], {})
        other = by_section.setdefault(concluding[index], index)
        if (verdicts[index], values[index]) > (verdicts[other], values[other]):
            by_section[concluding[index]] = index
    return [index for by_section in best.values() for index in [*by_section.values()][-MAX_KEPT:]]
