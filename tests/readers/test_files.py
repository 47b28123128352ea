import gzip
import io
import os
import sys
from pathlib import Path

import pytest

from spacy_arsum.documents import Document, Failure
from spacy_arsum.errors import ConfigError, InputError
from spacy_arsum.readers import decode, read
from spacy_arsum.readers.limits import MAX_TEXT_BYTES

ARABIC = "زار الوفد ميناء المدينة. تصل السفن كل صباح، محملة بالقمح.\r\nهل يتسع الرصيف لها؟\r\n"
TURKISH = "Işık ağacın dallarından süzüldü. Çocuklar “koş” diye bağırdı. İstanbul çok güzeldi."
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1256", "iso-8859-6"]
)
def test_short_text_comes_through_unchanged(saved, tmp_path, encoding):
    assert saved("a.txt", ARABIC, encoding) == [Document(id=str(tmp_path / "a.txt"), text=ARABIC)]


def test_short_turkish_in_a_windows_encoding():
    assert decode(TURKISH.encode("cp1254")) == TURKISH


def test_a_page_that_declares_no_encoding_is_judged_by_its_words():
    page = "<html>" + '<link href="main.css">' * 60 + f"<p>{TURKISH} {TURKISH}</p>"
    assert decode(page.encode("cp1254")) == page


@pytest.mark.parametrize("text", [ARABIC, TURKISH])
@pytest.mark.parametrize("stray", [b"\xff", b"\x92", b"\xc3"])
def test_damaged_utf8_is_not_taken_for_a_code_page(saved, text, stray):
    line = " ".join(text.split())
    good, bad = line.encode(), line.encode().replace(b" ", stray + b" ", 1)
    with pytest.raises(InputError, match=f"byte {bad.index(b' ') - 1} is not valid utf-8"):
        decode(bad)
    first, second = saved("a.csv", b"\n".join([b"text", bad, good]))
    assert first.error.startswith("line 2 is not valid utf-8")
    assert second.text == line


def test_a_named_encoding_is_used_and_checked(saved):
    assert decode("\ufeffنص".encode(), "utf-8") == "نص"
    with pytest.raises(InputError, match=r"byte 0 is not valid utf-8.*--encoding"):
        saved("a.txt", ARABIC, "cp1256", encoding="utf-8")
    with pytest.raises(ConfigError, match="unknown encoding 'base64'"):
        saved("a.txt", ARABIC, encoding="base64")


def test_standard_input_is_text(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(ARABIC.encode("cp1256"))))
    assert list(read(Path("-"))) == [Document(id="-", text=ARABIC)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", PICTURE, "binary file"),
        ("a.csv", PICTURE, "binary file"),
        ("a.html", PICTURE, "binary file"),
        ("a.rtf", rb"{\rtf1 text}", "no reader for the format '.rtf'"),
        ("a.docx", b"plain words", "not a readable Word file"),
        ("a.docx", b"\xd0\xcf\x11\xe0rest", "password"),
        ("a.pdf", b"plain words", "not a readable PDF file"),
        ("a.xlsx", b"plain words", "not a readable Excel file"),
        ("a.xls", b"<table><tr><td>text", "not what its name says"),
        ("a.xlsx", b"", "the file is empty"),
        ("a.docx", b"", "the file is empty"),
        ("a.xml", b"<rss><item/></rss>", "MediaWiki export, not <rss>"),
        ("a.json", b'{"batchcomplete": "", "query": {}}', "MediaWiki API reply"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(saved, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        saved(name, content)


def test_a_missing_file_is_called_missing(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        list(read(tmp_path / "gone.rtf"))


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(MAX_TEXT_BYTES + 1)
    with pytest.raises(InputError, match="over the limit of 50 MB"):
        list(read(tmp_path / "big.txt"))


def test_a_missing_library_is_named_with_its_install_command(saved, monkeypatch):
    monkeypatch.setitem(sys.modules, "playa", None)
    monkeypatch.delitem(sys.modules, "spacy_arsum.readers.pdf.extraction", raising=False)
    with pytest.raises(InputError, match=r"playa: pip install 'spacy-arsum\[formats\]'"):
        saved("a.pdf", b"%PDF-1.4")


def test_a_folder_is_read_in_order_and_survives_bad_files(tmp_path):
    for name, content in {
        "b/notes": b"two",
        "a.TXT": b"one",
        "c.png": PICTURE,
        "d.jsonl.gz": gzip.compress(b'{"id": "x", "text": "three"}\nbroken\n'),
        ".DS_Store": PICTURE,
        "~$open.docx": PICTURE,
        "page.html": b"<p>Four words stand here.</p>",
        "page_files/logo.png": PICTURE,
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.txt")
    found = list(read(tmp_path))
    assert [one.id for one in found] == [
        "a.TXT",
        "b/notes",
        "c.png",
        "x",
        "d.jsonl.gz#2",
        "page.html",
        "pipe.txt",
    ]
    assert [one.id for one in found if isinstance(one, Failure)] == [
        "c.png",
        "d.jsonl.gz#2",
        "pipe.txt",
    ]
    assert found[4].error.startswith("d.jsonl.gz: line 2 is not valid JSON")


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no files"):
        list(read(tmp_path))


def test_the_longest_suffix_chooses_a_plugins_reader(saved, plug_in):
    class Shouting:
        suffixes = (".loud.txt",)

        def __call__(self, path, options):
            yield Document(id=str(path), text=path.read_text().upper())

    plug_in("readers", "acme.shouting.v1", Shouting)
    assert [saved(name, "hey")[0].text for name in ("a.loud.txt", "a.txt")] == ["HEY", "hey"]


def test_ids_are_unique_in_a_folder_and_name_their_file(tmp_path):
    (tmp_path / "a.csv").write_text("text\nx\ny")
    (tmp_path / "b.csv").write_text("id,text\n1,x\n,y")
    (tmp_path / "c.jsonl").write_text('{"id": 1, "text": "x"}\n' * 2)
    (tmp_path / "...وانتهت.txt").write_text("x")
    assert [one.id for one in read(tmp_path)] == [
        *("...وانتهت.txt", "a.csv#1", "a.csv#2", "1", "b.csv#2", "c.jsonl#1", "c.jsonl#1#2")
    ]


def test_a_reader_that_cannot_start_fails_only_its_own_files(saved, plug_in, arsum, article_path):
    class Broken:
        suffixes = (".epub",)

        def __init__(self):
            raise RuntimeError("no licence")

    plug_in("readers", "acme.broken.v1", Broken)
    assert arsum("summarize", article_path).returncode == 0
    with pytest.raises(
        InputError, match=r"'acme.broken.v1' failed to start \(RuntimeError: no lic"
    ):
        saved("a.epub", "words")
