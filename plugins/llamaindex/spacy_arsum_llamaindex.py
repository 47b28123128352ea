"""LlamaIndex nodes, cut down to the passages that answer a question."""

from collections.abc import Callable
from typing import cast

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import MetadataMode, NodeWithScore, QueryBundle
from pydantic import Field

import spacy_arsum


class ArsumPostprocessor(BaseNodePostprocessor):
    """Gives copies of the nodes that answer, best first, each scored by its best match.

    The budget is as in `Index.ask`, for all the nodes together.
    """

    config: str = "ar"
    sentences: int | None = None
    words: int | None = None
    chars: int | None = None
    tokens: int | None = None
    count: Callable[[str], int] | None = Field(default=None, exclude=True)

    @classmethod
    def class_name(cls) -> str:
        return "ArsumPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        if query_bundle is None:
            return nodes
        texts = [one.node.get_content(MetadataMode.NONE) for one in nodes]
        answer = spacy_arsum.Index(texts, self.config).ask(
            query_bundle.query_str,
            sentences=self.sentences,
            words=self.words,
            chars=self.chars,
            tokens=self.tokens,
            count=self.count,
        )
        found = []
        for part in answer.by_source():
            node = nodes[cast(int, part.sentences[0].source)].node.model_copy(deep=True)
            node.set_content(part.summary)
            score = max(sentence.match or 0 for sentence in part.sentences)
            found.append(NodeWithScore(node=node, score=score))
        return found
