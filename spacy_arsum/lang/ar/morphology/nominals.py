"""A host read as a noun, an adjective or a name: from our lists, the dictionary, or its shape."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from spacy_arsum.lang.ar.morphology.letters import (
    ALIF,
    ALIF_MAQSURA,
    ALIFS,
    ARTICLE,
    MIM,
    NUN,
    TA,
    TA_MARBUTA,
    WAW,
    YA,
    bare_alifs,
)
from spacy_arsum.lang.ar.morphology.lexicon import (
    Analysis,
    affixes,
    dictionary,
    endings,
    entries,
    rows,
    with_bare_alifs,
    without_endings,
)

ATTESTED = 2.0
"""The least that a reading costs when it is not in our lists."""
GUESSED = 7.0
"""The least that it costs when it is in no dictionary either."""
SHAPELESS = GUESSED + 1.5
"""What it costs when not even its shape is Arabic."""

_INFLECTIONS = ("feminine-plural", "plural", "dual", "construct", "accusative", "feminine")
_ENDINGS = endings(*_INFLECTIONS)
_NISBAS = endings("nisba")
_PLURALS = endings("feminine-plural", "plural", "dual")
_FEMININE_PLURAL = ALIF + TA
_SOUND_PLURAL = re.compile(f"(.{{3,}}[^{YA}]){_FEMININE_PLURAL}").fullmatch
"""The dictionary files many under themselves. A nisba's is mostly a word in its own right."""
_DERIVED_FROM_VERBS = ("verbal-noun", "passive", "participle", "mim", "agent")
_PERSONS = YA + TA + NUN
_VOWELS = ALIF + YA + WAW
_LIKE_NAMES = ("", ALIF, WAW, YA, ALIF + NUN)
"""The endings of a nisba that foreign names have too."""


@cache
def _shapes() -> tuple[re.Pattern[str], list[str]]:
    # An empty group marks each outline: one around it would be opened and undone on every failure.
    lines = rows("shapes")
    pattern = "|".join(f"{form}$()" for _, *forms in lines for form in forms)
    return re.compile(pattern), ["", *(name for name, *forms in lines for _ in forms)]


@lru_cache(maxsize=2**15)
def shape(lemma: str) -> str:
    """The name of the lemma's outline in data/shapes.txt."""
    pattern, outlines = _shapes()
    match = pattern.match(lemma)
    return outlines[match.lastindex or 0] if match else ""


@cache
def names() -> frozenset[str]:
    """Listed names, with the article where they need it."""
    listed = entries("places", "names")
    return frozenset(form for (name,) in listed for form in (name, bare_alifs(name)))


def _inflections(lemma: str, source: str) -> Iterator[tuple[str, Analysis]]:
    """The regular forms of a listed word. The lemma is a noun's, which keeps a feminine ending."""
    is_feminine = lemma.endswith(TA_MARBUTA)
    stem = lemma.removesuffix(TA_MARBUTA)
    has_gender = source in ("adjective", "either", "person") and not is_feminine
    for affix in affixes(*_INFLECTIONS):
        written, restored, cost, ending = affix.written, affix.restored, affix.cost, affix.group
        if source == "either" and ending == "feminine-plural":
            yield stem + written, (cost + 0.2, lemma, source, ending)
        elif has_gender and (restored or ending == "feminine"):
            yield stem + written, (cost + 0.1, stem + TA_MARBUTA, source, ending)
        elif bool(restored) == is_feminine and ending != "feminine":
            yield stem + written, (cost, lemma, source, ending)
    if source == "person" and lemma.startswith(MIM):
        for written in (YA, WAW):
            yield stem + written, (1.0, lemma, source, "construct")


@cache
def listed() -> dict[str, Analysis]:
    """Every form of the words in our lists. Lemmas outrank broken plurals, and those the rest."""
    sources: dict[str, str] = {}
    irregular: dict[str, str] = {}
    for name, source in (("nouns", "noun"), ("people", "person"), ("adjectives", "adjective")):
        for lemma, *forms in entries(name):
            sources[lemma] = "either" if source == "adjective" and lemma in sources else source
            for form in forms:
                irregular.setdefault(form, lemma)
    table = {lemma: (0.0, lemma, source, "") for lemma, source in sources.items()}
    for form, lemma in irregular.items():
        table.setdefault(form, (0.0, lemma, sources[lemma], "broken"))
        table.setdefault(form + ALIF, (1.0, lemma, sources[lemma], "accusative"))
    for (name,) in entries("places", "names"):
        host = name.removeprefix(ARTICLE)
        lemma = host if len(host) > 2 else name
        table.setdefault(host, (0.3, lemma, "name", ""))
    for lemma, source in sources.items():
        for form, nominal in _inflections(lemma, source):
            cost, known, _, ending = table.setdefault(form, nominal)
            if form in sources and nominal[3] == "feminine" and source != "person":
                table[form] = cost, known, "feminine-either", ending
            elif nominal[0] < cost:
                table[form] = nominal
    return with_bare_alifs(table)


def _is_derived(host: str) -> bool:
    return host[-1] == TA_MARBUTA or shape(host) in _DERIVED_FROM_VERBS


def _in_dictionary(host: str, filed_under: str) -> Analysis | None:
    look_up = dictionary()
    if lemma := look_up(ARTICLE + host):
        if host.endswith(TA_MARBUTA) and lemma == host[:-1]:
            return ATTESTED, host, "gendered", ""
        if host == lemma + _FEMININE_PLURAL and shape(lemma) != "verbal-noun":
            feminine = lemma + TA_MARBUTA
            lemma = feminine if look_up(feminine) == feminine else lemma
        gendered = look_up(ARTICLE + lemma + TA_MARBUTA) == lemma
        return ATTESTED, lemma, "gendered" if gendered else "definite", _ending(host, lemma)
    lemma = filed_under
    if host.startswith(ARTICLE) and not lemma.startswith(ARTICLE):
        return None
    if lemma == host or bare_alifs(lemma) == host:
        # Many of these are verb forms, which would split a name's first letter off as a clitic.
        doubtful = (host[0] == ALIF or host[0] in _PERSONS) and not _is_derived(lemma)
        return GUESSED + 0.2 if doubtful else ATTESTED + 2, lemma, "headword", ""
    # The dictionary files verbal nouns and participles under their verbs.
    if len(lemma) < len(host) and _is_derived(host):
        return ATTESTED + 1, host, "derived", ""
    conjugated = host[0] in _PERSONS and host[0] != lemma[0]
    if not conjugated and (lemma in listed() or look_up(ARTICLE + lemma)):
        return ATTESTED + 2, lemma, "definite", _ending(host, lemma)
    return None


def _ending(host: str, lemma: str) -> str:
    if host == lemma or host == bare_alifs(lemma):
        return ""
    found = without_endings(host, _ENDINGS)
    return found[0][1].group if found else "broken"


@cache
def _bases() -> frozenset[str]:
    """Listed forms, also without the endings that a nisba replaces."""
    replaced = ("", TA_MARBUTA, ALIF, YA + ALIF)
    return frozenset(form.removesuffix(ending) for form in listed() for ending in replaced)


def _nisba(host: str) -> Analysis | None:
    """An adjective of relation, cheaper if it is made of a word that we list."""
    found = without_endings(host, _NISBAS)
    if not found or len(host) < 4:
        return None
    base, ending = found[-1]
    is_known = base in _bases() or base[:-1] + ALIF_MAQSURA in _bases()
    inflection = ending.written[1:]
    if not is_known and inflection in _LIKE_NAMES:
        return None
    masculine = base + YA
    lemma = masculine + TA_MARBUTA if inflection in (TA_MARBUTA, _FEMININE_PLURAL) else masculine
    cost = ATTESTED + 0.2 if is_known else GUESSED - 1.5
    return cost, lemma, "nisba", _ending(host, masculine)


def attested(host: str) -> Analysis | None:
    """A reading that the dictionary supports, or a regular derivation from a known word."""
    filed_under = dictionary()(host)
    found = _in_dictionary(host, filed_under) if filed_under else None
    if found and (plural := _SOUND_PLURAL(found[1])) and dictionary()(plural[1] + TA_MARBUTA):
        found = found[0], plural[1] + TA_MARBUTA, found[2], "feminine-plural"
    if found and found[0] == ATTESTED:
        return found
    if YA in host[-4:] and (nisba := _nisba(host)):
        return found if found and found[0] < nisba[0] else nisba
    if not found and host[0] in ALIFS and (misspelled := listed().get(ALIF + host[1:])):
        return ATTESTED + 1, *misspelled[1:]
    return found


def guessed(host: str) -> Analysis:
    """A reading of any host. Only endings that foreign names seldom have are removed."""
    for stem, ending in without_endings(host, _PLURALS):
        if len(stem) < 4:
            continue
        if ending.group == "feminine-plural":
            masculine = stem.removesuffix(TA_MARBUTA)
            lemma = masculine if shape(masculine) == "verbal-noun" else stem
            return GUESSED, lemma, "unknown", ending.group
        if ending.restored or shape(stem) in ("participle", "passive"):
            return GUESSED, stem, "unknown", ending.group
    if len(host) > 4 and shape(host) in ("verbal-noun", "participle", "passive"):
        return GUESSED, host, "unknown", ""
    # A name that begins with waw mostly goes on with a vowel.
    has_conjunction = len(host) > 4 and host[0] == WAW and host[1] not in _VOWELS
    # The feminine ending is cheap enough to pay for a pronoun, but not for a misspelling.
    cost = GUESSED + 0.3 if host[-1] == TA_MARBUTA else SHAPELESS
    return cost + has_conjunction, host, "unknown", ""
