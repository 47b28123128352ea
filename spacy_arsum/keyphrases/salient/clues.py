"""What each word says about the phrases that start, pass or end at it."""

import re
from typing import NamedTuple

import numpy as np

from spacy_arsum.analysis.article import Article
from spacy_arsum.keyphrases.salient.flags import flags
from spacy_arsum.protocols import Indices, Keys, Mask

KINDS = ("name", "adjective", "definite", "accusative", "foreign", "vague")

LONGEST_CREDIT = 8
"""In words. A longer sentence that holds one of the language's `leftovers` is prose."""
_MARKUP = re.compile(r"\{[^{}\n]{0,200}\}|</?[A-Za-z][^<>\n]{0,200}>|\|[^\s|]{0,30}(?=\|)")
"""Templates, tags, and the options between bars."""


class Clues(NamedTuple):
    """The last axis of every array runs over the words."""

    keys: Keys
    opens: Mask
    continues: Mask
    closes: Mask
    joined: Mask
    attaches: Mask
    """Whether the word carries on the same noun phrase as the word before it."""
    prefixed: Mask
    kinds: Mask
    """A row for each of `KINDS`."""
    in_heading: Mask
    documents: Indices


def clues(article: Article) -> Clues:
    words = article.words
    keys, joined = words.keys("lemma"), words.joined
    spelled = flags(article)
    name, adjective = words.tagged("PROPN"), words.tagged("ADJ")
    content = (name | adjective | words.tagged("NOUN", "X", "")) & ~(words.is_stop | spelled.barred)
    # A name, or a word that is its own lemma, has no suffix, whatever its last letters.
    inflected = ~name & (keys != words.keys("surface"))
    content &= ~(spelled.owned & inflected)
    _drop_furniture(article, content)
    spelled.capital[article.first_words] = False
    name |= spelled.capital

    goes_on = joined & ~_before(spelled.has_case)
    # An adjective agrees with its noun, so a change of case starts another phrase.
    accusative = spelled.accusative & inflected
    goes_on[1:] &= (keys[1:] != keys[:-1]) & (accusative[1:] == accusative[:-1])
    plain = goes_on & ~spelled.prefixed
    follows = plain & content & _before(content)
    noun = follows & ~(name | adjective)
    after_definite = _before(spelled.definite)
    # A definite word or a name is complete: a noun after it mostly starts something else, and
    # an indefinite noun after a definite word always does.
    attaches = follows ^ (noun & (after_definite | _before(name)))
    stops = (noun & after_definite & ~spelled.definite) | spelled.coordinated
    return Clues(
        keys=keys,
        opens=content ^ (follows & adjective),
        continues=(plain & spelled.link) | (goes_on & content & ~stops),
        closes=content & ~spelled.dangling,
        joined=joined,
        attaches=attaches,
        prefixed=spelled.prefixed,
        kinds=np.array(
            [name, adjective, spelled.definite, accusative, spelled.foreign, spelled.vague]
        ),
        in_heading=article.is_heading[article.sentence_of],
        documents=words.by_document.of,
    )


def _before(mask: Mask) -> Mask:
    """For each word, the value of the word before it."""
    shifted = np.zeros(len(mask), dtype=bool)
    shifted[1:] = mask[:-1]
    return shifted


def _drop_furniture(article: Article, content: Mask) -> None:
    """Markup, and short lines such as picture credits."""
    for sentence in article.sentence_of[article.find("leftovers")].tolist():
        first, length = article.first_words[sentence], article.lengths[sentence]
        content[first : first + length] &= length > LONGEST_CREDIT
    text = article.text
    if "{" in text or "<" in text or "|" in text:
        spans = [match.span() for match in _MARKUP.finditer(text)]
        for first, after in article.word_offsets[0].searchsorted(spans).tolist():
            content[first:after] = False
