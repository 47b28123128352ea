"""Saved web pages, as HTML or as a single MHTML file."""

import re
from email import message_from_bytes

from spacy_arsum.documents import Document, ReadOptions
from spacy_arsum.errors import InputError
from spacy_arsum.readers.base import FileReader, parsing
from spacy_arsum.readers.decoding import decode
from spacy_arsum.readers.html_blocks import parse_html
from spacy_arsum.readers.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, empty_file, too_large
from spacy_arsum.readers.pages.article import page_document
from spacy_arsum.readers.wikipedia.html import is_wikipedia, wikipedia_tree_document

_MIME_HEADER = re.compile(
    rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.I
)
_MIME_HEADER_BYTES = 20_000


class HtmlReader(FileReader):
    """Reads a Wikipedia page by its known structure, and any other with trafilatura."""

    suffixes = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
    max_bytes = MAX_FILE_BYTES

    def parse(self, data: bytes, options: ReadOptions) -> Document:
        source = page_source(data, options)
        if not source.strip():
            raise empty_file()
        with parsing("HTML"):
            tree = parse_html(source)
            return wikipedia_tree_document(tree) if is_wikipedia(tree) else page_document(tree)


def is_mhtml(data: bytes) -> bool:
    return _MIME_HEADER.match(data[:_MIME_HEADER_BYTES]) is not None


def page_source(data: bytes, options: ReadOptions) -> str:
    """The HTML of a page. In MHTML, it is the first such part; later ones are frames."""
    if is_mhtml(data) or data[:_MIME_HEADER_BYTES].lower().startswith(b"mime-version:"):
        parts = message_from_bytes(data).walk()
        page = next((part for part in parts if "html" in part.get_content_subtype()), None)
        if page is None or not isinstance(payload := page.get_payload(decode=True), bytes):
            raise InputError("the MHTML file holds no web page", code="damaged")
        data = payload
    if len(data) > MAX_TEXT_BYTES:
        raise too_large("the page", MAX_TEXT_BYTES)
    return decode(data, options.encoding)
