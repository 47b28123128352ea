"""Turns what a page draws into glyphs with their text and position."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import playa
from playa.content import ContentObject, MarkedContent, TextObject
from playa.pdftypes import Matrix, Rect
from playa.utils import decode_text, mult_matrix, transform_bbox

from spacy_arsum.readers.pdf.fonts import Font
from spacy_arsum.readers.pdf.layout import Glyph
from spacy_arsum.readers.pdf.letters import FILLER, HYPHEN, RTL, SOFT_HYPHEN, SPACE, kind, ordinary

# Each turns text that runs right, down, left or up so that it runs right.
_TURNS: tuple[Matrix, ...] = (
    (1, 0, 0, 1, 0, 0),
    (0, -1, 1, 0, 0, 0),
    (-1, 0, 0, -1, 0, 0),
    (0, 1, -1, 0, 0, 0),
)
_STEEPEST = 0.2
"""The slope past which text is taken for a watermark."""
_STROKED = 2
"""The rendering mode with which producers make a bold font out of a regular one."""


class Layer(NamedTuple):
    """The glyphs that run one way, in the order of drawing, on a page turned to read them."""

    glyphs: list[Glyph]
    box: Rect


class Drawing(NamedTuple):
    layers: list[Layer]
    """The fullest first."""
    pictured: float


class GlyphReader:
    """Reads the pages of one file, which share fonts."""

    def __init__(self) -> None:
        self._fonts: dict[int, Font] = {}

    def __call__(self, page: playa.Page, objects: Iterable[ContentObject]) -> Drawing:
        box = transform_bbox(page.ctm, page.cropbox)
        turned: dict[int, list[Glyph]] = defaultdict(list)
        spans: dict[int, tuple[MarkedContent, Glyph]] = {}
        pictured = 0.0
        for order, one in enumerate(objects):
            if not isinstance(one, TextObject):
                pictured += _area(one.bbox or (0, 0, 0, 0))
                continue
            span = None
            for marked in one.mcstack:
                if marked.tag == "Artifact" and _is_running_head(marked.props):
                    break
                if span is None and "ActualText" in marked.props:
                    span = marked
            else:
                turn, glyphs = self._glyphs(one, order)
                if span and glyphs:
                    _, whole = spans.get(id(span), (span, None))
                    if whole is None:
                        whole = _spelled_out(span, glyphs[0])
                        spans[id(span)] = span, whole
                        turned[turn].append(whole)
                    _extend(whole, glyphs)
                else:
                    turned[turn] += glyphs
        layers = [
            Layer(glyphs, transform_bbox(_TURNS[turn], box)) for turn, glyphs in turned.items()
        ]
        layers.sort(key=lambda layer: -len(layer.glyphs))
        return Drawing(layers or [Layer([], box)], pictured / (_area(box) or 1))

    def _glyphs(self, text: TextObject, order: int) -> tuple[int, list[Glyph]]:
        """By section 9.4.4 of the PDF standard. playa's own glyph objects take twice as long."""
        state, matrix = text.gstate, text.matrix
        if state.font is None or not state.fontsize:
            return 0, []
        turn = 0
        if not abs(matrix[1]) < matrix[0]:
            a, b, _, d, _, _ = matrix
            # Mirrored text counts as upright: it is how some producers draw a mirrored bracket.
            turn = (1 if b > 0 else 3) if abs(b) > abs(a) else 2 if d > 0 else 0
            matrix = mult_matrix(matrix, _TURNS[turn])
        scale, rise, _, height, x, y = matrix
        if abs(rise) > _STEEPEST * abs(scale) or not scale or not height:
            return 0, []
        if (font := self._fonts.get(id(state.font))) is None:
            font = self._fonts[id(state.font)] = Font(state.font, len(self._fonts) + 1)
        size, number = abs(height) * font.scale, font.number
        bold = font.bold or state.render_mode == _STROKED
        letter_space = scale * state.charspace / state.fontsize
        word_space = 0 if state.font.multibyte else scale * state.wordspace / state.fontsize
        glyphs = []
        for shown in text.args:
            if not isinstance(shown, bytes):
                x -= scale * shown / 1000
                continue
            for key in state.font.decode(shown):
                letters, sort, width = font[key]
                end = x + scale * width
                glyphs.append(Glyph(letters, sort, x, end, y, size, number, bold, order))
                x = end + letter_space + (word_space if key[0] == 32 else 0)
        if scale < 0:
            for glyph in glyphs:
                glyph.left, glyph.right = glyph.right, glyph.left
        return turn, glyphs


def _area(box: Rect) -> float:
    return abs((box[2] - box[0]) * (box[3] - box[1]))


def _is_running_head(properties: dict[str, Any]) -> bool:
    return getattr(properties.get("Type"), "name", None) == "Pagination"


def _spelled_out(span: MarkedContent, first: Glyph) -> Glyph:
    """All the glyphs under one ActualText stand for that text, which is in logical order."""
    spelled: Any = playa.resolve(span.props["ActualText"])
    text = ordinary(decode_text(spelled))
    if first.kind == RTL and len(text) == 1 and first.text[1:] == text:
        text = first.text  # InDesign spells out only the alef of a lam-alef that follows a tatweel.
    elif first.kind == HYPHEN and not text:
        text = SOFT_HYPHEN
    return replace(first, text=text, kind=kind(text), right=first.left, font=-1)


def _extend(whole: Glyph, parts: list[Glyph]) -> None:
    """Marks and dots, which have no width, do not say where a letter stands."""
    for part in parts:
        # Chromium draws a direction mark as a space glyph that does not advance.
        if part.right == part.left or (part.kind == SPACE and whole.kind == FILLER):
            continue
        if whole.right == whole.left:
            whole.left, whole.right, whole.y = part.left, part.right, part.y
        elif abs(part.y - whole.y) < whole.size:
            whole.left, whole.right = min(whole.left, part.left), max(whole.right, part.right)
