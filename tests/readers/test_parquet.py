import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from spacy_arsum.documents import Document, ReadOptions
from spacy_arsum.readers import read
from spacy_arsum.readers.parquet import column_types

TITLE, TEXT = "الميناء", "وصلت السفن صباحا."


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.parquet"


def test_strings_stored_as_binary_are_text(path):
    pq.write_table(pa.table({"title": [TITLE.encode()], "text": [TEXT.encode()]}), path)
    assert list(read(path)) == [Document(id=1, title=TITLE, text=TEXT)]


def test_ids_that_pandas_stored_as_a_range_are_kept(path):
    index = '{"kind": "range", "name": "id", "start": 7, "stop": 607, "step": 2}'
    table = pa.table({"text": [TEXT] * 300}, metadata={"pandas": f'{{"index_columns": [{index}]}}'})
    pq.write_table(table, path)
    assert [one.id for one in read(path)] == list(range(7, 607, 2))
    assert column_types(path, ReadOptions(fields=("id",))) == {"id": pa.int64()}
    pq.write_table(table.slice(5, 2), path)
    assert [one.id for one in read(path)] == [1, 2]


def test_a_folder_that_spark_wrote_gives_only_its_rows(path):
    path.mkdir()
    (path / "_SUCCESS").touch()
    pq.write_table(pa.table({"id": ["k"], "text": [TEXT]}), path / "part-0.snappy.parquet")
    assert list(read(path)) == [Document(id="k", text=TEXT)]
