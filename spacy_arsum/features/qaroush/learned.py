"""The inputs of the learned method that the score-based one lacks (Qaroush et al., 2019).

The paper splits each of its nine features into the quantities that it is made of, and leaves their
weights to a classifier. Centrality, cue phrases and numbers are used as they are.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from spacy_arsum import Article, Scores, scaled_to_max
from spacy_arsum.features.qaroush import measures


@dataclass(frozen=True, kw_only=True)
class KeyphraseFrequency:
    """The sum of KPF over the keyphrases in a sentence."""

    def __call__(self, article: Article) -> Scores:
        return np.asarray(measures.keyphrase_frequencies(article) @ article.keyphrase_matrix)


@dataclass(frozen=True, kw_only=True)
class HasKeyphrase:
    """1 if a sentence holds a keyphrase of several words, a proper name, or one from the title."""

    kind: Literal["compound", "name", "title"]

    def __call__(self, article: Article) -> Scores:
        if self.kind == "title":
            return np.sign(measures.title_keyphrase_counts(article))
        compounds = [phrase.length > 1 for phrase in article.keyphrases]
        counted = measures.proper_names(article) if self.kind == "name" else compounds
        return np.asarray(np.sign(np.array(counted, dtype=float) @ article.keyphrase_matrix))


@dataclass(frozen=True, kw_only=True)
class OpensParagraph:
    """1 for the first sentence of the first paragraph, of the last, or of one between them."""

    paragraph: Literal["first", "last", "middle"]
    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        value = {"first": 3, "last": 2, "middle": 1}[self.paragraph]
        return np.where(measures.locations(article) == value, 1.0, 0.0)


@dataclass(frozen=True, kw_only=True)
class LaterLocation:
    """Equation 2 for a sentence that opens no paragraph, in the outer or the middle paragraphs."""

    paragraphs: Literal["outer", "middle"]
    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        _, place, is_outer = measures.paragraph_places(article)
        is_counted = (place > 1) & (is_outer == (self.paragraphs == "outer"))
        return np.where(is_counted, measures.locations(article), 0)


@dataclass(frozen=True, kw_only=True)
class TitleCosine:
    """The cosine of a sentence and the title, equation 4. It is 0 without a title."""

    def __call__(self, article: Article) -> Scores:
        return measures.title_cosines(article)


@dataclass(frozen=True, kw_only=True)
class LengthOutlier:
    """1 for a sentence whose length lies over 1.5 interquartile ranges outside the quartiles."""

    def __call__(self, article: Article) -> Scores:
        return measures.is_length_outlier(article).astype(float)


@dataclass(frozen=True, kw_only=True)
class RelativeLength:
    """Words relative to the longest sentence, equation 6."""

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        return scaled_to_max(article.lengths.astype(float), article.by_document)


@dataclass(frozen=True, kw_only=True)
class HasListedWord:
    """1 if a sentence holds a phrase from one of the language's word lists."""

    word_list: str
    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        return np.sign(article.count(article.find(self.word_list)))


@dataclass(frozen=True, kw_only=True)
class WeakOpening:
    """1 if a sentence opens with a phrase that introduces an example or an aside."""

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        return measures.weak_words(article)[0].astype(float)


@dataclass(frozen=True, kw_only=True)
class WeakShare:
    """The weak phrases after a sentence's opening, over its words: equation 10."""

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        return measures.weak_words(article)[1]
