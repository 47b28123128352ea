"""Walks a Word document's body, with tracked changes accepted and hidden text left out."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

from spacy_arsum.readers.blocks import PAGE_BREAK, Block
from spacy_arsum.readers.superscripts import subscript, superscript
from spacy_arsum.readers.word.equations import equation_text
from spacy_arsum.readers.word.numbering import Numbering
from spacy_arsum.readers.word.package import Package, attribute, child, name_of
from spacy_arsum.readers.word.styles import Formatting, Styles, font_size, heading_level, is_on
from spacy_arsum.readers.word.symbols import is_symbol_font, symbol

_REMOVED = ("del", "moveFrom")
_CHARACTERS = {"tab": " ", "ptab": " ", "cr": "\n", "br": "\n", "noBreakHyphen": "-"}
_CONVERTERS = {"superscript": superscript, "subscript": subscript}


@dataclass
class Paragraph:
    runs: list[tuple[str, Formatting]] = field(default_factory=list)
    label: str = ""
    level: int = 0
    role: str | None = None
    in_table: bool = False

    @cached_property
    def text(self) -> str:
        is_shifted = any("position" in formatting for _, formatting in self.runs)
        largest = max(font_size(formatting) for _, formatting in self.runs) if is_shifted else 0
        groups = groupby(self.runs, key=lambda run: _vertical_alignment(run[1], largest))
        parts = (
            _CONVERTERS.get(alignment, str)("".join(t for t, _ in runs))
            for alignment, runs in groups
        )
        text = "".join(parts)
        return self.label + text if text.strip(f" {PAGE_BREAK}") else text


class Body:
    """`paragraphs` in reading order; `unread` counts what could not be read, by kind."""

    def __init__(self, package: Package, inserted: Callable[[str], list[Block]]) -> None:
        self.unread: Counter[str] = Counter()
        self._inserted = inserted
        self._styles = Styles(package.part("styles"))
        self._numbering = Numbering(package.part("numbering"))
        self._in_field_code: list[bool] = []
        self._page_is_new = False
        self.paragraphs = list(self._blocks(child(package.document, "body"), in_table=False))

    def _blocks(self, container: Any, in_table: bool) -> Iterator[Paragraph]:
        carried: list[tuple[str, Formatting]] = []
        for element in _visible_children(container):
            name = name_of(element)
            if name == "p":
                formatting = self._styles.of_paragraph(element)
                boxes: list[Any] = []
                carried += self._runs(element, formatting, boxes)
                if not _joins_next(element):
                    label, role = self._numbering.label(formatting), formatting.get("role")
                    if role == "contents":  # Of a table of contents, only the pages count.
                        carried = [(PAGE_BREAK * text.count(PAGE_BREAK), {}) for text, _ in carried]
                    yield Paragraph(carried, label, heading_level(formatting), role, in_table)
                    carried = []
                for box in boxes:
                    yield from self._blocks(box, in_table)
                continue
            if carried and name in ("tbl", "sdt", "altChunk"):
                yield Paragraph(carried, in_table=in_table)
                carried = []
            if name == "altChunk":
                for block in self._inserted(attribute(element, "id") or ""):
                    yield Paragraph([(block.text, {})], level=block.level)
            elif child(element, "trPr", "del") is None:
                yield from self._blocks(element, in_table or name == "tbl")
        if carried:
            yield Paragraph(carried, in_table=in_table)

    def _runs(
        self, parent: Any, formatting: Formatting, boxes: list[Any]
    ) -> Iterator[tuple[str, Formatting]]:
        """Runs also sit inside links, fields and insertions. Text boxes are added to `boxes`."""
        for element in _visible_children(parent):
            name = name_of(element)
            if name == "r":
                own = self._styles.of_run(element, formatting)
                if not is_on(own.get("vanish")):
                    yield from self._runs(element, own, boxes)
            elif name == "fldChar":
                self._follow_field(attribute(element, "fldCharType"))
            elif name == "txbxContent":
                boxes.append(element)
            elif any(self._in_field_code) or name in ("pPr", "rPr", "rt"):
                continue
            elif len(element) and name != "oMath":
                self.unread["embedded objects, such as old equations"] += name == "object"
                yield from self._runs(element, formatting, boxes)
            elif text := self._text(element, name, formatting):
                yield text, formatting

    def _text(self, element: Any, name: str, formatting: Formatting) -> str:
        if name == "lastRenderedPageBreak" or attribute(element, "type") == "page":
            # Word follows a manual page break with a lastRenderedPageBreak for the same page.
            is_repeat = name != "br" and self._page_is_new
            self._page_is_new = name == "br"
            return "" if is_repeat else "\n" * (name == "br") + PAGE_BREAK
        if name == "sym":
            return self._symbol(
                attribute(element, "font"), int(attribute(element, "char") or "", 16)
            )
        if name == "oMath":
            return equation_text(element)
        if name != "t":
            return _CHARACTERS.get(name, "")
        self._page_is_new = False
        text, font = element.text or "", formatting.get("font", "")
        if is_symbol_font(font) and not is_on(formatting.get("rtl")):
            return "".join(self._symbol(font, ord(letter)) for letter in text)
        return str(text)

    def _symbol(self, font: str | None, code: int) -> str:
        sign = symbol(font or "", code)
        self.unread[f"symbols of the font {font}"] += sign is None
        return sign or "\N{REPLACEMENT CHARACTER}"

    def _follow_field(self, mark: str | None) -> None:
        """A field is its code and then its result. Only the result is shown."""
        if mark == "begin":
            self._in_field_code.append(True)
        elif self._in_field_code:
            self._in_field_code[-1:] = [False] if mark == "separate" else []


def _vertical_alignment(formatting: Formatting, largest: int) -> str:
    """LibreOffice writes a superscript or subscript as small type off the baseline."""
    position = formatting.get("position", "0")
    if position != "0" and font_size(formatting) < largest:
        return "subscript" if position.startswith("-") else "superscript"
    return formatting.get("vertAlign", "")


def _visible_children(parent: Any) -> Iterator[Any]:
    for element in () if parent is None else parent:
        name = name_of(element)
        if name == "AlternateContent":
            # Word stores a text box or an emoji twice, the second time for older versions.
            fallback = child(element, "Fallback")
            has_text = fallback is not None and fallback.find(".//{*}t") is not None
            yield from _visible_children(fallback if has_text else child(element, "Choice"))
        elif name not in _REMOVED:
            yield element


def _joins_next(paragraph: Any) -> bool:
    """Whether the paragraph's own mark is deleted or hidden, which joins it to the next."""
    mark = child(paragraph, "pPr", "rPr")
    hidden = child(mark, "vanish")
    is_hidden = hidden is not None and is_on(attribute(hidden) or "1")
    return is_hidden or any(child(mark, name) is not None for name in _REMOVED)
