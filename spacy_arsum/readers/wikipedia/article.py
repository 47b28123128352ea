"""What wikitext and Wikipedia's HTML share: sections to leave out, and links as concepts."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files

from spacy_arsum.documents import Document
from spacy_arsum.errors import InputError, Notice
from spacy_arsum.readers.blocks import Block, assemble, tidy

# Noncharacters, which no text holds, mark each link until the text is final.
LINK_START, LINK_END = "\ufdd0", "\ufdd1"
HOLE = "\ufdd4"
"""Marks a template or formula that we cannot render. A sentence that has one is left out."""
PLAIN_FORMULA = re.compile(r"[^\\{}_\n]*")
"""TeX that reads as it is written."""
_BRACKETS = re.compile(r" ?\([^()]*\)")
# A stop after a single letter ends an initial or an era mark.
_SENTENCE_GAP = re.compile(r"(?<=[.!?\N{ARABIC QUESTION MARK}])(?<!\b[^\W\d]\.)\s+")
_UNMARK = str.maketrans("", "", LINK_START + LINK_END)
_LETTER = r"[\w\N{ARABIC FATHATAN}-\N{ARABIC SUKUN}]"
# A clitic or a suffix is often typed outside the link, but is part of the written word.
_LINK = re.compile(
    rf"(?<!{_LETTER}){_LETTER}*+{LINK_START}[^{LINK_START}{LINK_END}\n]*+{LINK_END}{_LETTER}*"
)
_EMPTIED_BRACKETS = re.compile(r" ?\([\s,;:\N{ARABIC COMMA}\N{ARABIC SEMICOLON}]*\)")
_LOOSE_MARK = re.compile(r" (?=[.,\N{ARABIC COMMA}](?:\s|$))")


@cache
def names(kind: str) -> dict[str, str]:
    """A list of `names.toml`, with what each name shows where the list says so."""
    found = tomllib.loads(files(__package__).joinpath("names.toml").read_text("utf-8"))[kind]
    return found if isinstance(found, dict) else dict.fromkeys(found, "")


def article_document(blocks: Iterable[Block], title: str | None) -> Document:
    """The document of blocks whose links and holes are marked."""
    links: list[str] = []
    shown, left_out = [], 0
    for block in _sections_with_prose(blocks):
        sentences = [tidy(block.text)]
        if HOLE in block.text:
            text = _BRACKETS.sub(lambda aside: "" if HOLE in aside[0] else aside[0], sentences[0])
            sentences = [text.replace(HOLE, "")] if block.level else _SENTENCE_GAP.split(text)
        whole = [sentence for sentence in sentences if HOLE not in sentence]
        left_out += sum(HOLE in one and any(map(str.isalpha, one)) for one in sentences)
        text = _LOOSE_MARK.sub("", _EMPTIED_BRACKETS.sub("", " ".join(whole)))
        links += (link.translate(_UNMARK).strip() for link in _LINK.findall(text))
        shown.append(Block(text.translate(_UNMARK), block.level))
    concepts = dict.fromkeys(link for link in links if any(map(str.isalpha, link)))
    warning = Notice(
        f"left out: sentences that need a template or formula ({left_out})",
        code="sentences_left_out",
    )
    document = assemble(_sections_with_prose(shown), title and title.translate(_UNMARK))
    if left_out and not document.text:
        raise InputError("every sentence needs a template or formula that only the wiki can show")
    return replace(document, concepts=tuple(concepts), warning=warning if left_out else None)


def _sections_with_prose(blocks: Iterable[Block]) -> Iterator[Block]:
    waiting: list[Block] = []
    skipped_level = 0
    for block in blocks:
        if block.level and not 0 < skipped_level < block.level:
            is_back_matter = block.text.strip().lower() in names("back_matter")
            skipped_level = block.level if is_back_matter else 0
            waiting = [heading for heading in waiting if heading.level < block.level] + [block]
        elif not skipped_level and any(map(str.isalpha, block.text)):
            yield from waiting
            yield block
            waiting = []
