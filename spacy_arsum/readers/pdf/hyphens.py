"""Dehyphenation: rejoins a word that was split at a line's end, and keeps a real hyphen."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from simplemma import is_known

from spacy_arsum.readers.pdf.letters import SOFT_HYPHEN

_HYPHEN = "\N{HYPHEN}"
_LONE_WAW = " \N{ARABIC LETTER WAW}"
_SPACED_WAW = re.compile(rf"{_LONE_WAW} \d")
_HEAD = re.compile(rf"(?<![^\W\d])([^\W\d]+)[-{_HYPHEN}]$")
_TAIL = re.compile(r"[^\W\d]+")
_WORD = re.compile(rf"\w+(?:[-{_HYPHEN}]\w+)*")
_JOINS_NEXT = re.compile(rf"\w[-{_HYPHEN}–/]$|\w—$")
_TURKISH = re.compile("[ğışİ]")


class Hyphens:
    """Judges by the rest of the document, then by a dictionary."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    def pieces(self, lines: Sequence[str]) -> list[str]:
        """What each of a paragraph's lines adds to its text."""
        pieces = [*map(self._ending, lines, lines[1:]), lines[-1]]
        return [piece.replace(SOFT_HYPHEN, "").replace(_HYPHEN, "-") for piece in pieces]

    def _ending(self, line: str, following: str) -> str:
        """The line, with a space after it if one belongs there."""
        if line.rstrip("-" + _HYPHEN).endswith(SOFT_HYPHEN):
            return line[:-1]
        if line.endswith(_LONE_WAW) and following[0].isdecimal() and self._joins_waw:
            return line  # LibreOffice breaks a line between "and" and its number.
        if not _JOINS_NEXT.search(line[-2:]):
            return line + " "
        parts = _word_halves(line, following)
        return line[:-1] if parts and self._is_split_word(*parts, line[-1]) else line

    def _is_split_word(self, head: str, tail: str, hyphen: str) -> bool:
        if f"{head}{hyphen}{tail}".lower() in self._words:
            return False
        if (head + tail).lower() in self._words or (hyphen == _HYPHEN and self._breaks_use_u2010):
            return True
        if self._breaks_use_u2010 or len(head) < 2:
            return False
        if self._is_word(head + tail):
            return not (self._is_word(head) and self._is_word(tail)) or self._is_hyphenated
        return not self._is_word(tail) or (not self._is_word(head) and self._is_hyphenated)

    @cached_property
    def _words(self) -> set[str]:
        return set(_WORD.findall("\n".join(self._lines).lower()))

    @cached_property
    def _breaks_use_u2010(self) -> bool:
        """Browsers cut words with U+2010, while authors type a hyphen-minus."""
        is_typed = any(_HYPHEN in line[:-1] for line in self._lines)
        return not is_typed and any(line.endswith(_HYPHEN) for line in self._lines)

    @cached_property
    def _is_hyphenated(self) -> bool:
        pairs = filter(None, (_word_halves(*pair) for pair in pairwise(self._lines)))
        return any(self._is_word(head + tail) and not self._is_word(tail) for head, tail in pairs)

    @cached_property
    def _joins_waw(self) -> bool:
        return not any(_SPACED_WAW.search(line) for line in self._lines)

    @cached_property
    def _language(self) -> str:
        turkish = sum(1 for line in self._lines if _TURKISH.search(line))
        return "tr" if turkish > len(self._lines) / 4 else "en"

    def _is_word(self, word: str) -> bool:
        return len(word) > 1 and is_known(word, self._language)


def _word_halves(line: str, following: str) -> tuple[str, str] | None:
    """What may be the halves of one word. Arabic, which has no letter case, is never cut."""
    head, tail = _HEAD.search(line[-60:]), _TAIL.match(following)
    if head and tail and (tail[0].islower() or (head[1] + tail[0]).isupper()):
        return head[1], tail[0]
    return None
