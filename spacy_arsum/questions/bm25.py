"""BM25: its two formulas, and the baseline that evaluation always shows."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import scipy

from spacy_arsum import Article, Form, Matches, Scores, Search, Words

K1, B = 1.2, 0.75


def idf(holders: Scores, count: int) -> Scores:
    return np.log1p((count - holders + 0.5) / (holders + 0.5))


def saturated_tf(counts: Scores, relative_lengths: Scores) -> Scores:
    return counts * (K1 + 1) / (counts + K1 * (1 - B + B * relative_lengths))


@dataclass(frozen=True, kw_only=True)
class Bm25:
    """Okapi BM25 of each sentence without its stop words, as a share of the most it could be."""

    form: Form = "stem"

    def __call__(self, articles: Iterable[Article]) -> Search:
        keys, sentences, count = [], [], 0
        for article in articles:
            is_content = ~article.words.is_stop
            keys.append(article.words.keys(self.form)[is_content])
            sentences.append(article.sentence_of[is_content] + count)
            count += len(article)
        terms, rows = np.unique(np.concatenate(keys), return_inverse=True)
        columns = np.concatenate(sentences)
        matrix = scipy.sparse.csr_array((np.ones(len(rows)), (rows, columns)), (len(terms), count))
        lengths = np.bincount(columns, minlength=count) * count / max(len(columns), 1)
        matrix.data = saturated_tf(matrix.data, lengths[matrix.indices])
        weights = idf(np.diff(matrix.indptr).astype(float), count)

        def search(question: Words) -> Matches:
            asked = np.unique(question.keys(self.form)[~question.is_stop])
            if not len(found := np.isin(terms, asked).nonzero()[0]):
                return Matches(np.zeros(count))
            most = weights[found].sum() + (len(asked) - len(found)) * idf(np.zeros(1), count)
            return Matches(weights[found] @ matrix[found] / (most * (K1 + 1)))

        return search
