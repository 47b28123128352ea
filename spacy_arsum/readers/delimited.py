"""CSV and TSV, with whichever separator the saving program chose."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from spacy_arsum.documents import Entry, ReadOptions
from spacy_arsum.errors import InputError
from spacy_arsum.readers.base import LazyReader
from spacy_arsum.readers.decoding import DecodedLines, open_lines, or_compressed
from spacy_arsum.readers.header import SEARCHED_ROWS, count_filled, header_position, likely_header
from spacy_arsum.readers.limits import MAX_TEXT_BYTES, empty_file
from spacy_arsum.readers.table import NO_ROWS, Row, row_documents

# Earlier ones win ties. The first never occurs, so a table of one column keeps its commas.
_SEPARATORS = ("\x1f", ",", "\t", ";", "|", "\N{ARABIC SEMICOLON}", "\N{ARABIC COMMA}")
_SERIAL = re.compile(r"([\w-]{0,20}?)(\d{1,18})")


class _Dialect(NamedTuple):
    separator: str
    padded: bool = False
    """Whether a space follows each separator."""


class CsvReader(LazyReader):
    """Streams one document from each row."""

    suffixes = or_compressed(".csv", ".tsv", ".tab")

    def scan(self, path: Path, options: ReadOptions) -> Iterator[Entry]:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
        with open_lines(path, options.encoding) as lines:
            source = iter(lines)
            head = list(islice(source, SEARCHED_ROWS))
            dialect, header = _dialect_and_header(head, options)
            rows = (row for row in _rows(chain(head, source), dialect) if row.line > header.line)
            numbers = count(1)
            checked = (_checked(row, lines) for row in rows)
            yield from row_documents(header.cells, checked, numbers, options)
            if next(numbers) == 1:
                raise InputError(NO_ROWS)


def _checked(row: Row, lines: DecodedLines) -> Row:
    try:
        lines.check(",".join(row.cells), row.line)
    except InputError as error:
        return row._replace(error=str(error))
    return row


def _dialect_and_header(head: Sequence[str], options: ReadOptions) -> tuple[_Dialect, Row]:
    """The separator that gives the earliest header of several names, and that header."""
    if not any(line.strip() for line in head):
        raise empty_file()
    found, unnamed = [], []
    for separator in _SEPARATORS:
        rows = list(_rows(head, _Dialect(separator, padded=True)))
        position = header_position([row.cells for row in rows], options)
        if position is None:
            unnamed.append(likely_header([row.cells for row in rows]))
        else:
            header = rows[position]
            is_padded = len(header.cells) > 1 and f"{separator} " in head[header.line - 1]
            found.append((_Dialect(separator, is_padded), header))
    if not found:
        # No text column: the error will list these names. Prose is full of the Arabic separators.
        return _Dialect(","), Row(likely_header(unnamed[:-2]))
    return min(found, key=lambda layout: _precedence(layout[1]))


def _precedence(header: Row) -> tuple[int, ...]:
    return (len(header.cells) == 1, header.line, -count_filled(header.cells), -len(header.cells))


def _rows(lines: Iterable[str], dialect: _Dialect) -> Iterator[Row]:
    """Every row. A stray quote spoils its own line, and never swallows those that follow."""
    source, separator = iter(lines), dialect.separator
    pending: deque[str] = deque()
    consumed: list[str] = []

    def peek() -> str:
        if not pending:
            pending.append(next(source, ""))
        return pending[0]

    def feed() -> Iterator[str]:
        while peek():
            consumed.append(pending.popleft())
            yield consumed[-1]

    number = 1
    while True:
        try:
            reader = csv.reader(
                feed(), delimiter=separator, skipinitialspace=dialect.padded, strict=True
            )
            for cells in reader:
                warning = None
                if len(consumed) > 1 and _look_like_rows(consumed, separator, len(cells)):
                    if _are_numbered(filter(str.strip, [*consumed, peek()]), separator):
                        raise csv.Error("it runs over the next rows")
                    warning = (
                        f"lines {number} to {number + len(consumed) - 1} were read as one row; "
                        f"if they are several, line {number} has a stray quote"
                    )
                yield Row(cells, number, warning=warning)
                number += len(consumed)
                consumed.clear()
            return
        except csv.Error as error:
            # Many programs write TSV with no quoting at all, so there a quote is only text.
            fault = f"line {number} has a stray or unclosed quote ({error})"
            cells = consumed[0].rstrip("\r\n").split(separator)
            yield Row(cells, number, None if separator == "\t" else fault)
            number += 1
            pending.extendleft(reversed(consumed[1:]))
            consumed.clear()


def _look_like_rows(lines: Sequence[str], separator: str, width: int) -> bool:
    """Whether two stray quotes merged these lines. A comma before a space counts as prose."""
    between_cells = re.compile("\t" if separator == "\t" else f"{re.escape(separator)}(?! )")
    counts = [len(between_cells.findall(line)) for line in lines if line.strip()]
    return len(counts) > 1 and len(set(counts)) == 1 and counts[0] >= width - 1 > 0


def _are_numbered(lines: Iterable[str], separator: str) -> bool:
    """Whether the lines start with consecutive ids, and so are rows and not one cell's text."""
    ids = [_SERIAL.fullmatch(line.partition(separator)[0]) for line in lines]
    return all(a and b and a[1] == b[1] and int(a[2]) + 1 == int(b[2]) for a, b in pairwise(ids))
