"""One summary of several documents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from spacy_arsum.analysis.article import Article, Item
from spacy_arsum.analysis.batch import Batch
from spacy_arsum.errors import InputError
from spacy_arsum.protocols import Scores
from spacy_arsum.ranking.coverage import Coverage
from spacy_arsum.ranking.readability import dependence
from spacy_arsum.results.limits import Limit
from spacy_arsum.results.result import UNMATCHED_QUERY, Result, ScoredPhrase, Sentence
from spacy_arsum.results.selection import Candidate, joined, select

AGREEMENT = 2.0
"""What a sentence gains, in standard deviations, if all other documents use all of its terms."""
OPENING = 1.0
QUERY_MATCH = 100.0
ACROSS_DOCUMENTS = Coverage(redundancy=3.0, duplicate=0.6)
"""Stricter than within one document: reports of one event repeat each other in other words."""


class Claim(NamedTuple):
    """What tells a sentence from another with much the same terms."""

    wording: tuple[int, ...]
    specifics: frozenset[int]
    """Its names and numbers."""
    is_negated: bool


class Source(NamedTuple):
    """What a joint summary needs of one document, as plain values that outlive its Doc."""

    sentences: list[Sentence]
    selectable: int
    salience: Scores
    query_bonus: Scores
    words: list[int]
    terms: list[list[int]]
    claims: list[Claim]
    leaning: list[float]
    keyphrases: dict[tuple[int, ...], ScoredPhrase]
    limit: Limit
    query_matched: bool | None

    @classmethod
    def each(cls, batch: Batch) -> "Iterator[Source]":
        return map(cls.of, batch.items, batch.article("a joint summary").split())

    @classmethod
    def of(cls, item: Item, article: Article) -> "Source":
        ranking = item.state.required("arsum_ranker", "a joint summary")
        result = Result.from_state(item.document, item.state, explain=True)
        bonus = ranking["contributions"].get("query", np.zeros(len(article)))
        scores = ranking["scores"] - bonus
        terms = article.terms()
        lemmas = article.words.keys("lemma").tolist()
        phrases = article.keyphrases if result.keyphrases else []
        keys = [tuple(lemmas[starts[0] : starts[0] + length]) for _, length, starts in phrases]
        return cls(
            sentences=[
                replace(one, source=item.document.id, text=text, end=one.start + len(text))
                for one, text in zip(result.sentences, article.texts, strict=True)
            ],
            selectable=ranking["selectable"],
            salience=(scores - scores.mean()) / (scores.std() or 1) if len(scores) else scores,
            query_bonus=bonus / (np.ptp(scores) + 1) if len(scores) else bonus,
            words=article.lengths.tolist(),
            terms=terms.by_sentence(terms.keys[terms.columns]),
            claims=_claims(article),
            leaning=dependence(article).tolist() if len(article) else [],
            keyphrases=dict(zip(keys, result.keyphrases, strict=True)),
            limit=Limit(ranking["unit"], ranking["length"]),
            query_matched=ranking["query_matched"],
        )


def _claims(article: Article) -> list[Claim]:
    words = article.words
    surface, terms = words.keys("surface").tolist(), words.keys(article.term)
    is_specific = (words.is_number | words.tagged("PROPN")) & ~words.is_stop
    spans = map(slice, article.first_words, article.first_words + article.lengths)
    return [
        Claim(tuple(surface[span]), frozenset(terms[span][is_specific[span]].tolist()), count > 0)
        for span, count in zip(spans, article.count(article.find("negations")), strict=True)
    ]


def join(sources: Sequence[Source], limit: Limit | None = None, explain: bool = False) -> Result:
    """The best sentences of all the sources, none of which says again what another said."""
    if not sources:
        raise InputError("there are no documents to summarize")
    sentences = [sentence for source in sources for sentence in source.sentences]
    parts = _score_parts(sources)
    scores = np.sum(list(parts.values()), axis=0)
    order = _order(sources, scores)
    words = [count for source in sources for count in source.words]
    candidates = [Candidate(sentences[i].text, words[i], sentences[i].score) for i in order]
    taken = select(candidates, limit or sources[0].limit)
    chosen = dict(sorted((order[place], text) for place, text in taken.items()))
    rest = sorted(set(range(len(sentences))).difference(order), key=lambda i: (-scores[i], i))
    ranks = {index: rank for rank, index in enumerate([*order, *rest], 1)}

    def listed(index: int) -> Sentence:
        sentence = sentences[index]
        text = chosen.get(index, sentence.text)
        return replace(
            sentence,
            text=text,
            end=sentence.start + len(text),
            score=float(scores[index]),
            rank=ranks[index],
            selected=index in chosen,
            truncated=text != sentence.text or None,
            features=sentence.features if explain else None,
            marks=sentence.marks if explain else None,
            contributions={k: float(v[index]) for k, v in parts.items()} if explain else None,
        )

    unmatched = all(source.query_matched is False for source in sources)
    return Result(
        title=None,
        summary=joined(list(chosen.values())),
        sentences=list(map(listed, range(len(sentences)) if explain else chosen)),
        keyphrases=_keyphrases(sources),
        warning=UNMATCHED_QUERY if unmatched else None,
    )


def _score_parts(sources: Sequence[Source]) -> dict[str, Scores]:
    holders = Counter(term for source in sources for term in set[int]().union(*source.terms))
    shared = [
        sum(holders[term] - 1 for term in terms) / (len(terms) or 1)
        for source in sources
        for terms in source.terms
    ]
    parts = {
        "salience": np.concatenate([source.salience for source in sources]),
        "agreement": AGREEMENT * np.array(shared) / max(len(sources) - 1, 1),
    }
    # The summary is in the order of its sources, and should not open in the middle of the first.
    parts["opening"] = np.zeros(len(shared))
    parts["opening"][[i for i, one in enumerate(sources[0].sentences) if one.rank == 1]] = OPENING
    if sources[0].query_matched is not None:
        parts["query"] = QUERY_MATCH * np.concatenate([source.query_bonus for source in sources])
    return parts


def _order(sources: Sequence[Source], scores: Scores) -> list[int]:
    offered = [one.rank <= source.selectable for source in sources for one in source.sentences]
    terms = [terms for source in sources for terms in source.terms]
    claims = [claim for source in sources for claim in source.claims]
    leaning = [value for source in sources for value in source.leaning]
    # A sentence too short to count as a paraphrase may still be a plain copy.
    distinct: dict[tuple[int, ...], int] = {}
    for index in np.argsort(-scores, kind="stable").tolist():
        if offered[index]:
            distinct.setdefault(claims[index].wording, index)

    def differ(index: int, chosen: int) -> bool:
        claim = claims[index]
        adds = not claim.specifics.issubset(terms[chosen])
        return adds or claim.is_negated != claims[chosen].is_negated

    candidates = list(distinct.values())
    return ACROSS_DOCUMENTS.order(candidates, scores.tolist(), terms, leaning, differ)[0]


def _keyphrases(sources: Sequence[Source]) -> list[ScoredPhrase]:
    """Phrases by the mean of 1 / sqrt(rank) in the documents, as scores may not compare."""
    totals: dict[tuple[int, ...], ScoredPhrase] = {}
    for source in sources:
        for rank, (key, phrase) in enumerate(source.keyphrases.items(), 1):
            so_far = totals.get(key, ScoredPhrase(phrase.text, 0))
            totals[key] = replace(so_far, score=so_far.score + rank**-0.5 / len(sources))
    most = max(len(source.keyphrases) for source in sources)
    return sorted(totals.values(), key=lambda phrase: -phrase.score)[:most]
