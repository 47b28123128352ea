"""Turkish for spacy-arsum: the language, its parts, and the presets `tr` and `tr-wikipedia`."""

from collections.abc import Callable
from pathlib import Path

import spacy_arsum
from spacy_arsum_turkish.lemmas import TurkishLemmatizer
from spacy_arsum_turkish.spelling import TurkishNormalizer, lower

WORD_LISTS = (
    "anaphors",
    "back_matter",
    "clause_openers",
    "closing_abbreviations",
    "conclusions",
    "connectives",
    "continuations",
    "controls",
    "credits",
    "cue",
    "date_words",
    "leftovers",
    "levels",
    "not_keyphrases",
    "notices",
    "places",
    "section_labels",
    "vague",
    "verdicts",
)


def turkish() -> spacy_arsum.LanguageData:
    """Turkish as written in Turkey."""
    return spacy_arsum.LanguageData(
        name="Turkish",
        stop_words=frozenset(_word_list("stop_words")),
        abbreviations=frozenset(_word_list("abbreviations")),
        word_lists={name: _word_list(name) for name in WORD_LISTS}
        | spacy_arsum.read_lists(__name__, "data/questions.toml"),
        lower=lower,
    )


def _word_list(name: str) -> tuple[str, ...]:
    return spacy_arsum.read_list(__name__, f"data/{name.replace('_', '-')}.txt")


@spacy_arsum.hookimpl
def arsum_languages() -> dict[str, Callable[[], spacy_arsum.LanguageData]]:
    return {"tr": turkish}


@spacy_arsum.hookimpl
def arsum_normalizers() -> dict[str, type]:
    return {"turkish.normalizer.v1": TurkishNormalizer}


@spacy_arsum.hookimpl
def arsum_stemmers() -> dict[str, type]:
    return {"turkish.lemmas.v1": TurkishLemmatizer}


@spacy_arsum.hookimpl
def arsum_presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("configs/*.cfg"))}
