"""The nine features of the score-based method. Equations are those of Qaroush et al. (2019)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from spacy_arsum import Article, Scores, scaled_to_max, shares
from spacy_arsum.features.qaroush.measures import (
    is_length_outlier,
    keyphrase_frequencies,
    locations,
    proper_names,
    title_cosines,
    title_keyphrase_counts,
    weak_words,
)


@dataclass(frozen=True, kw_only=True)
class Keyphrases:
    """The keyphrases in a sentence, weighed by frequency, length and being a name.

    Equation 1: the sum of KPF × sqrt(length) × (2 for a proper name, else 1).
    """

    def __call__(self, article: Article) -> Scores:
        lengths = [phrase.length for phrase in article.keyphrases]
        boosts = np.where(proper_names(article), 2, 1)
        values = keyphrase_frequencies(article) * np.sqrt(lengths) * boosts
        return np.asarray(values @ article.keyphrase_matrix)


@dataclass(frozen=True, kw_only=True)
class Location:
    """Favours the start of a paragraph, and the first and last paragraphs.

    Equation 2: 3, 2 or 1 for a paragraph's first sentence; otherwise 1 / sqrt(S) in the first and
    last paragraphs and 1 / sqrt(S + P²) in the others, where both indexes count from 1.
    """

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        return locations(article)


@dataclass(frozen=True, kw_only=True)
class TitleSimilarity:
    """Likeness to the title, raised by the keyphrases that the two share.

    Equations 3 and 4: cosine × sqrt(1 + shared keyphrases). It is 0 without a title.
    """

    def __call__(self, article: Article) -> Scores:
        return title_cosines(article) * np.sqrt(1 + title_keyphrase_counts(article))


@dataclass(frozen=True, kw_only=True)
class Centrality:
    """A sentence's degree in the similarity graph, over the highest degree.

    Equation 5. Two sentences are linked when their cosine exceeds `threshold`.
    """

    threshold: float = 0.1

    def __call__(self, article: Article) -> Scores:
        return scaled_to_max(article.neighbours(self.threshold))


@dataclass(frozen=True, kw_only=True)
class Length:
    """Words relative to the longest sentence; 0 for one that is unusually long or short.

    Equation 6, with outliers lying over 1.5 interquartile ranges outside the quartiles.
    """

    def __call__(self, article: Article) -> Scores:
        return np.where(is_length_outlier(article), 0, article.lengths / article.lengths.max())


@dataclass(frozen=True, kw_only=True)
class WordListShare:
    """The sentence's share of the article's matches of one of the language's word lists.

    Equation 7 with the list `cue`, and equation 8 with `strong`.
    """

    word_list: str
    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        return shares(article.count(article.find(self.word_list)), article.by_document)


@dataclass(frozen=True, kw_only=True)
class Numbers:
    """The sentence's share of the article's numbers, list numbers aside.

    Equation 9.
    """

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        is_number = article.words.is_number.copy()
        is_number[article.first_words[article.is_item]] = False
        return shares(article.count(is_number), article.by_document)


@dataclass(frozen=True, kw_only=True)
class WeakWords:
    """A penalty for phrases that introduce an example or an aside.

    -2 if one opens the sentence; otherwise minus equation 10, their number over the words.
    """

    batched: ClassVar[bool] = True

    def __call__(self, article: Article) -> Scores:
        opens, others = weak_words(article)
        return np.where(opens, -2.0, 0 - others)
