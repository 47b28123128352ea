"""Measures how well sentences answer a question. The scorer weighs the measures."""

from typing import NamedTuple

import numpy as np

from spacy_arsum import Indices, Scores
from spacy_arsum.questions.collection import HEADING_DEPTH, Collection
from spacy_arsum.questions.cues import KINDS
from spacy_arsum.questions.hits import Asked

SHORTLIST = 300
"""Only so many sentences, the best by the rarity of their matching words, are measured."""
SAME_ROOT, SAME_LETTERS = 0.5, 0.85
"""What a word counts for that has only the root of the question's, or all of its trigrams."""
CLOSE = 0.6
"""A word that counts for this much is marked. Without one, a question matches nothing."""
KEYWORDS = 2
"""To a question of so few content words, one distant likeness in a sentence is no match."""
HEADING_SHARES = 0.9 * 0.5 ** np.arange(HEADING_DEPTH)
"""What a word counts for in each heading above a sentence, from the nearest outward."""
K1, B = 1.2, 0.75
NEAR = 8


class Evidence(NamedTuple):
    rough: Scores
    """For every sentence, the summed rarity of its matching words."""
    rows: Indices
    """The sentences that are measured."""
    features: dict[str, Scores]
    structure: dict[str, Scores]
    """Measures that the training sets, having no headings, can teach nothing about."""
    overall: dict[str, Scores]
    """Measures of whether the collection answers at all, to be read at the best sentence."""
    marks: Indices


def rarity(holders: Scores, count: int) -> Scores:
    """BM25's inverse document frequency."""
    return np.log1p((count - holders + 0.5) / (holders + 0.5))


def saturated(counts: Scores, relative_lengths: Scores) -> Scores:
    """BM25's term frequency."""
    return counts * (K1 + 1) / (counts + K1 * (1 - B + B * relative_lengths))


class _Table:
    """The hits by question word and by unit, for the units that have any."""

    def __init__(self, asked: Asked, units: Indices, size: int) -> None:
        is_hit = np.zeros(size + 1, bool)
        is_hit[units] = True
        self.units = is_hit.nonzero()[0]
        self.column = np.full(size + 1, len(self.units))
        """Each unit's column. The last column is empty, and serves -1 too."""
        self.column[self.units] = np.arange(len(self.units))
        self._shape = asked.terms, len(self.units) + 1
        self._cells = asked.hits.asked * self._shape[1] + self.column[units]

    def best(self, values: np.ndarray) -> Scores:
        table = np.zeros(self._shape)
        np.maximum.at(table.reshape(-1), self._cells, values.astype(float, copy=False))
        return table

    def total(self, values: Scores) -> Scores:
        cells = self._shape[0] * self._shape[1]
        return np.asarray(np.bincount(self._cells, values, cells), float).reshape(self._shape)


def gather(asked: Asked, collection: Collection) -> Evidence | None:
    """`None` if nothing matches."""
    hits, count = asked.hits, len(collection)
    strength = np.where(
        hits.same, 1, np.maximum(SAME_ROOT * hits.root, SAME_LETTERS * hits.letters)
    )
    if not asked.headings and not (strength >= CLOSE).any():
        return None
    units = collection.unit_of[hits.found].astype(np.intp)
    table = _Table(asked, units, count + collection.heading_count)
    held = table.best(strength)
    weights = rarity((held**2).sum(axis=1).clip(max=count), count)
    above = np.where(collection.above < 0, -1, collection.above + count)
    by_unit = (weights @ held)[table.column]
    is_named = np.isin(collection.above, asked.headings).any(axis=1) if asked.headings else False
    rough = by_unit[:count] + by_unit[above] @ HEADING_SHARES + is_named * (weights.sum() + 1)
    rough *= collection.is_text
    if asked.terms <= KEYWORDS:
        alike = held.sum(axis=0)[table.column]
        rough *= (alike[:count] + alike[above].sum(axis=1) >= CLOSE) | is_named
    rows = rough.nonzero()[0]
    if not len(rows):
        return None
    if len(rows) > SHORTLIST:
        rows = np.sort(rows[(-rough[rows]).argpartition(SHORTLIST)[:SHORTLIST]])

    # A word that the collection lacks says nothing about which sentence is best.
    known = weights * held.max(axis=1)
    shares = known / (known.sum() or 1)
    columns = table.column[rows]
    headed = (held[:, table.column[above[rows]]] * HEADING_SHARES).max(axis=2)
    own = np.maximum(held[:, columns], headed)
    lengths = collection.lengths[rows] * count / collection.word_count
    counts = np.maximum(table.total(strength**2)[:, columns], headed)
    features = {"words": shares @ own, "bm25": _relative(weights @ saturated(counts, lengths))}
    for name in ("surface", "lemma", "stem", "same", "root", "letters"):
        found = table.best(getattr(hits, name))
        holders = found.sum(axis=1).clip(max=count)
        rarities = rarity(holders, count) * (holders > 0)
        features[name] = rarities @ np.maximum(found[:, columns], headed) / (rarities.sum() or 1)
    features["count"] = own.sum(axis=0) / max(asked.terms, 1)
    features["rarest"] = _relative((weights[:, None] * own).max(axis=0, initial=0))
    features["sum"] = np.log1p(weights @ own)
    pairs, near = _closeness(asked, strength, units, rows, shares)
    features |= {"pairs": np.log1p(pairs), "near": near}

    opens = np.append(collection.opens_passage, True)
    before = held[:, table.column[np.where(opens[rows], -1, rows - 1)]]
    after = held[:, table.column[np.where(opens[rows + 1], -1, rows + 1)]]
    features["before"] = shares @ before
    features["after"] = shares @ after
    features["before_adds"] = shares @ np.maximum(before - own, 0)
    features["after_adds"] = shares @ np.maximum(after - own, 0)
    features["leans_on_match"] = features["before_adds"] * collection.leans[rows]

    in_text = units < count
    passages = np.where(in_text, collection.passage_of[np.where(in_text, units, 0)], -1)
    sizes = collection.passage_lengths
    by_passage = _Table(asked, passages % (len(sizes) + 1), len(sizes) + 1)
    passage_of = collection.passage_of[rows]
    around = by_passage.best(strength * in_text)
    spread = rarity((around**2).sum(axis=1), len(sizes))
    around = np.maximum(around[:, by_passage.column[passage_of]], headed)
    counts = np.maximum(by_passage.total(strength**2)[:, by_passage.column[passage_of]], headed)
    relative_sizes = sizes[passage_of] * len(sizes) / collection.word_count
    features["passage"] = shares @ around
    features["passage_bm25"] = _relative(spread @ saturated(counts, relative_sizes))

    features["length"] = np.log(collection.lengths[rows])
    features["opens_passage"] = opens[rows].astype(float)
    features["opens_document"] = collection.opens_document[rows] / (1.0 + asked.terms)
    features["leans"] = collection.leans[rows].astype(float)
    for kind, is_asked, offered in zip(KINDS, asked.kinds, collection.offers[rows].T, strict=True):
        features[f"offers_{kind}"] = offered * float(is_asked)

    whole = weights / (weights.sum() or 1)
    overall = {
        "sentence": whole @ own**2,
        "passage": whole @ around**2,
        "known": np.full(len(rows), whole @ held.max(axis=1) ** 2),
        "matched": np.log1p((own**2).sum(axis=0)),
        "pairs": features["pairs"],
    }
    structure = {
        "heading": shares @ headed,
        "opener": collection.opens_list[rows] * features["words"] ** 2 * (not any(asked.kinds)),
        "number": np.broadcast_to(is_named, count)[rows].astype(float),
    }
    marks = np.unique(hits.found[in_text & (strength >= CLOSE)])
    return Evidence(rough, rows, features, structure, overall, marks)


def _relative(values: Scores) -> Scores:
    return np.asarray(values / (values.max() or 1))


def _closeness(
    asked: Asked, strength: Scores, units: Indices, rows: Indices, shares: Scores
) -> tuple[Scores, Scores]:
    """For each row, its pairs of words in the question's order, and its best run of matches."""
    row = rows.searchsorted(units)
    kept = (rows.take(row, mode="clip") == units).nonzero()[0]
    kept = kept[asked.hits.found[kept].argsort(kind="stable")]
    row, term, place = row[kept], asked.hits.asked[kept], asked.hits.found[kept]
    strength = strength[kept]
    gaps, steps = np.diff(place), np.diff(term)
    is_linked = (row[1:] == row[:-1]) & (gaps > 0) & (steps != 0)
    both = strength[1:] * strength[:-1] * is_linked
    pairs = np.bincount(row[1:], both * ((steps == 1) & (gaps <= 2)), len(rows))
    worth = (shares[term[1:]] + shares[term[:-1]]) * both * np.maximum(1 - gaps / NEAR, 0)
    return pairs.astype(float), np.sqrt(np.bincount(row[1:], worth, len(rows)))
