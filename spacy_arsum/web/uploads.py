"""Reads an uploaded file, in a worker process."""

import mimetypes
from itertools import islice
from pathlib import Path

from spacy_arsum.batch.formats import json_bytes
from spacy_arsum.documents import Document, Failure, check_length
from spacy_arsum.errors import InputError
from spacy_arsum.web.schema import document_body

_SPREADSHEETS = {".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".numbers", ".parquet"}
_NEWER_PICTURES = {".heic", ".heif", ".webp", ".avif"}
"""Some systems know no media type for these."""


def read_upload(path: Path) -> bytes:
    """The one document of a file. Errors do not tell where the service keeps it."""
    try:
        document = _only_document(path)
    except InputError as error:
        refusal = InputError.reworded(str(error).replace(f"{path}: ", ""), error)
        # The file's type is a more useful cause than the reader's error.
        suffix, media_type = path.suffix.lower(), mimetypes.guess_type(path)[0] or ""
        if suffix in _SPREADSHEETS:
            refusal.code = "spreadsheet"
        elif suffix in _NEWER_PICTURES or media_type.startswith("image/"):
            refusal.code = "picture"
        raise refusal from None
    check_length(document.text)
    return json_bytes(document_body(document))


def _only_document(path: Path) -> Document:
    from spacy_arsum.readers import read

    documents = list(islice(read(path), 2))
    if not documents:
        raise InputError("the file holds no document", code="empty")
    if len(documents) > 1:
        message = "the file holds several documents; `arsum batch` takes such files"
        raise InputError(message, code="several_documents")
    if isinstance(document := documents[0], Failure):
        raise InputError(document.error)
    return document
