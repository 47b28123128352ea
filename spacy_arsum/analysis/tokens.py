"""Cuts text into tokens. A written word is one token, with all its clitics."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Self

import numpy as np

from spacy_arsum.analysis.segments import Segments
from spacy_arsum.analysis.word_types import Types, TypeTable
from spacy_arsum.errors import InputError
from spacy_arsum.protocols import Indices

PUNCTUATION = (
    r"\x00-\x08\x0e-\x1b!-/:-@\[-`{-\x84\x86-\x9f\xa1-\xa9\xab\xac\xae-\xb1\xb4\xb6-\xb8\xbb\xbf"
    r"\xd7\xf7\u0606-\u060f\u061b\u061d-\u061f\u066a-\u066d\u06d4\u06dd\u06de\u06e9\u0964\u0965"
    r"\u2010-\u2027\u2030-\u205e\u20a0-\u20cf\u2122\u2190-\u2bff\u2e00-\u2e7f\u3001-\u3020"
    r"\ue000-\uf8ff\ufd3e\ufd3f\ufe10-\ufe19\ufe30-\ufe6f\uff01-\uff0f\uff1a-\uff20\ufffc\ufffd"
    r"\U0001f000-\U0001faff"
)
"""Punctuation and symbols. All else but space is part of a word, so diacritics never split one."""

_LETTERS = rf"[^\s{PUNCTUATION}]++"
_JOINER = (
    r"(?<=\d)[.,:/\u066b\u066c](?=\d)"  # 2.5, 10:30
    r"|(?<=[A-Za-z0-9])[.@_](?=[a-z0-9])"  # example.com
    r"|(?<=[0-9A-Za-z\xc0-\u024f])['\u2019](?=[A-Za-z\xc0-\u024f])"  # don't, İzmir'de
)
_COMMONEST = r"[\u0621-\u0652]++(?= )"  # What the general rule would find, in less time.
_URL = r"https?://[!#-;=?-~]*[A-Za-z0-9/]"
_VISIBLE = rf"{_COMMONEST}|{_URL}|{_LETTERS}(?:(?![ ])(?:{_JOINER}){_LETTERS})*+|\.++|\S"
_TOKEN = re.compile(rf"({_VISIBLE})\s*+")
_TOKEN_OR_SPACE = re.compile(rf"({_VISIBLE}|\s++)( ?)")
_WORD_WITHIN = re.compile(rf"[^\s{PUNCTUATION}](?:.*[^\s{PUNCTUATION}])?", re.DOTALL)
_LETTER_OR_DIGIT = re.compile(r"[^\W_\u0640]")


def cut(text: str) -> tuple[list[str], list[str]]:
    """The tokens of a text as spaCy has them, line breaks too, and the space after each."""
    pieces = _TOKEN_OR_SPACE.split(text)
    return pieces[1::3], pieces[2::3]


def is_word(text: str) -> bool:
    """Whether there is a letter or digit in the text."""
    return _LETTER_OR_DIGIT.search(text) is not None


def word_within(text: str) -> str:
    """The text without the punctuation and space around it."""
    word = _WORD_WITHIN.search(text)
    return word[0] if word else ""


def code_points(text: str) -> Any:
    """The text as an array of one-letter strings."""
    try:
        return np.frombuffer(text.encode("utf-32-le"), "<U1")
    except UnicodeEncodeError as error:
        code = ord(text[error.start])
        raise InputError(f"the text is not valid Unicode: it holds U+{code:X}") from None


def join_texts(texts: Sequence[str]) -> tuple[str, Segments]:
    """Texts as one, with a line break between them, and the characters of each."""
    return "\n".join(texts), Segments([0, *accumulate(len(text) + 1 for text in texts)])


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of a text, and the characters at which each starts and ends."""

    text: str
    types: Types
    starts: Indices
    ends: Indices
    readings: dict[object, Any] = field(default_factory=dict)
    """What each lexicon made of them."""

    @classmethod
    def of(cls, text: str, table: TypeTable) -> Self:
        """Our own tokens. Each character but white space is in one, which gives their offsets."""
        visible = (~np.strings.isspace(code_points(text))).nonzero()[0]
        types = table.number(_TOKEN.findall(text))
        (lengths,) = types.facts(_lengths, np.intp)
        totals = lengths.cumsum()
        starts = visible[totals - lengths]
        return cls(text, types, starts, starts + lengths)

    @classmethod
    def at(cls, text: str, starts: Indices, ends: Indices, table: TypeTable) -> Self:
        strings = [text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
        return cls(text, table.number(strings), starts, ends)

    def within(self, places: Indices) -> Indices:
        """Those of the characters that lie inside a token, after its start."""
        return places[self.starts.searchsorted(places) > self.ends.searchsorted(places, "right")]

    def cut_at(self, places: Indices) -> "Tokens":
        """The tokens, of which none runs across one of these rising places."""
        if not len(places := self.within(places)):
            return self
        starts, ends = (np.sort(np.append(edges, places)) for edges in (self.starts, self.ends))
        numbers = self.types.numbers[self.starts.searchsorted(starts, "right") - 1]
        pieces = (starts.searchsorted(places)[:, None] - (1, 0)).ravel()
        table = self.types.table
        numbers[pieces] = Tokens.at(self.text, starts[pieces], ends[pieces], table).types.numbers
        return Tokens(self.text, Types(table, numbers), starts, ends)


def _lengths(new: Types) -> list[list[int]]:
    return [list(map(len, new.strings()))]
