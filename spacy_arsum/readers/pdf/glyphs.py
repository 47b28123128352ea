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
from spacy_arsum.readers.pdf.letters import (
    FILLER,
    HYPHEN,
    RTL,
    SOFT_HYPHEN,
    SPACE,
    kind,
    normalized,
)

# Each rotates text that runs right, down, left or up so that it runs right.
_ROTATIONS: tuple[Matrix, ...] = (
    (1, 0, 0, 1, 0, 0),
    (0, -1, 1, 0, 0, 0),
    (-1, 0, 0, -1, 0, 0),
    (0, 1, -1, 0, 0, 0),
)
_WATERMARK_SLOPE = 0.2
"""The slope past which text is taken for a watermark."""
_STROKED = 2
"""The rendering mode with which producers make a bold font out of a regular one."""


class Layer(NamedTuple):
    """The glyphs of one rotation, in drawing order, and the page's box, both rotated upright."""

    glyphs: list[Glyph]
    box: Rect


class PageGlyphs(NamedTuple):
    layers: list[Layer]
    """The one with the most glyphs comes first."""
    picture_share: float


class GlyphReader:
    """Reads the pages of one file, which share fonts."""

    def __init__(self) -> None:
        self._fonts: dict[int, Font] = {}

    def __call__(self, page: playa.Page, objects: Iterable[ContentObject]) -> PageGlyphs:
        box = transform_bbox(page.ctm, page.cropbox)
        by_rotation: dict[int, list[Glyph]] = defaultdict(list)
        spans: dict[int, tuple[MarkedContent, Glyph]] = {}
        picture_share = 0.0
        for order, one in enumerate(objects):
            if not isinstance(one, TextObject):
                picture_share += _area(one.bbox or (0, 0, 0, 0))
                continue
            if any(map(_is_running_head, one.mcstack)):
                continue
            span = next((marked for marked in one.mcstack if "ActualText" in marked.props), None)
            rotation, glyphs = self._glyphs(one, order)
            if span is None or not glyphs:
                by_rotation[rotation] += glyphs
                continue
            if id(span) not in spans:
                # The span is kept so that no later one gets its id.
                spans[id(span)] = span, (whole := _actual_text_glyph(span, glyphs[0]))
                by_rotation[rotation].append(whole)
            _, whole = spans[id(span)]
            _extend(whole, glyphs)
        layers = [
            Layer(glyphs, transform_bbox(_ROTATIONS[rotation], box))
            for rotation, glyphs in by_rotation.items()
        ]
        layers.sort(key=lambda layer: -len(layer.glyphs))
        return PageGlyphs(layers or [Layer([], box)], picture_share / (_area(box) or 1))

    def _glyphs(self, text: TextObject, order: int) -> tuple[int, list[Glyph]]:
        """By section 9.4.4 of the PDF standard. playa's own glyph objects take twice as long."""
        state, matrix = text.gstate, text.matrix
        if state.font is None or not state.fontsize:
            return 0, []
        rotation = 0
        if not abs(matrix[1]) < matrix[0]:
            a, b, _, d, _, _ = matrix
            # Mirrored text counts as upright: it is how some producers draw a mirrored bracket.
            rotation = (1 if b > 0 else 3) if abs(b) > abs(a) else 2 if d > 0 else 0
            matrix = mult_matrix(matrix, _ROTATIONS[rotation])
        scale, rise, _, height, x, y = matrix
        if abs(rise) > _WATERMARK_SLOPE * abs(scale) or not scale or not height:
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
                letters, glyph_kind, width = font[key]
                end = x + scale * width
                glyphs.append(Glyph(letters, glyph_kind, x, end, y, size, number, bold, order))
                x = end + letter_space + (word_space if key[0] == 32 else 0)
        if scale < 0:
            for glyph in glyphs:
                glyph.left, glyph.right = glyph.right, glyph.left
        return rotation, glyphs


def _area(box: Rect) -> float:
    return abs((box[2] - box[0]) * (box[3] - box[1]))


def _is_running_head(marked: MarkedContent) -> bool:
    is_artifact = marked.tag == "Artifact"
    return is_artifact and getattr(marked.props.get("Type"), "name", None) == "Pagination"


def _actual_text_glyph(span: MarkedContent, first: Glyph) -> Glyph:
    """All the glyphs under one ActualText stand for that text, which is in logical order."""
    actual: Any = playa.resolve(span.props["ActualText"])
    text = normalized(decode_text(actual))
    if first.kind == RTL and len(text) == 1 and first.text[1:] == text:
        text = first.text  # InDesign's ActualText omits the lam of a lam-alef after a tatweel.
    elif first.kind == HYPHEN and not text:
        text = SOFT_HYPHEN
    return replace(first, text=text, kind=kind(text), right=first.left, font=-1)


def _extend(whole: Glyph, parts: list[Glyph]) -> None:
    """Widens a glyph to cover its parts. Diacritics and dots have no width, and are ignored."""
    for part in parts:
        # Chromium draws a direction mark as a space glyph that does not advance.
        if part.right == part.left or (part.kind == SPACE and whole.kind == FILLER):
            continue
        if whole.right == whole.left:
            whole.left, whole.right, whole.y = part.left, part.right, part.y
        elif abs(part.y - whole.y) < whole.size:
            whole.left, whole.right = min(whole.left, part.left), max(whole.right, part.right)
