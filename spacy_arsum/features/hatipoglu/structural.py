"""The structural features. Equations are those of Hatipoglu and Omurca (2016)."""

from dataclasses import dataclass

import numpy as np

from spacy_arsum import Article, Scores, among, scaled_to_max


@dataclass(frozen=True, kw_only=True)
class TypicalLength:
    """How near a sentence is to the mean length: 1 for the nearest and 0 for the farthest.

    Equations 1 and 2: the largest squared distance from the mean, less the sentence's own.
    """

    def __call__(self, article: Article) -> Scores:
        distances = (article.lengths - article.lengths.mean()) ** 2
        return scaled_to_max(distances.max() - distances)


@dataclass(frozen=True, kw_only=True)
class OuterPosition:
    """1 for the first and last sentences, falling to 0 in the middle.

    Equation 3: (i - (n + 1) / 2)² for sentence i of n.
    """

    def __call__(self, article: Article) -> Scores:
        return scaled_to_max((np.arange(len(article)) - (len(article) - 1) / 2) ** 2)


@dataclass(frozen=True, kw_only=True)
class TitleWords:
    """The title's terms in a sentence, relative to the best sentence. It is 0 without a title.

    Equation 4: 0.5 for each term, and 1 more for having them all.
    """

    def __call__(self, article: Article) -> Scores:
        title, terms = article.title, article.terms()
        wanted = np.unique(title.keys(article.term)[~title.is_stop])
        found = terms.sums(among(terms.keys, wanted)[terms.columns].astype(float))
        return scaled_to_max(0.5 * found + (found == max(len(wanted), 1)))
