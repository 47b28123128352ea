"""LangChain documents, cut down to the passages that answer a question."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, cast

from langchain_core.callbacks import CallbackManagerForRetrieverRun, Callbacks
from langchain_core.documents import BaseDocumentCompressor, Document
from langchain_core.retrievers import BaseRetriever
from pydantic import BaseModel

import spacy_arsum


class _Budget(BaseModel):
    """As in `Index.ask`, for all the documents together."""

    sentences: int | None = None
    words: int | None = None
    chars: int | None = None
    tokens: int | None = None
    count: Callable[[str], int] | None = None

    def _ask(
        self, index: spacy_arsum.Index, documents: Sequence[Document], query: str
    ) -> list[Document]:
        answer = index.ask(query, **{name: getattr(self, name) for name in _Budget.model_fields})
        found = []
        for part in answer.by_source():
            document = documents[cast(int, part.sentences[0].source)]
            metadata = {
                **document.metadata,
                "arsum_match": max(sentence.match or 0 for sentence in part.sentences),
                "arsum_spans": [(sentence.start, sentence.end) for sentence in part.sentences],
            }
            found.append(Document(part.summary, id=document.id, metadata=metadata))
        return found


class ArsumCompressor(_Budget, BaseDocumentCompressor):
    """Keeps what answers of the documents that another retriever found, best first."""

    config: str = "ar"

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> Sequence[Document]:
        index = spacy_arsum.Index([one.page_content for one in documents], self.config)
        return self._ask(index, documents, query)


class ArsumRetriever(_Budget, BaseRetriever):
    """Analyses documents once, and finds the passages that answer, best first."""

    index: spacy_arsum.Index
    documents: list[Document]

    @classmethod
    def from_documents(
        cls, documents: Iterable[Document], config: str = "ar", **settings: Any
    ) -> Self:
        documents = list(documents)
        index = spacy_arsum.Index([one.page_content for one in documents], config)
        return cls(index=index, documents=documents, **settings)

    def _get_relevant_documents(
        self, query: str, *, run_manager: CallbackManagerForRetrieverRun
    ) -> list[Document]:
        return self._ask(self.index, self.documents, query)
