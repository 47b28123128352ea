"""The closed classes, with every clitic that each word takes."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from spacy_arsum.lang.ar.morphology.letters import ALIF_MAQSURA, ARTICLE, NUN, YA, is_arabic_word
from spacy_arsum.lang.ar.morphology.lexicon import affixes, entries, rows, with_bare_alifs


class FunctionWord(NamedTuple):
    lemma: str
    tag: str
    role: str
    """Its class, as the tagger sees it beside another word."""
    clitics: int
    """The number of letters in the conjunction and the preposition before it."""


def _bodies(word: str, role: str, takes: str) -> Iterator[tuple[str, str]]:
    yield word, role
    if "a" in takes:
        yield ARTICLE + word, role
    if "o" in takes:
        stem = word.replace(ALIF_MAQSURA, YA)
        for pronoun in affixes("pronoun"):
            # With the first person's, most of these words spell an adjective.
            if pronoun.written not in (YA, NUN + YA):
                yield stem + pronoun.written, "filled"


@cache
def function_words() -> dict[str, FunctionWord]:
    """Every written form."""
    conjunctions = ["", *(affix.written for affix in affixes("conjunction"))]
    prepositions = ["", *(affix.written for affix in affixes("preposition"))]
    lists = ("nouns", "people", "adjectives", "names", "places")
    content = {lemma for name in lists for lemma, *_ in entries(name)}
    listed, derived = {}, {}
    for role, tag, takes, *words in rows("function_words"):
        before = [c + p for c in conjunctions for p in (prepositions if "p" in takes else [""])]
        for word in words:
            listed[word] = FunctionWord(word, tag, role, 0)
            for body, body_role in _bodies(word, role, takes) if len(word) > 1 else ():
                for clitics in before:
                    derived[clitics + body] = FunctionWord(word, tag, body_role, len(clitics))
    table = with_bare_alifs(derived | listed)
    swap = {YA: ALIF_MAQSURA, ALIF_MAQSURA: YA}
    swapped = {form[:-1] + swap[form[-1]]: word for form, word in table.items() if form[-1] in swap}
    return {
        form: word
        for form, word in (swapped | table).items()
        if form in listed or form not in content
    }


def is_content_word(word: str) -> bool:
    """Whether it is an Arabic word of an open class."""
    return bool(is_arabic_word(word)) and word not in function_words()
