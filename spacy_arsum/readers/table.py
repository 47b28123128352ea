"""Rows as documents, the same for every format of table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from spacy_arsum.documents import Document, Failure, ReadOptions
from spacy_arsum.errors import InputError
from spacy_arsum.readers.columns import find_columns
from spacy_arsum.readers.header import as_names, count_filled, is_later_header

NO_ROWS = "the table has no rows below its header"
_TRIAL_ROWS = 1000


class Row(NamedTuple):
    cells: Sequence[Any]
    line: int = 0
    error: str | None = None
    warning: str | None = None


def row_documents(
    header: Sequence[str], rows: Iterable[Row], numbers: Iterator[int], options: ReadOptions
) -> Iterator[Document | Failure]:
    """A document or failure for each row that is neither empty nor a later header."""
    columns = find_columns(tuple(header), options)
    for row in rows:
        if not count_filled(row.cells):
            continue
        if not row.error and is_later_header(row.cells, columns.names, options):
            columns = find_columns(tuple(as_names(row.cells)), options)
        elif error := row.error or _overflow(row, len(columns.names)):
            yield columns.failure(row.cells, next(numbers), error)
        else:
            found = columns.document(row.cells, next(numbers))
            if row.warning and isinstance(found, Document):
                found = replace(found, warning=row.warning)
            yield found


def unless_all_fail(
    results: Iterator[Document | Failure], if_none: str, causes: int = 1
) -> Iterator[Document | Failure]:
    """Raises one error if the first 1,000 rows all fail: the file or an option is then wrong."""
    early: list[Failure] = []
    for result in islice(results, _TRIAL_ROWS):
        if isinstance(result, Document):
            return chain(early, [result], results)
        early.append(result)
    raise InputError("; ".join(failure.error for failure in early[:causes]) or if_none)


def _overflow(row: Row, width: int) -> str | None:
    if not row.line or not count_filled(row.cells[width:]):
        return None
    return (
        f"line {row.line} has {len(row.cells)} cells but the header has {width}: "
        "put quotes around a cell that holds the separator"
    )
