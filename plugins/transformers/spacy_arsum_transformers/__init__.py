"""Contextual word vectors: the representation `transformers.words.v1` and the preset `hybrid`."""

from collections.abc import Callable, Mapping
from typing import Any

import spacy_arsum
from spacy_arsum_transformers.representation import WordVectors

__all__ = ["WordVectors"]

NAME = "transformers.words.v1"


def hybrid() -> Mapping[str, Any]:
    """TextRank over contextual word vectors weighted by TF-IDF (Naji et al.)."""
    block = {"@arsum_representations": NAME, "tfidf": {"@arsum_representations": "arsum.tfidf.v1"}}
    return spacy_arsum.read_config(
        "textrank", {"components.arsum_features.features.textrank.representation": block}
    )


@spacy_arsum.hookimpl
def arsum_representations() -> Mapping[str, type[WordVectors]]:
    return {NAME: WordVectors}


@spacy_arsum.hookimpl
def arsum_presets() -> Mapping[str, Callable[[], Mapping[str, Any]]]:
    return {"hybrid": hybrid}
