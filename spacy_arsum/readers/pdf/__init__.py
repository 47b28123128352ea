"""PDF files that have a text layer.

A PDF holds glyphs at positions, in any order, so the text is rebuilt from where they stand:

    source, fonts, glyphs    the file's pages, as positioned glyphs
    marks, lines, columns    rows of glyphs, in reading order
    bidi, brackets           each row's text, from visual to logical order
    overflow, margins        without clipped copies, running heads and page numbers
    unread, garbled          the pages that cannot be read
    paragraphs, hyphens      lines joined
    structure                the title, headings and page offsets
"""

from spacy_arsum.documents import Document, ReadOptions
from spacy_arsum.readers.base import FileReader, parsing
from spacy_arsum.readers.limits import MAX_FILE_BYTES


class PdfReader(FileReader):
    """Reads in logical order, and names the pages that it could not read."""

    suffixes = (".pdf",)
    max_bytes = MAX_FILE_BYTES

    def parse(self, data: bytes, options: ReadOptions) -> Document:
        with parsing("PDF"):
            from spacy_arsum.readers.pdf.reading import read_pdf

            return read_pdf(data)
