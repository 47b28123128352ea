"""Parquet tables."""

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

from spacy_arsum.documents import Document, Entry, Failure, ReadOptions
from spacy_arsum.readers.base import LazyReader, parsing
from spacy_arsum.readers.columns import Columns, find_columns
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
    import pyarrow as pa
    from pyarrow.parquet import ParquetFile

    with ParquetFile(path) as file:
        schema, indexes = file.schema_arrow, _range_indexes(file)
    columns = find_columns((*schema.names, *indexes), options)
    types = [*_readable_types(schema, columns), *(pa.int64() for _ in indexes)]
    return {name: types[i] for name, i in columns.fields.items()}


def _documents(path: Path, options: ReadOptions) -> Iterator[Document | Failure]:
    numbers = count(1)
    with parsing("Parquet", extra="parquet"):
        from pyarrow.parquet import ParquetFile

        # Without a buffer, a whole row group is read at once, and it may hold gigabytes.
        with ParquetFile(path, buffer_size=MEGABYTE, pre_buffer=False) as file:
            stored, indexes = file.schema_arrow.names, _range_indexes(file)
            every = find_columns((*stored, *indexes), options)
            used = {every.text, every.id, every.title, *every.fields.values()}
            names = [name for position, name in enumerate(stored) if position in used]
            for batch in file.iter_batches(_BATCH_ROWS, columns=names, use_threads=False):
                columns = find_columns((*batch.schema.names, *indexes), options)
                typed = zip(batch.columns, _readable_types(batch.schema, columns), strict=True)
                values = [column.cast(kind, safe=False).to_pylist() for column, kind in typed]
                values += [list(islice(index, len(batch))) for index in indexes.values()]
                for row in zip(*values, strict=True):
                    yield columns.document(row, next(numbers))


def _range_indexes(file: Any) -> dict[str, Iterator[int]]:
    """pandas stores a named index of evenly spaced integers as metadata, and not as a column."""
    schema = file.schema_arrow
    ranges = {
        str(index["name"]): range(index["start"], index["stop"], index["step"])
        for index in (schema.pandas_metadata or {}).get("index_columns", ())
        if isinstance(index, dict) and index["name"] not in (None, *schema.names)
    }
    # A table that was filtered in Arrow keeps the metadata of the whole.
    return {name: iter(ids) for name, ids in ranges.items() if len(ids) == file.metadata.num_rows}


def _readable_types(schema: Any, columns: Columns) -> list[Any]:
    """The type to read each column as. Impala and Hive store strings as plain binary."""
    import pyarrow as pa

    return [
        pa.large_string()
        if position in (columns.text, columns.title) and kind in (pa.binary(), pa.large_binary())
        else _in_microseconds(kind)
        for position, kind in enumerate(schema.types)
    ]


def _in_microseconds(kind: Any) -> Any:
    """Python's date and time types cannot hold nanoseconds."""
    import pyarrow as pa

    if getattr(kind, "unit", None) != "ns":
        return kind
    if pa.types.is_timestamp(kind):
        return pa.timestamp("us", kind.tz)
    return pa.duration("us") if pa.types.is_duration(kind) else pa.time64("us")
