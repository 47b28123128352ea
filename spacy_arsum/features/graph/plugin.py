"""Registers the graph methods, their TF-IDF representation and overlap removal."""

from spacy_arsum import Factories, hookimpl
from spacy_arsum.features.graph import elbarougy, naji
from spacy_arsum.features.graph.tfidf import TfIdf


@hookimpl
def arsum_representations() -> Factories:
    return {"arsum.tfidf.v1": TfIdf}


@hookimpl
def arsum_features() -> Factories:
    return {
        "arsum.textrank.v1": naji.TextRank,
        "arsum.lexrank.v1": naji.LexRank,
        "arsum.lsa.v1": naji.Lsa,
        "elbarougy.tree.v1": elbarougy.SpanningTree,
    }


@hookimpl
def arsum_selectors() -> Factories:
    return {"elbarougy.overlap.v1": elbarougy.WithoutOverlap}
