"""What spaCy loads from us through its entry points, whenever it makes any pipeline.

This module stands outside the package, so that a program that never uses spacy-arsum imports none
of it and keeps extension names such as `title` and `score` for itself.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

import catalogue
import spacy
from spacy.language import Language

CONFIGURABLE = (
    "normalizers",
    "splitters",
    "stemmers",
    "keyphrases",
    "representations",
    "features",
    "rankers",
    "selectors",
)


class PluginRegistry(catalogue.Registry):
    """A spaCy registry that is a view of one of our hooks. Plugins load at the first look-up."""

    def __init__(self, kind: str) -> None:
        super().__init__(("spacy", f"arsum_{kind}"))
        self.kind = kind

    def __contains__(self, name: str) -> bool:
        return name in self.get_all()

    def get(self, name: str) -> Any:
        from spacy_arsum.config.parts import builder

        return builder(self.kind, name)

    def find(self, name: str) -> Any:
        # `spacy package` tries `ar.NAME` first, and goes on to `NAME` only after this error.
        if name not in self:
            raise catalogue.RegistryError(name)
        return super().find(name)

    def get_all(self) -> dict[str, Any]:
        from spacy_arsum.config.registry import parts

        return parts(self.kind)

    def register(self, name: str, *, func: Any = None) -> Any:
        from spacy_arsum.config.registry import register_part

        if func is None:
            return lambda func: self.register(name, func=func)
        register_part(self.kind, name, func)
        return func


for _kind in CONFIGURABLE:
    setattr(spacy.registry, f"arsum_{_kind}", PluginRegistry(_kind))

if "spacy_arsum" in sys.modules:
    # The package was imported before spaCy was, when it could not yet set the extensions.
    import_module("spacy_arsum.pipeline.extensions")


def _stage(factory: str, nlp: Language, name: str, **settings: Any) -> Any:
    from spacy_arsum.pipeline.bundle import STAGES

    return STAGES[factory].create(name, str(nlp.lang), settings)


def make_tokenizer() -> Callable[[Language], Any]:
    from spacy_arsum.pipeline.tokenizer import install_tokenizer

    return install_tokenizer


@Language.factory("arsum", default_config={"preset": None, "overrides": {}}, retokenizes=True)
def make_arsum(nlp: Language, name: str, preset: str | None, overrides: dict[str, Any]) -> Any:
    from spacy_arsum.pipeline.bundle import Bundle

    return Bundle(name, str(nlp.lang), preset, overrides)


@Language.factory("arsum_normalizer", assigns=["token.norm"])
def make_normalizer(
    nlp: Language, name: str, normalizer: Any = None, stop_words: list[str] | None = None
) -> Any:
    return _stage("arsum_normalizer", nlp, name, normalizer=normalizer, stop_words=stop_words)


@Language.factory("arsum_sentences", assigns=["token.is_sent_start", "doc.sents"], retokenizes=True)
def make_sentences(nlp: Language, name: str, splitter: Any = None) -> Any:
    return _stage("arsum_sentences", nlp, name, splitter=splitter)


@Language.factory("arsum_stemmer", requires=["token.norm"], assigns=["token.lemma", "token.pos"])
def make_stemmer(nlp: Language, name: str, stemmer: Any = None, term: str | None = None) -> Any:
    return _stage("arsum_stemmer", nlp, name, stemmer=stemmer, term=term)


@Language.factory(
    "arsum_keyphrases", requires=["doc.sents", "token.lemma"], assigns=["doc._.keyphrases"]
)
def make_keyphrases(
    nlp: Language,
    name: str,
    extractor: Any = None,
    count: int | None = None,
    model: str | None = None,
) -> Any:
    return _stage("arsum_keyphrases", nlp, name, extractor=extractor, count=count, model=model)


@Language.factory(
    "arsum_features", requires=["doc.sents", "token.lemma"], assigns=["span._.features"]
)
def make_features(
    nlp: Language, name: str, features: dict[str, Any] | None = None, model: str | None = None
) -> Any:
    return _stage("arsum_features", nlp, name, features=features, model=model)


@Language.factory(
    "arsum_ranker",
    requires=["span._.features"],
    assigns=["doc._.summary", "span._.score", "span._.rank"],
)
def make_ranker(
    nlp: Language,
    name: str,
    ranker: Any = None,
    selector: Any = None,
    unit: str | None = None,
    length: float | None = None,
    model: str | None = None,
) -> Any:
    settings = {"selector": selector, "unit": unit, "length": length, "model": model}
    return _stage("arsum_ranker", nlp, name, ranker=ranker, **settings)
