"""Writes to the terminal."""

import json
import re
import sys
from typing import Any

from spacy_arsum.documents import Failure

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")


def printable(text: str) -> str:
    """Escape sequences in a document must not reach a terminal as commands."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


def say(text: str) -> None:
    print(printable(text) if sys.stdout.isatty() else text)


def say_json(record: dict[str, Any]) -> None:
    say(json.dumps(record, ensure_ascii=False))


def complain(message: str) -> None:
    print(f"arsum: {printable(message)}", file=sys.stderr)


def complain_of(failure: Failure) -> None:
    """A reader's error may name the document already."""
    is_named = failure.error.startswith(f"{failure.id}:")
    complain(failure.error if is_named else f"{failure.id}: {failure.error}")
