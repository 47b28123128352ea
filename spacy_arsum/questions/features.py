"""The features by which the scorer judges how well each sentence answers a question."""

from typing import NamedTuple

import numpy as np

from spacy_arsum import Indices, Mask, Scores, scaled_to_max, shares
from spacy_arsum.questions.bm25 import idf, saturated_tf
from spacy_arsum.questions.collection import HEADING_DEPTH, Collection
from spacy_arsum.questions.cues import KINDS
from spacy_arsum.questions.parsing import ParsedQuestion

SHORTLIST = 300
"""Only so many sentences, the best by the IDF of their matching words, get features."""
SAME_ROOT, SAME_LETTERS = 0.5, 0.85
"""The strength of a hit that has only the root of the question's word, or all of its trigrams."""
CLOSE = 0.6
"""A hit this strong is marked. Without one, a question matches nothing."""
KEYWORDS = 2
"""For a question of so few content words, one weak hit in a sentence is no match."""
HEADING_SHARES = 0.9 * 0.5 ** np.arange(HEADING_DEPTH)
"""What a hit counts for in each heading above a sentence, from the nearest outward."""
NEAR = 8
"""Two hits count as near each other within so many words."""

Columns = dict[str, Scores]


class Features(NamedTuple):
    first_pass: Scores
    """For every sentence, the summed IDF of its matching words."""
    rows: Indices
    """The shortlist. Each feature has a value for each of these sentences."""
    which: Columns
    """For the model of which sentence answers."""
    structure: Columns
    """The same, but with set weights, since the training sets have no headings."""
    whether: Columns
    """For the model of whether any sentence answers, which reads them at the best one."""
    marks: Indices


def features_of(question: ParsedQuestion, collection: Collection) -> Features | None:
    """`None` if nothing matches."""
    hits = question.hits
    strength = np.where(
        hits.same, 1, np.maximum(SAME_ROOT * hits.root, SAME_LETTERS * hits.letters)
    )
    if not question.headings and not (strength >= CLOSE).any():
        return None
    measurer = _Measurer(question, collection, strength)
    first_pass = measurer.first_pass()
    rows = first_pass.nonzero()[0]
    if not len(rows):
        return None
    if len(rows) > SHORTLIST:
        rows = np.sort(rows[(-first_pass[rows]).argpartition(SHORTLIST)[:SHORTLIST]])
    return Features(first_pass, rows, *measurer.features(rows), measurer.marks())


class _HitTable:
    """Spreads hits over a row for each question word and a column for each unit that has any."""

    def __init__(self, question: ParsedQuestion, units: Indices, size: int) -> None:
        is_hit = np.zeros(size + 1, bool)
        is_hit[units] = True
        hit_units = is_hit.nonzero()[0]
        self.column = np.full(size + 1, len(hit_units))
        """Each unit's column. The last column is empty, and serves -1 too."""
        self.column[hit_units] = np.arange(len(hit_units))
        self._shape = question.terms, len(hit_units) + 1
        self._cells = question.hits.asked * self._shape[1] + self.column[units]

    def max(self, values: np.ndarray) -> Scores:
        table = np.zeros(self._shape)
        np.maximum.at(table.reshape(-1), self._cells, values.astype(float, copy=False))
        return table

    def sum(self, values: Scores) -> Scores:
        cells = self._shape[0] * self._shape[1]
        return np.asarray(np.bincount(self._cells, values, cells), float).reshape(self._shape)


class _Measurer:
    """One question's hits. Its matrices have a row for each of the question's content words."""

    def __init__(self, question: ParsedQuestion, collection: Collection, strength: Scores) -> None:
        self.question, self.collection, self.strength = question, collection, strength
        count = len(collection)
        self.units = collection.unit_of[question.hits.found].astype(np.intp)
        self.table = _HitTable(question, self.units, count + collection.heading_count)
        self.held = self.table.max(strength)
        self.idf = idf((self.held**2).sum(axis=1).clip(max=count), count)
        self.best = self.held.max(axis=1)
        # A word that the collection lacks says nothing about which sentence is best.
        self.shares = shares(self.idf * self.best)
        paths = collection.heading_paths
        self.path_columns = self.table.column[np.where(paths < 0, -1, paths + count)]
        self.is_named: Mask = np.asarray(np.isin(paths, question.headings).any(axis=1))
        """For each path of headings, whether the question names one of them by its number."""

    def first_pass(self) -> Scores:
        path_of, columns = self.collection.path_of, self.table.column[: len(self.collection)]
        totals = self.idf @ self.held
        by_path = totals[self.path_columns] @ HEADING_SHARES + self.is_named * (self.idf.sum() + 1)
        scores = (totals[columns] + by_path[path_of]) * self.collection.is_text
        if self.question.terms <= KEYWORDS:
            sums = self.held.sum(axis=0)
            in_headings = sums[self.path_columns].sum(axis=1) + self.is_named
            scores *= sums[columns] + in_headings[path_of] >= CLOSE
        return np.asarray(scores)

    def marks(self) -> Indices:
        is_marked = (self.units < len(self.collection)) & (self.strength >= CLOSE)
        marks = np.sort(self.question.hits.found[is_marked])  # `np.unique` hashes, and is slower.
        return marks[np.diff(marks, prepend=-1) > 0]

    def features(self, rows: Indices) -> tuple[Columns, Columns, Columns]:
        """`which`, `structure` and `whether`."""
        paths = self.collection.path_of[rows]
        in_headings = (self.held[:, self.path_columns[paths]] * HEADING_SHARES).max(axis=2)
        in_sentence = np.maximum(self.held[:, self.table.column[rows]], in_headings)
        in_passage, passage_bm25 = self._passages(rows, in_headings)
        which = {
            **self._overlap(rows, in_sentence, in_headings),
            **self._closeness(rows),
            **self._neighbours(rows, in_sentence),
            "passage": self.shares @ in_passage,
            "passage_bm25": passage_bm25,
            **self._priors(rows),
        }
        opens_list = self.collection.opens_list[rows] & (not any(self.question.kinds))
        structure = {
            "heading": self.shares @ in_headings,
            "opener": opens_list * which["words"] ** 2,
            "number": self.is_named[paths].astype(float),
        }
        of_all = shares(self.idf)
        whether = {
            "sentence": of_all @ in_sentence**2,
            "passage": of_all @ in_passage**2,
            "known": np.full(len(rows), of_all @ self.best**2),
            "matched": np.log1p((in_sentence**2).sum(axis=0)),
            "pairs": which["pairs"],
        }
        return which, structure, whether

    def _overlap(self, rows: Indices, in_sentence: Scores, in_headings: Scores) -> Columns:
        """How much of the question a sentence and its headings hold, overall and in each form."""
        count, columns = len(self.collection), self.table.column[rows]
        lengths = self.collection.lengths[rows] * count / self.collection.word_count
        counts = np.maximum(self.table.sum(self.strength**2)[:, columns], in_headings)
        features = {
            "words": self.shares @ in_sentence,
            "bm25": scaled_to_max(self.idf @ saturated_tf(counts, lengths)),
        }
        for form in ("surface", "lemma", "stem", "same", "root", "letters"):
            found = self.table.max(getattr(self.question.hits, form))
            holders = found.sum(axis=1).clip(max=count)
            weights = shares(idf(holders, count) * (holders > 0))
            features[form] = weights @ np.maximum(found[:, columns], in_headings)
        return features | {
            "count": in_sentence.sum(axis=0) / max(self.question.terms, 1),
            "rarest": scaled_to_max((self.idf[:, None] * in_sentence).max(axis=0, initial=0)),
            "sum": np.log1p(self.idf @ in_sentence),
        }

    def _closeness(self, rows: Indices) -> Columns:
        """A sentence's pairs of hits in the question's order, and how near its hits stand."""
        hits, row_of = self.question.hits, np.full(len(self.table.column), -1, np.int16)
        row_of[rows] = np.arange(len(rows))
        kept = (row_of[self.units] >= 0).nonzero()[0]
        kept = kept[hits.found[kept].argsort(kind="stable")]
        row, term, strength = row_of[self.units[kept]], hits.asked[kept], self.strength[kept]
        gaps, steps = np.diff(hits.found[kept]), np.diff(term)
        is_linked = (row[1:] == row[:-1]) & (gaps > 0) & (steps != 0)
        both = strength[1:] * strength[:-1] * is_linked
        in_order = both * ((steps == 1) & (gaps <= 2))
        weights = self.shares[term[1:]] + self.shares[term[:-1]]
        nearness = weights * both * np.maximum(1 - gaps / NEAR, 0)
        return {
            "pairs": np.log1p(np.bincount(row[1:], in_order, len(rows))),
            "near": np.sqrt(np.bincount(row[1:], nearness, len(rows))),
        }

    def _neighbours(self, rows: Indices, in_sentence: Scores) -> Columns:
        """What the sentences before and after hold, within the passage, and what they add."""
        opens = np.append(self.collection.opens_passage, True)
        before = self.held[:, self.table.column[np.where(opens[rows], -1, rows - 1)]]
        after = self.held[:, self.table.column[np.where(opens[rows + 1], -1, rows + 1)]]
        before_adds = self.shares @ np.maximum(before - in_sentence, 0)
        return {
            "before": self.shares @ before,
            "after": self.shares @ after,
            "before_adds": before_adds,
            "after_adds": self.shares @ np.maximum(after - in_sentence, 0),
            "leans_on_match": before_adds * self.collection.leans[rows],
        }

    def _passages(self, rows: Indices, in_headings: Scores) -> tuple[Scores, Scores]:
        """The strongest hit of each word in each sentence's passage, and the passage's BM25."""
        collection, sizes = self.collection, self.collection.passage_lengths
        # Hits in headings go to one more passage, in which no sentence is.
        in_text = self.units < len(collection)
        passages = np.where(
            in_text, collection.passage_of.take(self.units, mode="clip"), len(sizes)
        )
        table, own = _HitTable(self.question, passages, len(sizes) + 1), collection.passage_of[rows]
        held, columns = table.max(self.strength * in_text), table.column[own]
        counts = np.maximum(table.sum(self.strength**2)[:, columns], in_headings)
        frequencies = saturated_tf(counts, sizes[own] * len(sizes) / collection.word_count)
        bm25 = idf((held**2).sum(axis=1), len(sizes)) @ frequencies
        return np.maximum(held[:, columns], in_headings), scaled_to_max(bm25)

    def _priors(self, rows: Indices) -> Columns:
        """What a sentence is like, whichever words match."""
        collection, question = self.collection, self.question
        offers = zip(KINDS, question.kinds, collection.offers[rows].T, strict=True)
        return {
            "length": np.log(collection.lengths[rows]),
            "opens_passage": collection.opens_passage[rows].astype(float),
            "opens_document": collection.opens_document[rows] / (1.0 + question.terms),
            "leans": collection.leans[rows].astype(float),
            **{f"offers_{kind}": offered * float(is_asked) for kind, is_asked, offered in offers},
        }
