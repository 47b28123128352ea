"""The steps from a PDF's bytes to its document."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

import playa

from spacy_arsum.documents import MAX_CHARACTERS, Document
from spacy_arsum.errors import InputError, Notice
from spacy_arsum.readers.pdf.bidi import logical
from spacy_arsum.readers.pdf.brackets import Brackets, Draft
from spacy_arsum.readers.pdf.columns import in_reading_order
from spacy_arsum.readers.pdf.glyphs import GlyphReader
from spacy_arsum.readers.pdf.layout import Line, Page
from spacy_arsum.readers.pdf.lines import lines
from spacy_arsum.readers.pdf.margins import strip_margins
from spacy_arsum.readers.pdf.overflow import drop_overflow
from spacy_arsum.readers.pdf.source import Source, over_limit
from spacy_arsum.readers.pdf.structure import document
from spacy_arsum.readers.pdf.unread import set_aside_unread

_FEWEST_SIDEWAYS_GLYPHS = 100
"""Fewer are a note along the margin or an axis's label."""
_ARTWORK_BYTES, _OUTLINED_BYTES = 5_000, 100_000
"""What a page with no text draws if it has a logo, and if its letters are outlines."""
_BULLET = re.compile("^[\ufffd\ue000-\uf8ff] ")
_ICON = re.compile(r"(?<!\S)[\ue000-\uf8ff](?!\S)")
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


def read_pdf(data: bytes) -> Document:
    source = Source(data)
    pages = _pages(source)
    strip_margins(pages)
    notes = set_aside_unread(pages)
    if source.lacks_page_list:
        message = "the PDF is damaged, so pages may be missing or out of order"
        notes.insert(0, Notice(message, code="pages_lost"))
    return replace(document(pages), warning=Notice.joined(notes))


def _pages(source: Source) -> list[Page]:
    brackets = Brackets()
    pages: list[Page] = []
    drafts: list[tuple[Line, Draft]] = []
    length = 0
    for page in _laid_out(source):
        pages.append(page)
        for line, runs in zip(page.lines, logical(page.lines), strict=True):
            drafts.append((line, brackets.draft(runs)))
            length += len(line.glyphs)
        for line in page.lines:
            line.glyphs = []
        if length > MAX_CHARACTERS:
            raise over_limit(MAX_CHARACTERS, "characters")
    for line, draft in drafts:
        line.text = _tidy(brackets.settle(draft))
    for page in pages:
        page.lines = [line for line in page.lines if line.text]
    return pages


def _laid_out(source: Source) -> Iterator[Page]:
    """One page at a time, since glyphs take far more memory than their text."""
    read_glyphs = GlyphReader()
    page = _page(source, source.pages[0], read_glyphs)
    for one in source.pages[1:]:
        drop_overflow(page, following := _page(source, one, read_glyphs))
        yield page
        page = following
    yield page


def _page(source: Source, page: playa.Page, read_glyphs: GlyphReader) -> Page:
    try:
        (main, *sideways), pictured = read_glyphs(page, source.drawn(page))
        artwork = 0 if main.glyphs else sum(len(one.buffer) for one in page.streams)
        layers = [main, *(one for one in sideways if len(one.glyphs) >= _FEWEST_SIDEWAYS_GLYPHS)]
        found = [line for layer in layers for line in in_reading_order(lines(*layer))]
    except InputError:
        raise
    except Exception:  # A parser raises all kinds of errors on a damaged page.
        return Page(damaged=True)
    return Page(
        main.box[3] - main.box[1],
        found,
        1 if artwork > _OUTLINED_BYTES else pictured,
        artwork > _ARTWORK_BYTES,
    )


def _tidy(text: str) -> str:
    """A symbol font's lone glyph is a bullet or an icon. In a word, it is a lost letter."""
    text = _PRIVATE_USE.sub("\ufffd", _ICON.sub("", _BULLET.sub("• ", text)))
    return unicodedata.normalize("NFC", " ".join(text.split()))
