"""Makes spaCy's lexemes at less cost. It works out over twenty attributes for each word type."""

from collections.abc import Callable, ItemsView, Mapping, Sequence
from contextvars import ContextVar
from operator import itemgetter
from typing import Any, TypeAlias

from spacy import attrs
from spacy.lang import lex_attrs
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.vocab import Vocab

Getter: TypeAlias = Callable[[str], Any]

LONGEST_SHAPED = 99
"""spaCy gives a longer word the shape `LONG`."""
_FALSE_OF_PLAIN_WORDS = (
    *(lex_attrs.is_digit, lex_attrs.is_space, lex_attrs.is_title, lex_attrs.is_upper),
    *(lex_attrs.is_punct, lex_attrs.is_currency, lex_attrs.like_url, lex_attrs.like_email),
    *(lex_attrs.is_bracket, lex_attrs.is_quote, lex_attrs.is_left_punct, lex_attrs.is_right_punct),
)
_instead: ContextVar[Mapping[int, Getter] | None] = ContextVar("getters", default=None)


class Getters(dict[int, Getter]):
    """A vocabulary's getters, which one thread can replace for a moment unseen by the others."""

    def items(self) -> ItemsView[int, Getter]:  # type: ignore[override]
        return instead.items() if (instead := _instead.get()) else super().items()


class Lexemes:
    """Nearly every new word is plain: letters alone, with no capital. Little is left to ask."""

    def __init__(self, vocab: Vocab) -> None:
        self._vocab = vocab
        getters = vocab.lex_attr_getters = Getters(vocab.lex_attr_getters)
        # A getter that gives a string's hash saves spaCy from storing the string again.
        shapes = [vocab.strings.add("xxxx"[:length]) for length in range(LONGEST_SHAPED + 1)]
        language = vocab.strings.add(vocab.lang)
        self._of_plain_words: dict[Getter | None, Getter | None] = {
            **dict.fromkeys(_FALSE_OF_PLAIN_WORDS),
            str.lower: get_string_id,
            lex_attrs.is_alpha: str.isalpha,
            lex_attrs.is_ascii: str.isascii,
            lex_attrs.is_lower: str.islower,
            lex_attrs.prefix: itemgetter(0),
            lex_attrs.suffix: itemgetter(slice(-3, None)),
            lex_attrs.word_shape: lambda word: shapes[len(word)],
            getters.get(attrs.LANG): lambda word: language,
        }
        if getattr(getters.get(attrs.NORM), "args", None) == (lex_attrs.lower, (BASE_NORMS,)):
            self._of_plain_words[getters[attrs.NORM]] = get_string_id

    def prepare(self, words: Sequence[str]) -> list[int]:
        """The words' hashes, ready for a Doc, which will make the lexemes that are not plain."""
        quick, getters = self._of_plain_words, self._vocab.lex_attr_getters.items()
        chosen = ((key, quick.get(one, one) if one.__hash__ else one) for key, one in getters)
        restore = _instead.set({key: getter for key, getter in chosen if getter})
        try:
            Doc(self._vocab, words=list(filter(_is_plain, words)))
        finally:
            _instead.reset(restore)
        return list(map(self._vocab.strings.add, words))


def _is_plain(word: str) -> bool:
    # `islower` wants one letter that has case, and Arabic has none.
    return word.isalpha() and len(word) <= LONGEST_SHAPED and f"{word}a".islower()
