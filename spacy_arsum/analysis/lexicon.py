"""What a pipeline knows of each word type: its spelling, its class and its forms.

A Doc stores the configs of its normalizer and stemmer, not their results, so that forms that few
presets need, such as roots, are worked out only when something asks, in whatever process.
"""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, cast

import numpy as np
from spacy.parts_of_speech import IDS as TAG_IDS
from spacy.strings import StringStore, get_string_id
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_arsum.analysis import state
from spacy_arsum.analysis.tokens import Tokens, is_word, word_within
from spacy_arsum.analysis.word_types import Columns, Numbered, numbered
from spacy_arsum.config.parts import Part, resolve
from spacy_arsum.errors import PluginError, unknown
from spacy_arsum.lang.data import LanguageData, language_data
from spacy_arsum.lang.stemmers import NumberedStemmer
from spacy_arsum.protocols import Indices, Keys, Stemmer

BLANK, PUNCT, WORD, STOP, NUMBER, OPENS_WITH_PUNCT, ENDS_WITH_PUNCT = (1 << i for i in range(7))


class Spelled(NamedTuple):
    """Each field has one item for each token."""

    spellings: Numbered
    """Clean, and without the punctuation that another tokenizer left on them. Empty if blank."""
    norms: Keys
    flags: Indices


class Analysed(NamedTuple):
    """Each field has one item for each token, and 0 for a blank one."""

    lemmas: Keys
    tags: Keys
    lemma_keys: Keys


@lru_cache(maxsize=8)
def _hashes(store: StringStore | None) -> Columns:
    hashed = get_string_id if store is None else store.add
    return Columns(lambda new: [list(map(hashed, new.strings()))], np.uint64)


def hashes(strings: Numbered, vocab: Vocab | None) -> Keys:
    """spaCy's numbers for strings. Afterwards the vocabulary has them."""
    if vocab is None:
        return _hashes(None)(strings)[0]
    return _hashes(vocab.strings)(strings, keep=not vocab.in_memory_zone)[0]


class Spelling:
    """The part of a lexicon that needs no stemmer."""

    def __init__(self, language: LanguageData, normalizer: Part, stop_words: Sequence[str]) -> None:
        self.language = language
        self._normalizer = normalizer
        self._stop_words = frozenset((*language.stop_words, *map(language.plain, stop_words)))
        self._types = Columns(self._classify, np.intp, np.intp, np.intp)

    def spell(self, texts: Numbered, vocab: Vocab | None = None) -> Spelled:
        spellings, norms, flags = self._types(texts)
        return Spelled(texts.having(spellings), hashes(texts.having(norms), vocab), flags)

    def of(self, tokens: Tokens) -> Spelled:
        """Afterwards the Doc's vocabulary has the norms."""
        if self not in tokens.memo:
            tokens.memo[self] = self.spell(tokens.texts, tokens.doc.vocab)
        spelled: Spelled = tokens.memo[self]
        return spelled

    def normalized(self, words: Sequence[str]) -> list[str]:
        norms = _each(self._normalizer, self._normalizer.strategy, words)
        return [norm or word for norm, word in zip(norms, words, strict=True)]

    def _classify(self, new: Numbered) -> tuple[Indices, Indices, list[int]]:
        texts = new.strings()
        words, flags = list(map(self.language.clean, texts)), [WORD] * len(texts)
        lower, stop_words = self.language.lower, self._stop_words
        for place, word in enumerate(words):
            if not word.isalpha():
                word, flags[place] = _unwrap(word)
                words[place] = word
                if flags[place] & (OPENS_WITH_PUNCT | ENDS_WITH_PUNCT):
                    texts[place] = word_within(texts[place])
            if lower(word) in stop_words:
                flags[place] |= STOP
        return new.number(words), new.number(self.normalized(texts)), flags


def _each(part: Part, method: Callable[[str], str], words: Sequence[str]) -> list[str]:
    """What a method of a plugin makes of each word: a string, or nothing."""
    with part.blamed():
        made = list(map(method, words))
    for kind in set(map(type, filter(None, made))):
        if not issubclass(kind, str):
            raise PluginError(f"{part} returned {kind.__name__}, not a string")
    return made


def _unwrap(token: str) -> tuple[str, int]:
    """The word within a token, and its flags."""
    word = word_within(token)
    if not is_word(word):
        return (token, PUNCT) if token.strip() else ("", BLANK)
    flags = WORD | NUMBER * word[0].isdecimal()
    flags |= OPENS_WITH_PUNCT * (word[0] != token[0]) | ENDS_WITH_PUNCT * (word[-1] != token[-1])
    return word, flags


class Lexicon:
    """A spelling and a stemmer. Its keys are 64-bit hashes of normalized strings."""

    def __init__(self, spelling: Spelling, stemmer: Part) -> None:
        self.spelling = spelling
        self.language = spelling.language
        self.stemmer = stemmer
        self._methods = {form: self._method(form) for form in ("stem", "root", "pattern", "bare")}
        self._keys = Columns(self._new_keys, np.uint64)
        self._forms = {
            form: Columns(partial(self._new_forms, form), np.intp) for form in self._methods
        }
        self.phrase_lists: dict[Any, Any] = {}
        """Word lists that `Words.find` has prepared for matching."""

    def analyse(self, spelled: Spelled, vocab: Vocab | None = None) -> Analysed:
        """What the stemmer makes of the tokens. Afterwards the vocabulary has the lemmas."""
        visible = (spelled.flags != BLANK).nonzero()[0]
        columns = Analysed(*np.zeros((3, len(spelled.flags)), dtype=np.uint64))
        if len(visible):
            lemmas, columns.tags[visible] = self._read(spelled.spellings[visible])
            columns.lemmas[visible] = hashes(lemmas, vocab)
            columns.lemma_keys[visible] = self.keys(lemmas)
        return columns

    def lemma_keys(self, tokens: Tokens, lemmas: Keys) -> Keys:
        """The keys of a Doc's lemmas, whichever component set them."""
        ours: Analysed | None = tokens.memo.get(self)
        if ours and ours.lemmas.tobytes() == lemmas.tobytes():
            return ours.lemma_keys
        strings = tokens.doc.vocab.strings
        return self.keys(numbered([strings[lemma] for lemma in lemmas.tolist()]))

    def keys(self, words: Numbered) -> Keys:
        return self._keys(words)[0]

    def forms(self, form: str, words: Numbered) -> Numbered:
        """The words' forms of one kind. A missing root is the stem, and all else the word."""
        return words.having(self._forms[form](words)[0])

    def derive(self, form: str, words: Sequence[str]) -> list[str]:
        """Each word's `stem`, `root`, `pattern` or `bare` form, as the stemmer gives it."""
        return _each(self.stemmer, self._methods[form], words)

    def _method(self, form: str) -> Callable[[str], str]:
        # A stemmer that is a plain function still gets the protocol's defaults.
        return getattr(self.stemmer, form, None) or partial(getattr(Stemmer, form), self.stemmer)

    def _new_keys(self, new: Numbered) -> list[list[int]]:
        return [list(map(get_string_id, self.spelling.normalized(new.strings())))]

    def _new_forms(self, form: str, new: Numbered) -> list[Indices]:
        words = new.strings()
        found = self.derive(form, words)
        for place in [place for place, derived in enumerate(found) if not derived]:
            stem = self.derive("stem", [words[place]])[0] if form == "root" else ""
            found[place] = stem or words[place]
        return [new.number(found)]

    def _read(self, words: Numbered) -> tuple[Numbered, Any]:
        """Each word's lemma, and the number of its tag."""
        stemmer = self.stemmer.strategy
        if type(stemmer).__call__ is NumberedStemmer.__call__:  # A subclass may have its own.
            with self.stemmer.blamed():
                return cast(NumberedStemmer, stemmer).read(words)
        returned = self.stemmer(words.strings())
        try:
            readings = list(returned)
            lemmas, tags = [one.lemma for one in readings], [one.pos for one in readings]
            "".join(lemmas)
        except (TypeError, AttributeError):
            raise PluginError(f"{self.stemmer} must return a list of Reading") from None
        if len(lemmas) != len(words):
            raise PluginError(f"{self.stemmer} gave {len(lemmas)} readings of {len(words)} words")
        for tag in set(tags) - TAG_IDS.keys():
            raise PluginError(f"{self.stemmer} gave an {unknown('tag', tag, TAG_IDS)}")
        return words.having(words.number(lemmas)), list(map(TAG_IDS.__getitem__, tags))


_in_use: dict[str, Part] = {}


def remember(part: Part) -> str:
    """The key by which a Doc refers to a part."""
    _in_use[part.key] = part
    return part.key


def _recall(key: str) -> Part:
    if key not in _in_use:
        _in_use[key] = resolve(json.loads(key))
    return _in_use[key]


@lru_cache(maxsize=8)
def _spelling(code: str, normalizer: Part, stop_words: tuple[str, ...]) -> Spelling:
    return Spelling(language_data(code), normalizer, stop_words)


_lexicon = lru_cache(maxsize=8)(Lexicon)


def spelling_of(doc: Doc, user: str) -> Spelling:
    entry = state.required(doc, "arsum_normalizer", user)
    return _spelling(entry["language"], _recall(entry["normalizer"]), tuple(entry["stop_words"]))


def lexicon_of(doc: Doc, user: str) -> Lexicon:
    stemmer = _recall(state.required(doc, "arsum_stemmer", user)["stemmer"])
    return _lexicon(spelling_of(doc, user), stemmer)
