"""Opens a PDF, and keeps a damaged one from taking unbounded time or memory."""

import logging
import re
import time
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import playa
from playa.content import ContentObject, ImageObject, TextObject, XObjectObject
from playa.exceptions import PDFEncryptionError, PDFPasswordIncorrect
from playa.page import TEXT_OPERATORS
from playa.pdftypes import LITERALS_FLATE_DECODE, ContentStream, resolve1, stream_value

from spacy_arsum.errors import InputError
from spacy_arsum.readers.base import unreadable
from spacy_arsum.readers.limits import MAX_PDF_PAGES, MAX_PDF_STREAM_BYTES, MEGABYTE, too_large

# Processor time, several times what the slowest valid files take.
_BASE_SECONDS, _SECONDS_PER_PAGE, _SECONDS_PER_MEGABYTE = 10.0, 0.1, 5.0
_WANTED = (TextObject, ImageObject, XObjectObject)
_LAST_OPERATOR = re.compile(rb"\b(?:Q|ET|EMC|end)\s*$")
_LARGEST_CODE = 0xFFFF
_WIDE_RANGE = re.compile(rb"<([0-9a-fA-F]{6,16})>\s*<([0-9a-fA-F]{6,16})>\s*[<\[\d]")
_RANGES = re.compile(rb"beginbfrange([^n]*)")

# Without a handler, these libraries print a warning to stderr for each fault that they repair.
for _library in ("playa", "fontTools"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


class PdfFile:
    """An open PDF: its pages, and their content within limits on time and size."""

    def __init__(self, data: bytes) -> None:
        started = time.thread_time()
        if b"%PDF-" not in data[:4096]:
            raise unreadable("PDF", "it does not start with %PDF")
        try:
            self._document = playa.parse(data)  # Its pages hold only a weak reference to it.
            self.pages = list(islice(self._document.pages, MAX_PDF_PAGES + 1))
        except PDFPasswordIncorrect:
            raise InputError(
                "the PDF needs a password: save a copy without one", code="password"
            ) from None
        except PDFEncryptionError:
            raise InputError(
                "the PDF is encrypted: save a copy without a password", code="password"
            ) from None
        except Exception as error:  # A parser raises all kinds of errors on a damaged file.
            raise damaged("its pages cannot be found") from error
        if not self.pages:
            raise damaged("its pages cannot be found")
        if len(self.pages) > MAX_PDF_PAGES:
            raise over_limit(MAX_PDF_PAGES, "pages")
        self.lacks_page_list = "Pages" not in self._document.catalog
        """True of a truncated download. `pages` then holds those that playa could recover."""
        self._seconds = (
            _BASE_SECONDS
            + _SECONDS_PER_PAGE * len(self.pages)
            + _SECONDS_PER_MEGABYTE * len(data) / MEGABYTE
        )
        self._deadline = started + self._seconds
        self._checked_fonts: set[int] = set()

    def content(self, page: playa.Page) -> Iterator[ContentObject]:
        """The page's text and pictures. A damaged page can raise any exception."""
        if "Contents" in page.attrs:
            contents = resolve1(page.attrs["Contents"])
            for stream in contents if isinstance(contents, list) else [contents]:
                _check_stream(stream_value(stream))
        elif "Parent" not in page.attrs:
            raise ValueError("the page is missing, and playa substituted an empty one")
        self._check_fonts(page.resources)
        return self._flattened(page.interp(_WANTED, TEXT_OPERATORS), ())

    def _flattened(
        self, objects: Iterable[ContentObject], forms: tuple[int | None, ...]
    ) -> Iterator[ContentObject]:
        self._check_time()
        for count, one in enumerate(objects, 1):
            if not count % 256:
                self._check_time()
            if not isinstance(one, XObjectObject):
                yield one
            elif one.stream.objid not in forms:
                _check_stream(one.stream)
                self._check_fonts(one.resources or {})
                inner = one.interp(_WANTED, TEXT_OPERATORS)
                yield from self._flattened(inner, (*forms, one.stream.objid))

    def _check_time(self) -> None:
        if time.thread_time() > self._deadline:
            raise damaged(f"reading it was given up after {self._seconds:.0f} seconds")

    def _check_fonts(self, resources: dict[str, Any]) -> None:
        for reference in _dictionary(resources.get("Font")).values():
            if (font := _dictionary(reference)) and id(font) not in self._checked_fonts:
                _check_font(font)
                self._checked_fonts.add(id(font))


def damaged(cause: str) -> InputError:
    return InputError(f"the PDF is damaged ({cause}): download or save it again", code="damaged")


def over_limit(limit: int, unit: str) -> InputError:
    message = f"the PDF is over the limit of {limit:,} {unit}"
    return InputError(message, code="too_large", limit=limit, unit=unit)


def _dictionary(value: Any) -> dict[str, Any]:
    value = resolve1(value)
    return value if isinstance(value, dict) else {}


def _check_stream(stream: ContentStream) -> None:
    """playa decompresses a stream of any size, and silently skips a corrupt one."""
    data = stream.rawdata
    if stream.decipher:
        data = stream.decipher(stream.objid or 0, stream.genno or 0, data, stream.attrs)
    for name, _ in stream.get_filters():
        if name not in LITERALS_FLATE_DECODE or not data.strip():
            return
        data = (unpacker := zlib.decompressobj()).decompress(data, MAX_PDF_STREAM_BYTES + 1)
        if len(data) > MAX_PDF_STREAM_BYTES:
            raise too_large("a page of the PDF, unpacked,", MAX_PDF_STREAM_BYTES)
        # Some producers leave the checksum out of a complete stream.
        if not unpacker.eof and not _LAST_OPERATOR.search(data[-32:]):
            raise ValueError("a stream is cut short")


def _check_font(font: dict[str, Any]) -> None:
    """playa lists every code of a range, so a range with a wrong end could fill the memory."""
    if isinstance(table := resolve1(font.get("ToUnicode")), ContentStream):
        _check_stream(table)
        for ranges in _RANGES.findall(table.buffer):
            for first, last in _WIDE_RANGE.findall(ranges):
                if int(last, 16) - int(first, 16) > _LARGEST_CODE and len(first) == len(last):
                    raise ValueError("a font's character map has too many codes")
    descendants: Any = resolve1(font.get("DescendantFonts")) or []
    for descendant in descendants:
        widths: Any = resolve1(_dictionary(descendant).get("W")) or []
        if any(isinstance(code, int | float) and code > _LARGEST_CODE for code in widths):
            raise ValueError("a font has widths for too many codes")
