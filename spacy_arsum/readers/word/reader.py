"""Reads a Word file: its body, and the files that were inserted into it whole."""

from collections import Counter
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

from spacy_arsum.documents import Document, ReadOptions
from spacy_arsum.errors import InputError
from spacy_arsum.readers.base import FileReader, parsing
from spacy_arsum.readers.blocks import Block, assemble
from spacy_arsum.readers.decoding import decode
from spacy_arsum.readers.html_blocks import fragment_blocks
from spacy_arsum.readers.limits import (
    MAX_FILE_BYTES,
    MAX_UNPACKED_BYTES,
    MAX_WORD_XML_BYTES,
    check_unpacked,
    empty_file,
    too_large,
)
from spacy_arsum.readers.pages.reader import page_source
from spacy_arsum.readers.word.body import Body, Paragraph
from spacy_arsum.readers.word.outline import blocks_and_title
from spacy_arsum.readers.word.package import Package, child

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_RTF_BYTES_PER_CHARACTER = 10
_SAVE_AGAIN = "open the file in Word and save it again"


class WordReader(FileReader):
    """Reads the body with tracked changes accepted, tables and text boxes included."""

    suffixes = (".docx",)
    max_bytes = MAX_FILE_BYTES

    def parse(self, data: bytes, options: ReadOptions) -> Document:
        if not data:
            raise empty_file()
        if data.startswith(_COMPOUND_FILE):
            raise InputError(
                "this Word file has a password, or is in the old .doc format", code="old_format"
            )
        with parsing("Word"):
            return _WordParser().document(data)


class _WordParser:
    """Parses one file and the files inserted in it, under one size limit and one warning."""

    def __init__(self) -> None:
        self._unpacked_bytes = 0
        self._unread_bytes = 0
        self._unread: Counter[str] = Counter()

    def document(self, data: bytes) -> Document:
        package, body = self._open(data)
        # The title among the file's properties is too often that of a template.
        document = assemble(*blocks_and_title(body))
        if self._unread_bytes > _RTF_BYTES_PER_CHARACTER * len(document.text):
            raise InputError(f"most of the text is in an inserted RTF or other file: {_SAVE_AGAIN}")
        if not document.text and package.document.find(".//{*}blip") is not None:
            raise InputError(
                "the Word file holds only pictures, as with a scan: run OCR on them", code="scan"
            )
        unread = "; ".join(f"{kind} ({count})" for kind, count in self._unread.items() if count)
        return replace(
            document,
            pages=_verified_pages(document, package),
            warning=f"not read: {unread}" if unread else None,
        )

    def _open(self, data: bytes) -> tuple[Package, list[Paragraph]]:
        archive = ZipFile(BytesIO(data))
        check_unpacked(archive, MAX_UNPACKED_BYTES)
        self._add_unpacked(
            sum(i.file_size for i in archive.infolist() if i.filename.endswith(".xml"))
        )
        package = Package(archive)
        body = Body(package, lambda relation: self._inserted(*package.attachment(relation)))
        self._unread += body.unread
        return package, body.paragraphs

    def _inserted(self, suffix: str, data: bytes) -> list[Block]:
        """Report generators attach HTML or another document, which Word merges on opening."""
        self._add_unpacked(len(data))
        if data.startswith(b"PK"):
            return [Block(one.text, one.level) for one in self._open(data)[1]]
        if not data or data.startswith((b"{\\rtf", _COMPOUND_FILE)) or suffix == ".xml":
            self._unread["inserted files that are not HTML, text or .docx"] += 1
            self._unread_bytes += len(data)
            return []
        if suffix == ".txt":
            return [Block(line) for line in decode(data).splitlines()]
        return list(fragment_blocks(page_source(data, ReadOptions())))

    def _add_unpacked(self, size: int) -> None:
        self._unpacked_bytes += size
        if self._unpacked_bytes > MAX_WORD_XML_BYTES:
            raise too_large("the unpacked size", MAX_WORD_XML_BYTES)


def _verified_pages(document: Document, package: Package) -> tuple[int, ...]:
    """The page offsets, if their number matches the page count that Word saved."""
    properties = package.part("extended-properties", "extendedProperties")
    declared = child(properties, "Pages")
    return (
        document.pages if declared is not None and declared.text == str(len(document.pages)) else ()
    )
