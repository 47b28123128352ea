"""Chooses one of CAMeL Tools' analyses for each word, and puts it in spacy-arsum's terms."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from spacy_arsum import Reading, Stemmer
from spacy_arsum_camel.database import open_analyzer

_ALIF, _LAM = "\N{ARABIC LETTER ALEF}", "\N{ARABIC LETTER LAM}"
_LONGEST_WORD = 24
_NOT_A_LETTER = re.compile("[^\u0621-\u063a\u0641-\u064a]")
_HAMZA = re.compile("[\u0622-\u0626]")
_RADICAL = re.compile("[1-4]")
_SPELLED_OUT = str.maketrans(
    {
        "1": "\N{ARABIC LETTER FEH}",
        "2": "\N{ARABIC LETTER AIN}",
        "3": _LAM,
        "4": _LAM,
        "#": "\N{ARABIC LETTER WAW}",  # Some databases do not say which weak letter a root has.
        "\N{ARABIC LETTER ALEF WASLA}": _ALIF,
    }
)
_TAGS = {
    "noun": "NOUN",
    "noun_prop": "PROPN",
    "noun_num": "NUM",
    "noun_quant": "DET",
    "adj": "ADJ",
    "verb": "VERB",
    "verb_pseudo": "SCONJ",
    "adv": "ADV",
    "pron": "PRON",
    "prep": "ADP",
    "conj": "CCONJ",
    "conj_sub": "SCONJ",
    "part": "PART",
    "interj": "INTJ",
    "digit": "NUM",
    "punc": "PUNCT",
}
"""A tag that is not here is looked up by its first part, as `pron` for `pron_rel`."""


class _Word(NamedTuple):
    reading: Reading
    stem: str
    bare: str
    root: str = ""
    pattern: str = ""


def _letters(text: str | None) -> str:
    """Without diacritics, the dots of a root, or placeholders such as `NTWS`."""
    return _NOT_A_LETTER.sub("", (text or "").translate(_SPELLED_OUT))


def _bare(word: str, analysis: Mapping[str, Any]) -> str:
    clitics = (analysis.get(slot) for slot in ("prc3", "prc2", "prc1"))
    rest = word[sum(clitic not in (None, "0", "na", "sa_fut") for clitic in clitics) :]
    if analysis.get("prc0") == "Al_det" and rest.startswith(_LAM):
        # After li- the article has lost its alif, and its lam too if the stem begins with one.
        lost_lam = _letters(analysis["stem"]).startswith(_LAM) and not rest.startswith(_LAM * 2)
        return _ALIF + _LAM * lost_lam + rest
    return rest or word


def _pattern(analysis: Mapping[str, Any]) -> str:
    """The stem's. calima-msa-r13 has only `pattern`, to which CAMeL Tools joins the affixes."""
    if "pattern_abstract" in analysis:
        return _letters(analysis["pattern_abstract"])
    pattern = analysis.get("pattern") or ""
    if not _RADICAL.search(pattern):
        return ""
    prefix, _, suffix = _letters(analysis["diac"]).partition(_letters(analysis["stem"]))
    return _letters(pattern).removeprefix(prefix).removesuffix(suffix)


def _merit(word: str, analysis: Mapping[str, Any]) -> tuple[float, bool, int, str, str]:
    """The database matches any spelling of hamza and final letters, so the exact one gets a bonus.

    The rest breaks ties: the order of analyses varies with the hash seed.
    """
    likelihood = float(analysis.get("pos_lex_logprob") or -99)
    exact = _letters(analysis["diac"]) == word
    definite, parts = analysis.get("prc0") == "Al_det", analysis["bw"]
    return likelihood + 4 * exact, definite, -len(parts), parts, analysis["lex"]


@lru_cache(maxsize=2**17)
def _analyse(db_path: str | None, word: str) -> _Word:
    analyses = open_analyzer(db_path).analyze(word) if len(word) <= _LONGEST_WORD else []
    if not analyses:
        is_arabic = not _NOT_A_LETTER.search(word) and len(word) <= _LONGEST_WORD
        return _Word(Reading(word, "PROPN" if is_arabic else "X"), word, word)
    best = max(analyses, key=lambda analysis: _merit(word, analysis))
    tag = _TAGS.get(best["pos"]) or _TAGS.get(best["pos"].partition("_")[0], "X")
    if best.get("source") in ("digit", "punc", "foreign"):
        return _Word(Reading(word, tag), word, word)
    # Some databases number a lemma's senses after an underscore or a hyphen.
    lemma = _letters(re.split("[_-]", best["lex"])[0]) or word
    return _Word(
        Reading(lemma, tag),
        _letters(best.get("stem")) or lemma,
        _bare(word, best),
        _HAMZA.sub("\N{ARABIC LETTER HAMZA}", _letters(best.get("root"))),
        _pattern(best),
    )


@dataclass(frozen=True, kw_only=True)
class Camel(Stemmer):
    """The analysis whose lemma and tag are likeliest in the database, whatever the context.

    An Arabic word that the database lacks is taken for a name.
    """

    db_path: str | None = None
    """A database file. Without one, the default database that `camel_data` installed."""

    def __post_init__(self) -> None:
        open_analyzer(self.db_path)  # A missing database stops the run, not each document.

    def __call__(self, words: Sequence[str]) -> Sequence[Reading]:
        return [_analyse(self.db_path, word).reading for word in words]

    def stem(self, word: str) -> str:
        return _analyse(self.db_path, word).stem

    def root(self, word: str) -> str:
        return _analyse(self.db_path, word).root

    def pattern(self, word: str) -> str:
        return _analyse(self.db_path, word).pattern

    def bare(self, word: str) -> str:
        return _analyse(self.db_path, word).bare
