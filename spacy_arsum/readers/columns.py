"""Which columns of a table, or fields of a JSON object, hold the text, the id and the title."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from math import isfinite
from typing import Any

from spacy_arsum.documents import Document, Failure, Id, ReadOptions
from spacy_arsum.errors import InputError
from spacy_arsum.readers.html_blocks import without_markup
from spacy_arsum.readers.ids import RowNumber
from spacy_arsum.readers.values import json_value

_ARTICLE = "\N{ARABIC LETTER ALEF}\N{ARABIC LETTER LAM}"
_DOTLESS_I = "\N{LATIN SMALL LETTER DOTLESS I}"
_LONGEST_NAME = 500
_SHOWN_NAMES = 30
_SHOWN_CHARACTERS = 40


@dataclass(frozen=True, kw_only=True)
class Columns:
    """A table's names, and the positions in a row of what a document needs."""

    names: tuple[str, ...]
    text: int | None
    id: int | None
    title: int | None
    fields: Mapping[str, int]

    def document(self, row: Sequence[Any], number: int) -> Document | Failure:
        text, title = _joined(_cell(row, self.text), "\n\n"), _joined(_cell(row, self.title), " ")
        if not isinstance(text, str | None):
            return self.failure(row, number, f"the text is not a string but {_shortened(text)}")
        shown = without_markup(text or "")
        if isinstance(title, list | dict):
            shown = replace(shown, warning=f"the title was left out: {_shortened(title)}")
            title = None
        title = shown.title if title is None else without_markup(str(title)).text
        return replace(shown, id=self._id(row, number), title=title, fields=self._fields(row))

    def failure(self, row: Sequence[Any], number: int, error: str) -> Failure:
        return Failure(id=self._id(row, number), error=error, fields=self._fields(row))

    def _id(self, row: Sequence[Any], number: int) -> Id:
        found: Id | None = json_value(_cell(row, self.id))
        return RowNumber(number) if found is None else found

    def _fields(self, row: Sequence[Any]) -> dict[str, Any]:
        return {name: row[i] if i < len(row) else None for name, i in self.fields.items()}


@lru_cache(maxsize=256)
def find_columns(names: tuple[str, ...], options: ReadOptions, noun: str = "column") -> Columns:
    """Raises unless exactly one column is the text, and those that the options name are there."""
    if len(texts := _matches(names, "text", options.text_field)) > 1:
        raise InputError(
            f"several {noun}s could hold the text: {_listed([names[i] for i in texts])}; "
            "give each its own name, and choose one with --text-field"
        )
    for role, wanted in _roles(options).items():
        if (wanted is not None or role == "text") and not _matches(names, role, wanted):
            raise InputError(_missing(names, role, wanted, noun))
    return unchecked_columns(names, options)


@lru_cache(maxsize=256)
def unchecked_columns(names: tuple[str, ...], options: ReadOptions) -> Columns:
    roles = {
        role: next(iter(_matches(names, role, wanted)), None)
        for role, wanted in _roles(options).items()
    }
    fields: dict[str, int] = {}
    if options.fields is not None:
        fields = {name: i for name in options.fields for i in _matches(names, "", name)[:1]}
    else:
        for i, name in enumerate(map(str.strip, names)):
            if name and i not in roles.values():
                fields[f"{name} ({i + 1})" if name in fields else name] = i
    return Columns(names=names, fields=fields, **roles)


def has_text_column(names: Sequence[str], options: ReadOptions) -> bool:
    return bool(_matches(names, "text", options.text_field))


def is_role_name(name: str, options: ReadOptions) -> bool:
    return any(_matches([name], role, wanted) for role, wanted in _roles(options).items())


def _roles(options: ReadOptions) -> dict[str, str | None]:
    return {"text": options.text_field, "id": options.id_field, "title": options.title_field}


def _matches(names: Sequence[str], role: str, wanted: str | None) -> list[int]:
    """The positions of the names that fit the role best."""
    if wanted is not None:
        exact = [i for i, name in enumerate(names) if name == wanted]
        return exact or [i for i, name in enumerate(names) if name_key(name) == name_key(wanted)]
    vocabulary = _vocabulary()
    allowed = {*vocabulary[role], *vocabulary["text"], *vocabulary["qualifiers"]}
    fits = {}
    for i, words in enumerate(map(_words, names)):
        ranks = [vocabulary[role].index(word) for word in words if word in vocabulary[role]]
        if ranks and allowed.issuperset(words):
            fits[i] = (min(ranks), len(words))
    return [i for i, fit in fits.items() if fit == min(fits.values())]


@cache
def _vocabulary() -> dict[str, list[str]]:
    lists = tomllib.loads(files(__package__).joinpath("columns.toml").read_text("utf-8"))
    return {role: [name_key(name) for name in names] for role, names in lists.items()}


@lru_cache(maxsize=1024)
def _words(name: str) -> list[str]:
    name = (
        re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:_LONGEST_NAME])
        .casefold()
        .replace(_DOTLESS_I, "i")
    )
    letters = (
        letter
        for letter in unicodedata.normalize("NFKD", name)
        if unicodedata.category(letter) not in ("Mn", "Cf", "Lm")
    )
    return [word.removeprefix(_ARTICLE) for word in re.findall(r"[^\W_]+", "".join(letters))]


def name_key(name: str) -> str:
    """The same for a name in any letter case, with or without diacritics and the article."""
    return "".join(_words(name)) or name.strip()


def _cell(row: Sequence[Any], position: int | None) -> Any:
    value = row[position] if position is not None and position < len(row) else None
    # pandas writes a missing value as NaN.
    return None if value == "" or (isinstance(value, float) and not isfinite(value)) else value


def _joined(cell: Any, separator: str) -> Any:
    """A list of strings, as scrapers store a text, as one string. Any other cell is unchanged."""
    if isinstance(cell, list) and all(isinstance(part, str | None) for part in cell):
        return separator.join(part for part in cell if part is not None) or None
    return cell


def _missing(names: Sequence[str], role: str, wanted: str | None, noun: str) -> str:
    what = f"{role} {noun}" if wanted is None else f"{noun} named {wanted!r}"
    return f"no {what}; choose with --{role}-field from: {_listed(names) or 'none'}"


def _listed(names: Sequence[str]) -> str:
    shown = [_shortened(name) for name in names if name.strip()]
    return ", ".join(shown[:_SHOWN_NAMES]) + (", ..." if len(shown) > _SHOWN_NAMES else "")


def _shortened(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}..."
