"""Superscripts and subscripts as plain text, so that 10 to the sixth does not become 106."""

import re

_PLAIN = "0123456789" + "".join(chr(zero + n) for zero in (0x660, 0x6F0) for n in range(10))
_SIGNS = "+-\N{MINUS SIGN}\N{EN DASH}=()"
_SUPERSCRIPTS = str.maketrans(_PLAIN + _SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹" * 3 + "⁺⁻⁻⁻⁼⁽⁾")
_SUBSCRIPTS = str.maketrans(_PLAIN + _SIGNS, "₀₁₂₃₄₅₆₇₈₉" * 3 + "₊₋₋₋₌₍₎")
_HAS_OWN_CHARACTERS = re.compile(rf"[{_PLAIN}{re.escape(_SIGNS)}\s]*|\d+(?:,\s?\d+)+")
_IS_TERM = re.compile(r"[\w.+/()\N{MINUS SIGN}-]+")


def superscript(text: str) -> str:
    return _converted(text, _SUPERSCRIPTS, "^")


def subscript(text: str) -> str:
    return _converted(text, _SUBSCRIPTS, "_")


CONVERTERS = {"sup": superscript, "sub": subscript}
"""By the name that HTML and wikitext give each."""


def grouped(term: str) -> str:
    """A part of a formula, in brackets unless it is a single number or name."""
    return term if re.fullmatch(r"[\w.]*", term) else f"({term})"


def _converted(text: str, characters: dict[int, int], operator: str) -> str:
    if _HAS_OWN_CHARACTERS.fullmatch(text):
        return text.translate(characters)
    # An ordinal's ending, an honorific or a note's mark reads well as it is.
    is_word = text.isalpha() and not (len(text) == 1 and text.isascii())
    return operator + grouped(text) if _IS_TERM.fullmatch(text) and not is_word else text
