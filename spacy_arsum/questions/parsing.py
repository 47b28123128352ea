"""Parses a question, and finds the words of a collection that match its own."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from spacy_arsum import Indices, Words
from spacy_arsum.questions.collection import Collection
from spacy_arsum.questions.vocabulary import LONGEST_WORD, WordMatches, WordType, word_types

MAX_TERMS = 64
"""Of a longer question, only so many distinct content words count."""
SHORTEST_HALF = 3
"""The fewest letters in each part of a name that may be written as one word or two."""


class ParsedQuestion(NamedTuple):
    """A question, matched against one collection."""

    terms: int
    """How many distinct content words it has."""
    hits: WordMatches
    """Each match of a term with a word of the collection, whose position is in `found`."""
    kinds: list[bool]
    """Whether it asks for each of `cues.KINDS`."""
    headings: list[int]
    """The headings of the numbered parts that it names, such as article 7."""


def parse_question(question: Words, collection: Collection) -> ParsedQuestion:
    cues = collection.cues
    spelled = [*map(cues.spelled, question.spellings)]
    is_asking = np.array([word in cues.question_words for word in spelled], bool)
    is_content = ~is_asking & ~question.is_stop
    if not (is_content | is_asking).any():  # Only stop words, so search for those.
        is_content[:] = True
    headings = []
    for part, words in cues.references(spelled):
        if part in collection.numbered:
            headings += collection.numbered[part]
            is_content[words] = False
    types = word_types(question, range(len(question)))
    by_lemma: dict[str, int] = {}
    for place in is_content.nonzero()[0].tolist():
        by_lemma.setdefault(types[place].lemma, place)
    places = list(by_lemma.values())[:MAX_TERMS]
    terms = [types[place] for place in places]
    like = collection.vocabulary.like(terms)
    found, pairs = collection.places(like.found)
    hits = like.at(pairs)._replace(found=found)
    compounds = [*_written_apart(terms, collection), *_written_joined(types, places, collection)]
    for term, found in compounds:
        yes = np.ones(len(found), bool)
        more = WordMatches(np.full(len(found), term), found, yes, yes, yes, yes, yes, 1.0 * yes)
        hits = WordMatches._make(map(np.concatenate, zip(hits, more, strict=True)))
    return ParsedQuestion(len(terms), hits, cues.kinds(spelled), headings)


def _written_apart(
    terms: Sequence[WordType], collection: Collection
) -> Iterator[tuple[int, Indices]]:
    """Where the text has two words for one of the question's, as with Abu Dhabi."""
    cuts = [
        (term, one.surface[:cut], one.surface[cut:])
        for term, one in enumerate(terms)
        for cut in range(SHORTEST_HALF, min(len(one.surface), LONGEST_WORD) - SHORTEST_HALF + 1)
    ]
    surfaces, proclitics = collection.vocabulary.surfaces, collection.cues.proclitics
    for index, types in collection.vocabulary.spelled([tail for *_, tail in cuts]).items():
        term, head, _ = cuts[index]
        bare = [head.removeprefix(start) for start in proclitics]
        heads = {s + one for one in bare if len(one) >= SHORTEST_HALF for s in proclitics}
        tails, _ = collection.places(types)
        tails = tails[tails > 0]
        before = collection.type_of[tails - 1].tolist()
        if len(tails := tails[np.array([surfaces[one] in heads for one in before], bool)]):
            yield term, np.concatenate((tails - 1, tails))


def _written_joined(
    types: Sequence[WordType], places: Sequence[int], collection: Collection
) -> Iterator[tuple[int, Indices]]:
    """Where the text has one word for two of the question's."""
    term_at = {place: term for term, place in enumerate(places)}
    proclitics = collection.cues.proclitics
    joined = [
        (place, start + head + second.surface)
        for place, (first, second) in enumerate(pairwise(types))
        if place + 1 in term_at
        for head in dict.fromkeys(first.surface.removeprefix(start) for start in proclitics)
        if len(head) >= SHORTEST_HALF
        for start in proclitics
    ]
    for index, found in collection.vocabulary.spelled([word for _, word in joined]).items():
        for place in (joined[index][0], joined[index][0] + 1):
            if place in term_at:
                yield term_at[place], collection.places(found)[0]
