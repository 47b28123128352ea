"""A sentence as the weighted mean of its words' vectors."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import compress, pairwise
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from spacy_arsum import ConfigError

if TYPE_CHECKING:
    from spacy_arsum import Article, Mask, Scores

SENTENCES_AT_ONCE = 512
"""Only this many sentences' word vectors are in memory, however long the article."""


@dataclass(frozen=True, kw_only=True)
class WordVectors:
    """The mean over a sentence's words of TF-IDF × vector (Naji et al., equation 9).

    `tfidf` is an `arsum.tfidf.v1` block. It says which words count, and gives their weights
    unless `weighted` is false. Without it, all words count alike.
    """

    model: str = "aubmindlab/bert-base-arabertv02"
    tfidf: Any = None
    weighted: bool = True
    reads: Literal["words", "terms"] = "words"
    device: str = "cpu"
    dtype: Literal["float32", "bfloat16", "float16"] = "float32"
    batch_tokens: int = 4096

    def __post_init__(self) -> None:
        if self.tfidf is not None and not hasattr(self.tfidf, "word_weights"):
            raise ConfigError(
                'tfidf must be a block with @arsum_representations = "arsum.tfidf.v1"'
            )

    def __call__(self, article: Article) -> Scores:
        from spacy_arsum_transformers.encoder import word_vectors
        from spacy_arsum_transformers.loading import load

        model = load(self.model, self.device, self.dtype)
        counted, weights = self._weights(article)
        if self.reads == "terms":
            read = np.flatnonzero(counted)
            words = list(compress(article.words.strings(article.term), counted))
        else:
            read, words = np.arange(len(counted)), article.words.spellings
        owners, weights = article.sentence_of[read], weights[read]
        edges = owners.searchsorted(np.arange(len(article) + 1))
        means = np.zeros((len(article), model.width))
        for first in range(0, len(article), SENTENCES_AT_ONCE):
            spans = list(pairwise(edges[first : first + SENTENCES_AT_ONCE + 1]))
            sentences = tuple(tuple(words[start:end]) for start, end in spans)
            vectors = word_vectors(model, sentences, self.batch_tokens)
            for index, (start, end) in enumerate(spans):
                means[first + index] = weights[start:end] @ vectors[index]
        return means / np.maximum(article.count(counted), 1)[:, None]

    def _weights(self, article: Article) -> tuple[Mask, Scores]:
        """For each word, whether it counts, and its weight."""
        if self.tfidf is None:
            return np.ones(len(article.words), dtype=bool), np.ones(len(article.words))
        counted = self.tfidf.counted(article)
        return counted, self.tfidf.word_weights(article) if self.weighted else counted * 1.0
