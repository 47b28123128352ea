"""Sentences that read badly in a summary, however well they score."""

import numpy as np

from spacy_arsum import Article, Mask, Scores

MAX_STUB_WORDS = 7
MAX_LEFTOVER_WORDS = 20
ANAPHOR_REACH = 4
FULL_SENTENCE_WORDS = 11
MISSING_WORD = 0.06
ANNOUNCES = 0.6
ITEM = 0.3
LEFTOVER = 1.5
CLAUSE = 1.5


def is_stub(article: Article) -> Mask:
    """Short list items, short lines that only introduce a list, captions and page leftovers."""
    endings = article.endings
    is_alone = np.bincount(article.paragraphs)[article.paragraphs] == 1
    is_short = article.lengths <= MAX_STUB_WORDS
    stubs = is_short & ((article.is_item & is_alone) | (endings == ":"))
    leftovers = article.find("leftovers")
    if len(leftovers):
        sentences = article.sentence_of[leftovers]
        opened = sentences[leftovers - article.first_words[sentences] <= 1]
        # A leftover that a page glued to real prose only costs that sentence some of its score.
        stubs[opened] |= article.lengths[opened] <= np.where(
            is_alone[opened], MAX_LEFTOVER_WORDS, 9
        )
    return np.asarray(stubs)


def faults(article: Article) -> Scores:
    """What a sentence loses for being a scrap, announcing a list or being in one, or a leftover."""
    holds_leftover = article.count(article.find("leftovers")) > 0
    announces = article.endings == ":"
    lost = MISSING_WORD * np.maximum(FULL_SENTENCE_WORDS - article.lengths, 0)
    lost += ANNOUNCES * announces + ITEM * article.is_item + LEFTOVER * holds_leftover
    return np.asarray(lost)


def dependence(article: Article) -> Scores:
    """How much each sentence needs the one before it: by its opening, or as a later clause."""
    connectives, anaphors = article.find("connectives"), article.find("anaphors")
    places = article.by_sentence.places
    leaning = np.where(article.continues, CLAUSE, 0)
    for starts, reach in ((connectives, 1), (anaphors, ANAPHOR_REACH)):
        sentences = article.sentence_of[starts[places[starts] < reach]]
        leaning[sentences] = np.maximum(leaning[sentences], 1)
    # Nothing stands before the first sentence of prose that a summary could have left out.
    is_prose, documents = ~article.is_heading, article.by_document
    leaning[is_prose & (documents.count_so_far(is_prose) == 1)] = leaning[documents.firsts] = 0
    return leaning
