"""JSON objects as documents: one on each line, or a list of them."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

from spacy_arsum.documents import Document, Entry, Failure, ReadOptions
from spacy_arsum.errors import InputError
from spacy_arsum.readers.base import LazyReader
from spacy_arsum.readers.columns import find_columns, unchecked_columns
from spacy_arsum.readers.decoding import (
    decode,
    open_bytes,
    open_lines,
    or_compressed,
    sample_of_line,
)
from spacy_arsum.readers.ids import RowNumber
from spacy_arsum.readers.limits import MAX_FILE_BYTES, read_within
from spacy_arsum.readers.table import unless_all_fail

Row: TypeAlias = dict[str, Any] | InputError

# Not strict: a tab pasted into a string has only one meaning.
_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"\s*")
_MEDIAWIKI_FIELDS = {"batchcomplete", "continue", "parse"}
_MEDIAWIKI_REPLY = (
    "this is a MediaWiki API reply, not an article: save the page as HTML, wikitext or XML"
)
_OPENS_LIST = re.compile(r"\[\s*(\{|\]|$)")


class JsonReader(LazyReader):
    """Tells JSON from JSON Lines by the content, since people use either suffix for both."""

    suffixes = or_compressed(".jsonl", ".ndjson", ".json")

    def scan(self, path: Path, options: ReadOptions) -> Iterator[Entry]:
        if _has_row_per_line(path, options.encoding):
            return _documents((row for _, row in jsonl_rows(path, options.encoding)), options)
        with open_bytes(path) as stream:
            text = decode(read_within(stream, MAX_FILE_BYTES), options.encoding)
        return _documents(_json_rows(text), options)


def jsonl_rows(path: Path, encoding: str | None = None) -> Iterator[tuple[int, Row]]:
    """The number of each line that is not blank, with its object or the error that it gave."""
    with open_lines(path, encoding, sample_of_line) as lines:
        for number, line in enumerate(lines, start=1):
            if not line.strip():
                continue
            try:
                lines.check(line, number)
                yield number, _row(_DECODER.decode(line.strip()), f"line {number}")
            except InputError as error:
                yield number, error
            except (ValueError, RecursionError) as error:
                yield number, _invalid(error, number)


def _has_row_per_line(path: Path, encoding: str | None) -> bool:
    with open_lines(path, encoding, sample_of_line) as lines:
        first = next(filter(None, map(str.strip, lines)), "")
    if _OPENS_LIST.match(first) or first == "{":
        return False
    return not (first.endswith(",") and ".json" in path.suffixes)


def _json_rows(text: str) -> Iterator[Row]:
    end = 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        try:
            value, end = _DECODER.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise _invalid(error, error.lineno) from None
        for item in value if isinstance(value, list) else [value]:
            yield _row(item, "an item")


def _row(value: object, place: str) -> Row:
    return value if isinstance(value, dict) else InputError(f"{place} is not a JSON object")


def _invalid(error: Exception, line: int) -> InputError:
    cause = str(error)
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg}: column {error.colno}"
    return InputError(f"line {line} is not valid JSON ({cause})")


def _documents(rows: Iterable[Row], options: ReadOptions) -> Iterator[Document | Failure]:
    rows = iter(rows)
    first_two = list(islice(rows, 2))
    expanded = (
        one for row in chain(first_two, rows) for one in _rows_in(row, len(first_two) == 1, options)
    )
    results = (_document(row, number, options) for number, row in enumerate(expanded, start=1))
    return unless_all_fail(results, "the file is empty")


def _rows_in(row: Row, is_alone: bool, options: ReadOptions) -> Iterable[Row]:
    """An object is one row, unless it is a table by columns, as data frames are saved."""
    if isinstance(row, InputError):
        return [row]
    columns, values = unchecked_columns(tuple(row), options), list(row.values())
    texts = None if columns.text is None else values[columns.text]
    if not isinstance(texts, list | dict) or not texts:
        return [row]
    # Lists of one length, or objects with the same keys.
    parallel = {name for name, value in row.items() if _index(value) == _index(texts)}
    labels = {columns.names[i] for i in (columns.id, columns.title) if i is not None}
    is_frame = is_alone and len(parallel) == len(row) and (len(row) > 1 or isinstance(texts, dict))
    if not (is_frame or labels & parallel):
        return [row]
    return (
        {name: value[key] if name in parallel else value for name, value in row.items()}
        for key in _index(texts) or ()
    )


def _index(value: object) -> Iterable[Any] | None:
    if isinstance(value, dict):
        return value.keys()
    return range(len(value)) if isinstance(value, list) else None


def _document(row: Row, number: int, options: ReadOptions) -> Document | Failure:
    if isinstance(row, InputError):
        return Failure(id=RowNumber(number), error=str(row))
    names, values = tuple(row), tuple(row.values())
    try:
        return find_columns(names, options, "field").document(values, number)
    except InputError as error:
        cause = _MEDIAWIKI_REPLY if _MEDIAWIKI_FIELDS.intersection(names) else str(error)
        return unchecked_columns(names, options).failure(values, number, cause)
