import io
import zipfile

import docx
import pytest
from docx.oxml import OxmlElement

from spacy_arsum.documents import Document
from spacy_arsum.errors import InputError
from spacy_arsum.readers import read, word

TITLE, HEADING = "ميناء جديد", "حركة السفن"
FIRST, SECOND = "زار الوفد ميناء المدينة.", "تصل السفن كل صباح محملة بالقمح."
TEXT = f"{FIRST}\n\n{HEADING}\n\n{SECOND}"


def saved_bytes(write):
    write(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("start", [f"# {TITLE}\n", f'---\ntitle: "{TITLE}"\ntags: [a]\n---\n'])
def test_markdown_loses_its_markup(saved, start):
    body = (
        '<div dir="rtl">\nزار **الوفد** [ميناء](https://example.com)\nالمدينة.\n</div>\n\n'
        f"![صورة](a.png)\n\n```\ncode()\n```\n\n<!-- note -->\n\n## {HEADING}\n\n- {SECOND}\n"
    )
    [found] = saved("a.md", (start + body).replace("\n", "\r\n"))
    assert (found.title, found.text) == (TITLE, TEXT)


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1256", "utf-16"])
def test_a_page_gives_its_article_without_the_rest(saved, encoding):
    page = (
        f'<html><head><meta charset="{encoding}"><title>الموقع</title><script>go()</script></head>'
        f'<body><nav><a href="/">الرئيسية</a></nav><article><h1>{TITLE}</h1>'
        f"<p>زار <b>الوفد</b>\n ميناء المدينة.</p><h2>{HEADING}</h2><p>{SECOND}</p></article>"
        "<footer>جميع الحقوق محفوظة</footer></body></html>"
    )
    [found] = saved("a.html", page, encoding)
    assert (found.title, found.text) == (TITLE, TEXT)


def test_two_line_breaks_part_paragraphs(saved):
    [found] = saved(
        "a.html", f"<article><p>{FIRST}<br><br>{HEADING}<br> <br>{SECOND}</p></article>"
    )
    assert found.text == TEXT


def test_a_page_with_no_article_says_so(saved):
    with pytest.raises(InputError, match="no article text"):
        saved("a.html", "<body><div id='app'></div><noscript>Enable scripts.</noscript></body>")


def test_word_gives_its_title_tables_and_accepted_changes(saved):
    document = docx.Document()
    document.add_heading(TITLE, 0)
    paragraph = document.add_paragraph("زار الوفد ")
    for tag, words in (("w:del", "مطار"), ("w:ins", "ميناء")):
        paragraph._p.append(change := OxmlElement(tag))
        change.append(paragraph.add_run(words)._r)
    paragraph.add_run(" المدينة.")
    document.add_heading(HEADING, 2)
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].merge(cells[1]).text = SECOND
    [found] = saved("a.docx", saved_bytes(document.save))
    assert (found.title, found.text) == (TITLE, TEXT)


def test_a_word_file_that_unpacks_past_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(word, "MAX_WORD_XML_BYTES", 1_000_000)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 1_000_001)
    with pytest.raises(InputError, match="unpacked size is over the limit of 1 MB"):
        saved("a.docx", data.getvalue())


def test_every_real_file_gives_prose_or_its_cause(data):
    found = {one.id: one for one in read(data / "pages")}
    assert "garbled" in found.pop("ar-garbled-text-layer.pdf").error
    for name in [name for name in found if name.endswith(".api.json")]:
        assert "MediaWiki API reply" in found.pop(name).error
    assert len(found) == 12
    for name, document in found.items():
        assert isinstance(document, Document), name
        assert len(document.text) > 500, name
        assert not any(mark in document.text for mark in ("<", "[[", "{{", "''", "==")), name
    assert found["ar-cnn.html"].text.startswith(found["ar-cnn.expected.txt"].text[:1000])
    assert found["tr-berlin.export.xml"].text == found["tr-berlin.wikitext"].text
    assert len(found["ar-mathematics.parsoid.html"].concepts) > 100
