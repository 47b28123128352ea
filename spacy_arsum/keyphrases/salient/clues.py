"""What each word says about the phrases that start, pass or end at it."""

from typing import NamedTuple

import numpy as np

from spacy_arsum.analysis.article import Article
from spacy_arsum.keyphrases.proclitics import spelling_in_context
from spacy_arsum.keyphrases.salient import names
from spacy_arsum.keyphrases.salient.barred import barred
from spacy_arsum.keyphrases.salient.names import before
from spacy_arsum.keyphrases.spelling import families
from spacy_arsum.protocols import Indices, Keys, Mask

KINDS = ("name", "adjective", "definite", "accusative", "foreign", "vague", "place", "name_head")


class Clues(NamedTuple):
    """The last axis of every array runs over the words."""

    keys: Keys
    families: Keys
    opens: Mask
    continues: Mask
    closes: Mask
    joined: Mask
    attaches: Mask
    """Whether the word carries on the same noun phrase as the word before it."""
    bound: Mask
    """Whether it carries on the same name."""
    prefixed: Mask
    kinds: Mask
    """A row for each of `KINDS`."""
    in_heading: Mask
    documents: Indices


def clues(article: Article) -> Clues:
    words = article.words
    keys, hyphen = words.keys("lemma"), names.hyphenated(article)
    spelled = article._once(spelling_in_context).flags() | {"is_stop": words.is_stop}
    spelled["has_previous"] = words.by_document.places > 0  # In its own document.
    name = words.tagged("PROPN") | spelled["whole_name"]
    adjective = words.tagged("ADJ") & ~name
    content = (name | adjective | words.tagged("NOUN", "X", "")) & ~words.is_stop
    # A name, or a word that is its own lemma, has no suffix, whatever its last letters.
    inflected = ~name & (keys != words.keys("surface"))
    content &= ~(barred(article, spelled, name) | (spelled["owned"] & inflected))
    spelled["capital"][article.first_words] = False
    name |= spelled["capital"]
    number = names.numbers(article, spelled, name, hyphen) & before(content)

    # A hyphen between two names, as in a route or a match, makes no compound of them.
    compound = hyphen & content & before(content) & ~(name & before(name))
    joined = words.joined | compound | number
    goes_on = joined & ~before(spelled["has_case"])
    # An adjective agrees with its noun, so a change of case starts another phrase.
    accusative = spelled["accusative"] & inflected
    goes_on[1:] &= (keys[1:] != keys[:-1]) & (accusative[1:] == accusative[:-1])
    plain = goes_on & ~spelled["prefixed"]
    follows = plain & content & before(content)
    noun = follows & ~(name | adjective)
    after_definite = before(spelled["definite"])
    # A definite word or a name is complete: a noun after it mostly starts something else, and
    # an indefinite noun after a definite word always does.
    attaches = follows ^ (noun & (after_definite | before(name)))
    stops = (noun & after_definite & ~spelled["definite"]) | spelled["coordinated"]
    # So does an adjective that is a predicate, or that leads a noun, as أكبر does.
    is_apart = after_definite | (before(name) & spelled["dangling"])
    stops |= follows & adjective & is_apart & ~spelled["definite"]
    stops |= before(spelled["place"]) & (spelled["name_head"] | spelled["given_name"])
    bound = number | compound | names.of_people_and_places(spelled, name, adjective, follows)
    bound |= names.of_bodies(article, spelled, content, name, attaches)
    kinds = spelled | {"name": name | number, "adjective": adjective, "accusative": accusative}
    kinds["foreign"] &= ~number
    kinds["vague"] |= spelled["given_name"]
    return Clues(
        keys=keys,
        families=families(article),
        opens=content ^ (follows & adjective),
        continues=(plain & spelled["link"]) | (goes_on & content & ~stops) | bound,
        closes=(content & ~spelled["dangling"]) | number,
        joined=joined,
        attaches=attaches | bound,
        bound=bound,
        prefixed=spelled["prefixed"],
        kinds=np.array([kinds[kind] for kind in KINDS]),
        in_heading=article.is_heading[article.sentence_of],
        documents=words.by_document.of,
    )
