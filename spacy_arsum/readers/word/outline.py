"""The title and headings of a Word document, whether styles mark them or only bold, large type."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from spacy_arsum.readers.blocks import OPENING_BLOCKS, Block, tidy
from spacy_arsum.readers.divisions import is_division_heading
from spacy_arsum.readers.titles import is_headline, is_preamble, opening_headline
from spacy_arsum.readers.word.body import Paragraph
from spacy_arsum.readers.word.styles import Formatting, font_size, is_on


class _Font(NamedTuple):
    """The size and weight of letters. The more prominent sorts later."""

    size: int
    is_bold: bool


def blocks_and_title(paragraphs: Sequence[Paragraph]) -> tuple[list[Block], str | None]:
    """The blocks, and the title unless it is simply an opening first-level heading."""
    texts = [tidy(paragraph.text) for paragraph in paragraphs]
    prominent = _prominent(paragraphs, texts)
    title = _title(paragraphs, texts, prominent)
    prominent = {i: font for i, font in prominent.items() if texts[i] != title}
    deepest = max((paragraph.level for paragraph in paragraphs), default=0)
    ranked = sorted(set(prominent.values()), reverse=True)
    levels = {i: deepest + 1 + ranked.index(font) for i, font in prominent.items()}
    return [Block(one.text, levels.get(i, one.level)) for i, one in enumerate(paragraphs)], title


def _title(
    paragraphs: Sequence[Paragraph], texts: Sequence[str], prominent: dict[int, _Font]
) -> str | None:
    filled = [i for i, text in enumerate(texts) if text][:OPENING_BLOCKS]
    if styled := [i for i in filled if paragraphs[i].role == "title"]:
        return texts[styled[0]]
    opening = list(takewhile(lambda i: is_headline(texts[i]) or is_preamble(texts[i]), filled))
    opening = list(takewhile(lambda i: not is_division_heading(texts[i]), opening))
    opening = [i for i in opening if not is_preamble(texts[i])]
    if not opening or (opening[0] == filled[0] and paragraphs[filled[0]].level):
        return None
    if marked := [i for i in opening if i in prominent]:
        return texts[max(marked, key=prominent.__getitem__)]
    first = paragraphs[opening[0]]
    return None if first.in_table or first.level > 1 else opening_headline(texts[i] for i in filled)


def _prominent(paragraphs: Sequence[Paragraph], texts: Sequence[str]) -> dict[int, _Font]:
    """By index, the short lines with no heading style whose font stands out from the body's."""
    letters: Counter[_Font] = Counter()
    for paragraph in paragraphs:
        for text, formatting in paragraph.runs:
            letters[_font(formatting)] += len(text)
    body = max(letters, key=letters.__getitem__, default=_Font(0, False))
    found = {}
    for index, (paragraph, text) in enumerate(zip(paragraphs, texts, strict=True)):
        is_plain = not (paragraph.level or paragraph.in_table)
        if is_plain and is_headline(text.removesuffix(":")) and not is_preamble(text):
            least = min((_font(f) for run, f in paragraph.runs if tidy(run)), default=body)
            if least > body:
                found[index] = least
    return found


def _font(formatting: Formatting) -> _Font:
    return _Font(font_size(formatting), is_on(formatting.get("b")) or is_on(formatting.get("bCs")))
