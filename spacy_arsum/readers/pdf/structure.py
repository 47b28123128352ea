"""Puts paragraphs together as a document, with its title, headings and page offsets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from spacy_arsum.documents import Document
from spacy_arsum.readers.blocks import PAGE_BREAK, Block, assemble
from spacy_arsum.readers.divisions import is_division_heading
from spacy_arsum.readers.pdf.hyphens import Hyphens
from spacy_arsum.readers.pdf.layout import Page, body_size, has_stop
from spacy_arsum.readers.pdf.paragraphs import LARGER, Paragraph, paragraphs

_LONGEST_HEADING, _LONGEST_PLAIN_HEADING = 30, 14
"""In words."""
_MOST_WORDS_OVER_TITLE = 40
_DEEPEST_LEVEL = 6


class _Style(NamedTuple):
    """A heading's font. The more prominent sorts later."""

    half_points: int
    is_bold: bool


def document(pages: Sequence[Page]) -> Document:
    lines = [line for page in pages for line in page.lines]
    body = body_size(lines)
    is_body_bold = 2 * sum(line.bold for line in lines if line.size == body) > len(lines)
    found = paragraphs(pages, body)
    hyphens = Hyphens([line.text for line in lines])
    marked = list(_with_page_breaks(found, hyphens))
    texts = [text.replace(PAGE_BREAK, "") for text in marked]
    styles = [_heading_style(*pair, body, is_body_bold) for pair in zip(found, texts, strict=True)]
    title = None
    index = _title(found, texts, styles, body)
    if index is not None and not is_division_heading(texts[index]):
        title, styles[index] = texts[index], None
        marked[index] = PAGE_BREAK * marked[index].count(PAGE_BREAK)
    ranked = sorted(set(filter(None, styles)), reverse=True)
    levels = [min(ranked.index(style) + 1, _DEEPEST_LEVEL) if style else 0 for style in styles]
    last = Block(PAGE_BREAK * (len(pages) - 1 - "".join(marked).count(PAGE_BREAK)))
    whole = assemble([*map(Block, marked, levels), last], title)
    return replace(whole, pages=whole.pages or (0,))


def _with_page_breaks(found: list[Paragraph], hyphens: Hyphens) -> Iterator[str]:
    """Each paragraph's text, with a mark where a page starts."""
    page = 0
    for paragraph in found:
        pieces = hyphens.pieces([placed.line.text for placed in paragraph])
        for index, placed in enumerate(paragraph):
            pieces[index] = PAGE_BREAK * (placed.page - page) + pieces[index]
            page = max(page, placed.page)
        yield "".join(pieces)


def _heading_style(
    paragraph: Paragraph, text: str, body: float, is_body_bold: bool
) -> _Style | None:
    """None unless the paragraph is a heading."""
    lines = [placed.line for placed in paragraph]
    size, bold = lines[0].size, all(line.bold for line in lines)
    if text.endswith(".") or sum(map(str.isalpha, text[:200])) < 2:
        return None
    if size > LARGER * body:
        return _Style(round(2 * size), bold) if _words(text) <= _LONGEST_HEADING else None
    is_bold = bold and not is_body_bold and size >= body and not lines[0].tabular
    is_short = _words(text) <= _LONGEST_PLAIN_HEADING
    return _Style(round(2 * body), True) if is_bold and is_short else None


def _title(
    found: list[Paragraph], texts: list[str], styles: list[_Style | None], body: float
) -> int | None:
    """The largest heading near the start, or else a short first line with no stop."""
    if len(found) < 2:
        return None
    before = accumulate(map(_words, texts), initial=0)
    opening = {
        index: style
        for index, (style, words) in enumerate(zip(styles, before, strict=False))
        if style and words <= _MOST_WORDS_OVER_TITLE and found[index][0].page == found[0][0].page
    }
    index = max(opening, key=opening.__getitem__, default=None)
    if index is not None and (style := opening[index]).half_points > round(2 * body):
        # If other headings share its style, it is only the first of them. Copies of it don't count.
        alike = {text for text, other in zip(texts, styles, strict=True) if other == style}
        is_over_heading = styles[index + 1 : index + 2] == [style]
        return index if len(alike) == 1 or is_over_heading or _is_cover(found, index) else None
    is_short = len(found[0]) == 1 and _words(texts[0]) <= _LONGEST_PLAIN_HEADING
    is_plain = found[0][0].line.size >= body and not found[0][0].line.tabular
    if is_short and is_plain and not has_stop(texts[0]) and any(map(str.isalpha, texts[0])):
        return 0
    return index if len(list(filter(None, styles))) == 1 else None


def _is_cover(found: list[Paragraph], index: int) -> bool:
    page = found[index][0].page
    lines = [one.line for paragraph in found for one in paragraph if one.page == page]
    return found[-1][-1].page > page and not any(line.text.endswith(".") for line in lines)


def _words(text: str) -> int:
    return text.count(" ") + 1
