"""The graph behind a feature, for networkx."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc

from spacy_arsum.analysis.article import Article
from spacy_arsum.errors import ConfigError, unknown
from spacy_arsum.pipeline.bundle import stages_of
from spacy_arsum.pipeline.features import FeaturesStage
from spacy_arsum.protocols import GraphFeature

if TYPE_CHECKING:
    from networkx import Graph


def sentence_graph(nlp: Language, doc: Doc, feature: str | None = None) -> Graph[int]:
    """The graph by which `nlp` ranked the sentences of `doc`.

    Nodes are sentence indexes, with `text`, `start`, `end` and `score`; edges have a `weight`.
    `feature` names one of the config's features; the default is the first that has a graph.
    """
    import networkx

    parts = {
        name: part
        for stage in stages_of(nlp)
        if isinstance(stage, FeaturesStage)
        for name, part in stage.features.items()
        if isinstance(part.strategy, GraphFeature)
    }
    if not parts:
        raise ConfigError("no feature of this pipeline has a graph; load textrank, lexrank or mst")
    if feature is not None and feature not in parts:
        raise ConfigError(unknown("graph feature", feature, parts))
    name = feature or next(iter(parts))
    article = Article.of(doc, "sentence_graph")
    is_directed = getattr(parts[name], "is_directed", False)
    graph: Graph[int] = networkx.DiGraph() if is_directed else networkx.Graph()
    for index, sent in enumerate(article.sentences):
        start, end = article.offsets[index].tolist()
        graph.add_node(index, text=sent.text, start=start, end=end, score=sent._.features[name])
    if len(article):
        graph.add_weighted_edges_from(parts[name].edges(article))
    return graph
