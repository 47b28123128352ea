"""The read-only view of a Doc that extractors, features and selectors work on."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import LEMMA, POS, SENT_START
from spacy.tokens import Doc, Span

from spacy_arsum.analysis import state
from spacy_arsum.analysis.caching import cached
from spacy_arsum.analysis.lexicon import BLANK, Lexicon, lexicon_of
from spacy_arsum.analysis.similarity import degrees
from spacy_arsum.analysis.terms import Terms, run_starts
from spacy_arsum.analysis.tokens import Tokens, read_attributes
from spacy_arsum.analysis.words import Form, Words
from spacy_arsum.errors import InputError
from spacy_arsum.protocols import Indices, Mask, Phrase, Scores, Vectors

INPUTS = ("title", "query", "concepts")
_STAGES = ("arsum_normalizer", "arsum_sentences", "arsum_stemmer")


class Article:
    """A Doc's sentences, words and terms, as arrays that are made once and shared by the stages.

    `len(article)` is the number of sentences. Only a sentence with a word in it counts.
    """

    _latest: ClassVar["Article | None"] = None

    def __init__(self, tokens: Tokens, lexicon: Lexicon, columns: NDArray[np.uint64]) -> None:
        self.doc = doc = tokens.doc
        self.text = tokens.text
        self.language = lexicon.language
        self.term: Form = state.required(doc, "arsum_stemmer", "Article")["term"]
        """The form in which words are counted."""
        self._tokens, self.lexicon = tokens, lexicon
        self._layout = state.latest(doc, "arsum_sentences") or {}
        self._sources: tuple[Any, ...] = ()
        self._terms: dict[tuple[Form, bool], Terms] = {}
        self._found: dict[tuple[str, Form], Indices] = {}
        self._spelled = lexicon.spelling.of(tokens)
        sentence_starts, lemmas, tags = columns
        opens = sentence_starts == 1
        opens[:1] = True
        lemma_keys = lexicon.lemma_keys(tokens, lemmas)
        self.words = Words(lexicon, self._spelled, lemma_keys, tags, opens)
        self._token_sentences = opens.cumsum()
        numbers = self._token_sentences[self.words.tokens]
        is_first = run_starts(numbers)[:-1]
        self.first_words: Indices = is_first.nonzero()[0]
        """For each sentence, the index of its first word."""
        self.sentence_of: Indices = is_first.cumsum() - 1
        """For each word, the index of its sentence."""
        self.lengths: Indices = np.bincount(self.sentence_of)
        """For each sentence, its number of words."""

    @classmethod
    def of(cls, doc: Doc, user: str = "Article") -> "Article":
        """The view of a Doc that has been through the normalizer, sentences and stemmer."""
        # Retokenizing changes the lemmas too, so these three show any change that matters.
        columns = read_attributes(doc, SENT_START, LEMMA, POS)
        stages = [state.latest(doc, stage) for stage in _STAGES]
        sources = (doc, columns.T.tobytes(), stages, [state.given(doc, name) for name in INPUTS])
        article = cls._latest
        if article is None or article._sources != sources:
            if len(doc) > 1 and not np.count_nonzero(columns[0, 1:]):
                state.required(doc, "arsum_sentences", user)
            article = cls(Tokens.read(doc)[0], lexicon_of(doc, user), columns)
            article._sources = sources
            cls._latest = article
        return article

    def __len__(self) -> int:
        return len(self.lengths)

    @cached
    def sentences(self) -> list[Span]:
        """The sentences, without the space around them. The arrays are much faster."""
        firsts, lasts = (edge.tolist() for edge in self._edge_tokens)
        return [self.doc[first : last + 1] for first, last in zip(firsts, lasts, strict=True)]

    @cached
    def offsets(self) -> Indices:
        """For each sentence, the characters at which it starts and ends."""
        firsts, lasts = self._edge_tokens
        return np.array([self._tokens.starts[firsts], self._tokens.ends[lasts]]).T

    @cached
    def texts(self) -> list[str]:
        """Each sentence as it was typed."""
        return [self.text[start:end] for start, end in self.offsets.tolist()]

    @cached
    def word_offsets(self) -> tuple[Indices, Indices]:
        """For each word, the characters at which it starts and ends."""
        return self._tokens.starts[self.words.tokens], self._tokens.ends[self.words.tokens]

    @cached
    def splitter_first_words(self) -> Indices:
        """As `first_words`, but by our splitter even where another component set the sentences."""
        starts: list[int] = self._layout.get("starts", [])
        words = self.word_offsets[1].searchsorted(starts, side="right")
        return words[words < len(self.words)]

    @cached
    def paragraphs(self) -> Indices:
        """For each sentence, the index of its paragraph. A heading is a paragraph."""
        opens = self._marked("paragraphs")
        opens[:1] = False
        return opens.cumsum()

    @cached
    def is_heading(self) -> Mask:
        headings = self._marked("headings")
        if self._layout.get("kept"):
            # Where another component's sentence runs on from a heading into prose, it is prose.
            places = np.searchsorted(self._layout["starts"], self.offsets)
            headings &= places[:, 1] - places[:, 0] <= 1
        return headings

    @cached
    def is_item(self) -> Mask:
        """For each sentence, whether it starts with a bullet or a list number."""
        return self._marked("items")

    @cached
    def continues(self) -> Mask:
        """For each sentence, whether it is a later clause of one that was too long."""
        return self._marked("clauses")

    @cached
    def endings(self) -> NDArray[np.str_]:
        """The last character of each sentence."""
        return np.array([self.text[end - 1] for end in self.offsets[:, 1].tolist()])

    @cached
    def title(self) -> Words:
        return self.analyse(self._input("title"))

    @cached
    def query(self) -> Words:
        return self.analyse(self._input("query"))

    @property
    def concepts(self) -> tuple[str, ...]:
        return listed(state.given(self.doc, "concepts"))

    @cached
    def keyphrases(self) -> list[Phrase]:
        """What the keyphrase stage found, best first."""
        entry = state.required(self.doc, "arsum_keyphrases", "a keyphrase feature")
        starts, ends = self.word_offsets
        phrases = []
        for score, spans in zip(entry["scores"], entry["spans"], strict=True):
            firsts = ends.searchsorted(spans[:, 0], side="right")
            length = int(starts.searchsorted(spans[0, 1]) - firsts[0])
            phrases.append(Phrase(score, length, firsts))
        return phrases

    @cached
    def keyphrase_matrix(self) -> Scores:
        """A row for each keyphrase, with 1 for each sentence that holds it."""
        matrix = np.zeros((len(self.keyphrases), len(self)))
        for row, phrase in zip(matrix, self.keyphrases, strict=True):
            row[self.sentence_of[phrase.starts]] = 1
        return matrix

    def forget_keyphrases(self) -> None:
        """For the keyphrase stage, when it has stored new ones."""
        for name in ("keyphrases", "keyphrase_matrix"):
            vars(self).pop(name, None)

    def analyse(self, text: str) -> Words:
        """The words of any short text, analysed as the article's are."""
        return Words.of(text, self.lexicon) if text else _no_words(self.lexicon)

    def terms(self, form: Form | None = None, *, stop_words: bool = False) -> Terms:
        """The term counts, by default in the configured form and without stop words."""
        key = (form or self.term, stop_words)
        if key not in self._terms:
            kept = slice(None) if stop_words else ~self.words.is_stop
            keys = self.words.keys(key[0])
            self._terms[key] = Terms(keys[kept], self.sentence_of[kept], len(self))
        return self._terms[key]

    def count(self, words: Indices | Mask) -> Scores:
        """For each sentence, how many of these words it holds."""
        return np.bincount(self.sentence_of[words], minlength=len(self)).astype(float)

    def find(self, word_list: str, form: Form = "surface") -> Indices:
        """The words at which a phrase from one of the language's lists starts."""
        if (word_list, form) not in self._found:
            phrases = self.language.word_lists.get(word_list, ())
            self._found[word_list, form] = self.words.find(phrases, form)
        return self._found[word_list, form]

    @cached
    def isf(self) -> Scores:
        """Each term's inverse sentence frequency, log(N / (1 + sentences that hold it))."""
        return np.log(len(self) / (1.0 + self.terms().sentence_frequencies))

    @cached
    def vectors(self) -> Vectors:
        """A row for each sentence, weighing its terms by (1 + log tf) × isf."""
        terms = self.terms()
        return terms.matrix((1 + np.log(terms.counts)) * self.isf[terms.columns])

    def neighbours(self, threshold: float) -> Scores:
        """For each sentence, how many others have a cosine with it above the threshold."""
        return degrees(self.vectors, threshold)

    @cached
    def _edge_tokens(self) -> tuple[Indices, Indices]:
        visible = (self._spelled.flags != BLANK).nonzero()[0]
        numbers = self._token_sentences[visible]
        wanted = self._token_sentences[self.words.tokens[self.first_words]]
        firsts, afters = numbers.searchsorted(wanted), numbers.searchsorted(wanted, side="right")
        return visible[firsts], visible[afters - 1]

    def _marked(self, mark: str) -> Mask:
        """For each sentence, whether the layout has this mark where it starts."""
        if not self._layout.get(mark):
            return np.zeros(len(self), dtype=bool)
        ends = self.word_offsets[1]
        words = ends.searchsorted(self._layout[mark], side="right")
        marked = np.zeros(len(ends) + 1, dtype=bool)
        marked[words] = True
        return marked[self.first_words]

    def _input(self, name: str) -> str:
        text = state.given(self.doc, name) or ""
        if not isinstance(text, str):
            raise InputError(f"the {name} must be a string, not {type(text).__name__}")
        return text


def listed(concepts: Iterable[str] | None) -> tuple[str, ...]:
    """One string is one concept, not its letters."""
    return (concepts,) if isinstance(concepts, str) else tuple(map(str, concepts or ()))


@lru_cache(maxsize=8)
def _no_words(lexicon: Lexicon) -> Words:
    return Words.of("", lexicon)
