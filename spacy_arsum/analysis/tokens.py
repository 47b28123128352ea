"""Cuts text into tokens, and views a Doc's tokens as plain strings and offsets."""

import re
from typing import Any, ClassVar, cast

import numpy as np
from spacy.attrs import IDX, ORTH, SPACY
from spacy.tokens import Doc

from spacy_arsum.analysis.word_types import Numbered, numbered
from spacy_arsum.protocols import Indices, Keys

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
_TOKEN = re.compile(
    rf"({_COMMONEST}|{_URL}|{_LETTERS}(?:(?![ ])(?:{_JOINER}){_LETTERS})*+|\s++|\.++|.)( ?)",
    re.DOTALL,
)
_WORD_WITHIN = re.compile(rf"[^\s{PUNCTUATION}](?:.*[^\s{PUNCTUATION}])?", re.DOTALL)
_LETTER_OR_DIGIT = re.compile(r"[^\W_\u0640]")


def cut(text: str) -> tuple[list[str], list[str]]:
    """The tokens of a text, and the space or nothing after each. A written word is one token."""
    pieces = _TOKEN.split(text)
    return pieces[1::3], pieces[2::3]


def is_word(text: str) -> bool:
    """Whether there is a letter or digit in the text."""
    return _LETTER_OR_DIGIT.search(text) is not None


def word_within(text: str) -> str:
    """The text without the punctuation and space around it."""
    word = _WORD_WITHIN.search(text)
    return word[0] if word else ""


def read_attributes(doc: Doc, *attributes: int) -> Keys:
    """A row of values for each attribute."""
    return cast(Keys, doc.to_array(list(attributes))).reshape(-1, len(attributes)).T


def write_attributes(doc: Doc, rows: Keys, *attributes: int) -> None:
    """Set each attribute from its row of values."""
    doc.from_array(list(attributes), cast(Any, rows.T))


class Tokens:
    """Going through spaCy's Token objects, or `doc.text`, would cost more than a whole stage."""

    _latest: ClassVar["Tokens | None"] = None

    def __init__(self, doc: Doc, texts: Numbered, text: str) -> None:
        self.doc, self.texts, self.text = doc, texts, text
        starts, spaces = read_attributes(doc, IDX, SPACY).view(np.int64)
        self.starts: Indices = starts
        self.ends: Indices = np.concatenate((starts[1:], [len(self.text)]))[: len(doc)] - spaces
        self.memo: dict[object, Any] = {}
        """What one stage worked out about these tokens, kept for the next."""
        self._fingerprint = starts.tobytes()
        Tokens._latest = self

    @classmethod
    def read(cls, doc: Doc, *attributes: int) -> tuple["Tokens", Keys]:
        """The view of a Doc, and a row of each attribute's values.

        Stages share one view for as long as the tokens stay the same.
        """
        columns, tokens = read_attributes(doc, IDX, *attributes), cls._latest
        if not (tokens and tokens.doc is doc and tokens._fingerprint == columns[0].tobytes()):
            texts, text = _typed(doc)
            tokens = cls(doc, numbered(texts), text)
        return tokens, columns[1:]


def text_of(doc: Doc) -> str:
    latest = Tokens._latest
    return latest.text if latest and latest.doc is doc else _typed(doc)[1]


def _typed(doc: Doc) -> tuple[list[str], str]:
    """The text of each token, and of the whole."""
    hashes, spaces = read_attributes(doc, ORTH, SPACY).tolist()
    texts = list(map(doc.vocab.strings.__getitem__, hashes))
    return texts, "".join([text + " " * space for text, space in zip(texts, spaces, strict=True)])
