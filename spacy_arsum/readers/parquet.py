"""Parquet tables."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from spacy_arsum.documents import Document, Entry, Failure, ReadOptions
from spacy_arsum.readers.base import LazyReader, parsing
from spacy_arsum.readers.columns import find_columns
from spacy_arsum.readers.limits import MEGABYTE
from spacy_arsum.readers.table import NO_ROWS, unless_all_fail

_BATCH_ROWS = 256


class ParquetReader(LazyReader):
    """Streams one document from each row, and reads only the columns that are asked for."""

    suffixes = (".parquet", ".pq")

    def scan(self, path: Path, options: ReadOptions) -> Iterator[Entry]:
        return unless_all_fail(_documents(path, options), NO_ROWS)


def column_types(path: Path, options: ReadOptions) -> dict[str, Any]:
    """The Arrow type of each of a row's `fields`."""
    from pyarrow.parquet import read_schema

    schema = read_schema(path)
    columns = find_columns(tuple(schema.names), options)
    return {name: _python_type(schema.types[i]) for name, i in columns.fields.items()}


def _documents(path: Path, options: ReadOptions) -> Iterator[Document | Failure]:
    numbers = count(1)
    with parsing("Parquet", extra="parquet"):
        from pyarrow.parquet import ParquetFile

        # Without a buffer, a whole row group is read at once, and it may hold gigabytes.
        with ParquetFile(path, buffer_size=MEGABYTE, pre_buffer=False) as file:
            every = find_columns(tuple(file.schema_arrow.names), options)
            used = {every.text, every.id, every.title, *every.fields.values()}
            names = [name for position, name in enumerate(every.names) if position in used]
            for batch in file.iter_batches(_BATCH_ROWS, columns=names, use_threads=False):
                columns = find_columns(tuple(batch.schema.names), options)
                values = [one.cast(_python_type(one.type), safe=False) for one in batch.columns]
                for row in zip(*(one.to_pylist() for one in values), strict=True):
                    yield columns.document(row, next(numbers))


def _python_type(kind: Any) -> Any:
    """Python's times end at the microsecond."""
    import pyarrow as pa

    if getattr(kind, "unit", None) != "ns":
        return kind
    if pa.types.is_timestamp(kind):
        return pa.timestamp("us", kind.tz)
    return pa.duration("us") if pa.types.is_duration(kind) else pa.time64("us")
