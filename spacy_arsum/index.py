"""Documents that are analysed once and asked many times."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language

from spacy_arsum.analysis.article import Article
from spacy_arsum.analysis.batch import Batch
from spacy_arsum.analysis.lexicon import Lexicon
from spacy_arsum.analysis.word_types import TypeTable
from spacy_arsum.analysis.words import Words
from spacy_arsum.api import as_documents, pipeline
from spacy_arsum.documents import Document, Failure
from spacy_arsum.errors import ConfigError, InputError
from spacy_arsum.pipeline.bundle import stages_of
from spacy_arsum.pipeline.ranker import RankerStage
from spacy_arsum.pipeline.runner import Runner, without_failures
from spacy_arsum.protocols import Indices, Mask, Matches
from spacy_arsum.questions.collection import can_answer
from spacy_arsum.ranking.readability import dependence
from spacy_arsum.results.limits import Limit
from spacy_arsum.results.passages import Budget, Count, Passages, Span
from spacy_arsum.results.result import Result, Sentence
from spacy_arsum.results.selection import joined

NO_ANSWER = "no sentence matches the question"
NO_ROOM = "not one word of the answer fits the budget"
MAX_QUESTION = 10_000
QUESTION_STRINGS = 2_000
"""The analyses of questions' words are kept until there are this many, and then dropped."""


class Index:
    """Strings or Documents, analysed once. Any number of threads may ask it at the same time."""

    def __init__(
        self, items: Iterable[str | Document | Failure], config: str | Path | Language = "ar"
    ) -> None:
        documents = as_documents([items] if isinstance(items, str | Document) else items)
        runner = Runner(pipeline(config), ranks=False)
        self._build(runner, without_failures(runner.map(_article_of_each, documents)))

    @classmethod
    def _of(
        cls,
        runner: Runner,
        documents: Iterable[Document | Failure],
        report: Callable[[Failure], None] | None = None,
    ) -> Self:
        """With the runner's checks. A failure goes to `report`, or else is raised as it came."""

        def analysed() -> Iterator[Article]:
            if report is None:
                yield from runner.run(_article_of_each, [*without_failures(documents)])
                return
            for one in runner.map(_article_of_each, documents):
                if isinstance(one, Failure):
                    report(one)
                else:
                    yield one

        index = cls.__new__(cls)
        index._build(runner, analysed())
        return index

    def __len__(self) -> int:
        """The number of documents."""
        return len(self._sentences.documents)

    def ask(
        self,
        question: str,
        *,
        sentences: int | None = None,
        words: int | None = None,
        chars: int | None = None,
        ratio: float | None = None,
        tokens: int | None = None,
        count: Count | None = None,
        explain: bool = False,
    ) -> Result:
        """The sentences that answer, in document order; none, and a warning, if none matches.

        Give at most one budget; the default is 100 words. `tokens` needs `count`, which gives the
        number of tokens in a text. With `explain`, the result lists every sentence.
        """
        limit = Limit.among(sentences=sentences, words=words, chars=chars, ratio=ratio)
        if tokens is None and count is None:
            return self._within(question, limit, explain)
        if limit:
            raise ConfigError(f"give only one of tokens and {limit.unit}")
        return self._answer(question, Budget.of_tokens(tokens, count), explain)

    def _build(self, runner: Runner, analysed: Iterable[Article]) -> None:
        stage = ranker_of(runner.nlp)
        self._sentences, self._table = _Sentences(), TypeTable()
        articles = self._sentences.recording(analysed)
        self._search = None
        if (first := next(articles, None)) is not None:
            # A table of its own keeps questions out of the pipeline's.
            self._lexicon = Lexicon(first._lexicon.spelling, first._lexicon.stemmer, self._types)
            self._search = stage.search(chain([first], articles))
        self._sentences.close()

    def _types(self) -> TypeTable:
        if len(self._table.strings) > QUESTION_STRINGS:
            self._table = TypeTable()
        return self._table

    def _matches(self, question: str) -> Matches:
        check_question(question)
        if self._search is None:
            return Matches(np.zeros(0))
        match, words = self._search(Words.of([question], self._lexicon))
        return Matches(match * self._sentences.can_answer, words)

    def _within(self, question: str, limit: Limit | None, explain: bool = False) -> Result:
        return self._answer(question, Budget.of(limit, len(self._sentences)), explain)

    def _answer(self, question: str, budget: Budget, explain: bool) -> Result:
        (match, marked), indexed = self._matches(question), self._sentences
        passages = Passages(indexed, budget)
        passages.fill(match, marked)
        order = chain(passages.taken, (-match).argsort(kind="stable").tolist() if explain else ())
        ranks = {index: rank for rank, index in enumerate(dict.fromkeys(order), 1)}
        sentences = [
            indexed.sentence(i, passages.taken.get(i), float(match[i]), ranks[i], marked)
            for i in sorted(ranks)
        ]
        missing = [] if passages.taken else [NO_ROOM if match.any() else NO_ANSWER]
        return Result(
            title=indexed.documents[0].title or None if len(indexed.documents) == 1 else None,
            summary=joined([one.text for one in sentences if one.selected]),
            sentences=sentences,
            keyphrases=[],
            warning="; ".join([*indexed.warnings, *missing]) or None,
        )


def check_question(question: object) -> None:
    if not isinstance(question, str):
        raise InputError(f"the question must be a string, not {type(question).__name__}")
    if not question.strip():
        raise InputError("the question is empty")
    if len(question) > MAX_QUESTION:
        raise InputError(f"the question is longer than {MAX_QUESTION:,} characters")


def ranker_of(nlp: Language) -> RankerStage:
    """The stage that holds a pipeline's scorer."""
    stages = [stage for stage in stages_of(nlp) if isinstance(stage, RankerStage)]
    if not stages:
        raise ConfigError("questions need the stage arsum_ranker, which holds their scorer")
    return stages[-1]


def _article_of_each(batch: Batch) -> list[Article]:
    return [batch.article("an index")] * len(batch.items)


class _Sentences:
    """The indexed sentences, in plain arrays that outlive their articles."""

    def __init__(self) -> None:
        self.documents: list[Document] = []
        self._sections: list[tuple[str, ...]] = []
        self._parts: list[dict[str, NDArray[Any]]] = []

    def __len__(self) -> int:
        return len(self._sections)

    def recording(self, articles: Iterable[Article]) -> Iterator[Article]:
        """Each batch that has sentences, once."""
        latest = None
        for article in articles:
            if article is not latest:
                latest = article
                if len(article):
                    self._record(article)
                    yield article
                self.documents += article.documents

    def _record(self, article: Article) -> None:
        origins = article.by_sentence.spread(article.offsets[:, 0])
        opener = _openers(article)
        is_text = can_answer(article)
        self._parts.append(
            {
                "document": article.by_document.of + len(self.documents),
                "offsets": article.document_offsets,
                "words": article.lengths,
                "word_offsets": (np.array(article.word_offsets) - origins).T.astype(np.int32),
                "can_answer": is_text,
                "leans": (dependence(article) > 0) & np.roll(is_text, 1),
                "opener": np.where(opener < 0, -1, opener + len(self)),
            }
        )
        self._sections += article.sections

    def close(self) -> None:
        def column(name: str) -> NDArray[Any]:
            return np.concatenate([part.pop(name) for part in self._parts] or [np.zeros(0, int)])

        self._document, self._offsets = column("document"), column("offsets")
        self._word_offsets = column("word_offsets")
        self.words: Indices = column("words")
        self.can_answer: Mask = column("can_answer")
        self.leans: Mask = column("leans")
        self.opener: Indices = column("opener")
        self._edges = np.append(0, self.words.cumsum())
        self.warnings = [
            one.warning if len(self.documents) == 1 else f"{one.id}: {one.warning}"
            for one in self.documents
            if one.warning
        ]

    def text(self, index: int) -> str:
        start, end = self._offsets[index].tolist()
        return str(self.documents[self._document[index]].text[start:end])

    def marks(self, index: int, words: Indices) -> list[Span]:
        """Those of the words that are in a sentence, as characters from its start."""
        first, after = words.searchsorted(self._edges[index : index + 2])
        return [(start, end) for start, end in self._word_offsets[words[first:after]].tolist()]

    def sentence(
        self, index: int, kept: Span | None, match: float, rank: int, marked: Indices
    ) -> Sentence:
        document, text = self.documents[self._document[index]], self.text(index)
        origin, (start, end) = int(self._offsets[index, 0]), kept or (0, len(text))
        marks = self.marks(index, marked)
        return Sentence(
            text=text[start:end],
            start=origin + start,
            end=origin + end,
            score=match,
            match=match,
            rank=rank,
            selected=kept is not None,
            truncated=end - start < len(text) or None,
            source=document.id,
            page=bisect_right(document.pages, origin + start) or None,
            section=[*self._sections[index]] or None,
            marks=[(origin + a, origin + b) for a, b in marks if start <= a and b <= end],
        )


def _openers(article: Article) -> Indices:
    """For each sentence of a list, the one that opens the list; otherwise -1."""
    roles, paragraphs = np.asarray(article.roles), article.paragraphs
    openers = np.full(len(article), -1)
    for opener in (roles == "opener").nonzero()[0].tolist():
        end = article.by_document.edges[article.by_document.of[opener] + 1]
        for index in range(opener + 1, end):
            # What an opener announces follows it, and an item may have several sentences.
            goes_on = index == opener + 1 or (
                roles[opener + 1] == "item" and paragraphs[index] == paragraphs[index - 1]
            )
            if roles[index] != "item" and not (goes_on and roles[index] == "prose"):
                break
            openers[index] = opener
    return openers
