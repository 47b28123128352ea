"""Sentences as TF-IDF vectors, with an IDF and a stop list that a corpus can supply."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field

from spacy_arsum import (
    Arrays,
    Article,
    ConfigError,
    Keys,
    Lesson,
    Mask,
    Scores,
    Terms,
    Vectors,
    among,
)


class Corpus(NamedTuple):
    """What fitting learns. Keys are sorted."""

    term: str
    keys: Keys
    idf: Scores
    unseen_idf: float
    stop_keys: Keys


@dataclass(kw_only=True)
class TfIdf:
    """Each word adds TF × IDF to its term's dimension (Naji et al., equations 1 and 6).

    Until it is fitted, IDF counts the article's sentences and stop words are the language's.
    """

    tf: Literal["document", "sentence"] = "document"
    idf: Literal["corpus", "sentences"] = "corpus"
    stop_words: Literal["corpus", "general", "kept"] = "corpus"
    stop_list_size: Annotated[int, Field(ge=0)] = 100
    _corpus: Corpus | None = field(default=None, init=False, repr=False)

    def __call__(self, article: Article) -> Vectors:
        terms = self._terms(article)
        return terms.matrix(terms.counts * self._weights(article, terms)[terms.columns])

    def counted(self, article: Article) -> Mask:
        """For each word, whether it is left once the stop words are removed."""
        if self.stop_words == "kept":
            return np.ones(len(article.words), dtype=bool)
        if self.stop_words == "general" or self._corpus is None:
            return ~article.words.is_stop
        return ~among(article.words.keys("surface"), self._corpus.stop_keys)

    def word_weights(self, article: Article) -> Scores:
        """For each word, its TF × IDF; 0 for a stop word that is removed."""
        terms, counted = self._terms(article), self.counted(article)
        columns = terms.keys.searchsorted(article.words.keys(article.term)[counted])
        weights = np.zeros(len(counted))
        weights[counted] = self._weights(article, terms)[columns]
        return weights

    def fit(self, lessons: Sequence[Lesson]) -> Arrays | None:
        # In a corpus of one document, every IDF is 0.
        if len(lessons) < 2 or "corpus" not in (self.idf, self.stop_words):
            return None
        articles = [lesson.article for lesson in lessons]
        held = [np.unique(article.words.keys(article.term)) for article in articles]
        keys, holders = np.unique(np.concatenate(held), return_counts=True)
        written = [article.words.keys("surface") for article in articles]
        words, counts = np.unique(np.concatenate(written), return_counts=True)
        return {
            "term": np.array(articles[0].term),
            "documents": np.array(len(articles)),
            "keys": keys,
            "document_frequencies": holders,
            "words_by_frequency": words[np.argsort(-counts, kind="stable")],
        }

    def load(self, arrays: Arrays) -> None:
        self._corpus = Corpus(
            term=str(arrays["term"]),
            keys=arrays["keys"],
            idf=np.log(arrays["documents"] / arrays["document_frequencies"]),
            unseen_idf=float(np.log(arrays["documents"])),
            stop_keys=np.sort(arrays["words_by_frequency"][: self.stop_list_size]),
        )

    def _terms(self, article: Article) -> Terms:
        if self.stop_words != "corpus" or self._corpus is None:
            return article.terms(stop_words=self.stop_words == "kept")
        return article.terms_of(self.counted(article))

    def _weights(self, article: Article, terms: Terms) -> Scores:
        tf = terms.frequencies if self.tf == "document" else 1
        return tf * self._idf(article, terms) / max(terms.counts.sum(), 1)

    def _idf(self, article: Article, terms: Terms) -> Scores:
        corpus = self._corpus
        if self.idf == "sentences" or corpus is None:
            return np.log(len(article) / terms.sentence_frequencies)
        if corpus.term != article.term:
            raise ConfigError(
                f"the IDF was fitted with term = {corpus.term!r}, not {article.term!r}; train again"
            )
        idf = np.full(len(terms.keys), corpus.unseen_idf)
        known = among(terms.keys, corpus.keys)
        idf[known] = corpus.idf[corpus.keys.searchsorted(terms.keys[known])]
        return idf
