"""The text and width of each code in a font, corrected where producers write them wrong."""

import re
import struct
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from typing import Any, NamedTuple

from fontTools.ttLib import TTFont
from playa import font as playa_font
from playa.encodingdb import cid2unicode_from_encoding
from playa.encodings import SYMBOL_BUILTIN_ENCODING
from playa.pdftypes import ContentStream, resolve1, stream_value

from spacy_arsum.readers.pdf.letters import RTL, SOFT_HYPHEN, TATWEEL, UNMAPPED, kind, normalized

_BOLD = re.compile("bold|black|heavy|demi|cmbx", re.IGNORECASE)
_ARABIC_LETTERS = re.compile(r"[\N{ARABIC LETTER HAMZA}-\N{ARABIC LETTER YEH}]+| ")
# TeX's names for the larger sizes of a sign, such as summationdisplay.
_TEX_SIZE = re.compile("(?<=[a-z]{3})(?:[bB]igg?|display|text)$")
_LAM = "\N{ARABIC LETTER LAM}"
_ALEFS = frozenset("\u0622\u0623\u0625\u0627")
# Office maps the Symbol font to the private use area, at this offset.
_SYMBOLS = {
    0xF000 + code: text for code, text in cid2unicode_from_encoding(SYMBOL_BUILTIN_ENCODING).items()
}


class GlyphInfo(NamedTuple):
    text: str
    kind: str
    width: float
    """As a share of the font size."""


class Font(dict[tuple[int, str], GlyphInfo]):
    """Maps the code and text that playa decodes to a `GlyphInfo`, computed on first use."""

    def __init__(self, source: playa_font.Font, number: int) -> None:
        self.source, self.number = source, number
        self.bold = bool(_BOLD.search(source.basefont + source.fontname))
        self.scale = _scale(source)
        table = getattr(source, "tounicode", None)
        self._to_unicode = (
            {int.from_bytes(k): v for k, v in table.bytes2unicode.items()} if table else {}
        )
        self._is_arabic = any(kind(text) == RTL for text in self._to_unicode.values())

    def __missing__(self, key: tuple[int, str]) -> GlyphInfo:
        code, width = key[0], self.source.hdisp(key[0])
        text = self._mapped_text(*key)
        if self._is_arabic and self._embedded:
            text = self._embedded.corrected(code, text, width)
        if not width and text == UNMAPPED:
            text = ""  # Dots that the font draws apart from their letter.
        elif text == SOFT_HYPHEN and width:
            text = "\N{HYPHEN}"  # Fonts use one glyph for every hyphen, and some map it to this.
        elif text[:1] in _ALEFS and text[1:] == _LAM:
            text = text[::-1]  # Alef never joins the next letter, so this ligature is lam-alef.
        elif text in _ALEFS and width > 0.5 and self._is_lam_alef(text, width):
            text = _LAM + text  # InDesign maps a lam-alef that follows a tatweel to its alef.
        self[key] = info = GlyphInfo(text, kind(text), width)
        return info

    def _mapped_text(self, code: int, text: str) -> str:
        """The text according to the PDF's ToUnicode map or encoding."""
        font = self.source
        if code not in self._to_unicode:
            # playa gives chr(code) for a code that no map has, which would pass for text.
            if isinstance(font, playa_font.SimpleFont):
                name = {code: _TEX_SIZE.sub("", font.encoding.get(code, ""))}
                text = cid2unicode_from_encoding(name).get(code, UNMAPPED) or UNMAPPED
            elif not isinstance(font, playa_font.CIDFont) or (
                text == chr(code) and not _is_keyed_by_unicode(font)
            ):
                text = UNMAPPED
        return normalized(text.translate(_SYMBOLS) if "Symbol" in font.basefont else text)

    def _is_lam_alef(self, alef: str, width: float) -> bool:
        """Whether an alef is as wide as the font's other lam-alef, and unlike its other alef."""
        widths = [
            (normalized(text), self.source.hdisp(code)) for code, text in self._to_unicode.items()
        ]
        return any(
            text == _LAM + alef and abs(other - width) < 0.15 * width for text, other in widths
        ) and any(text in _ALEFS and 0 < other < width / 2 for text, other in widths)

    @cached_property
    def _embedded(self) -> "_TrueTypeFont | None":
        with suppress(Exception):  # The font may not be embedded, and a subset may lack any table.
            return _TrueTypeFont(self.source)
        return None


def _scale(font: playa_font.Font) -> float:
    """The true size for a nominal size of 1. A Type 3 font may draw in units of any length."""
    if not isinstance(font, playa_font.Type3Font):
        return 1
    widths = [font.hdisp(code) for code, width in font.widths.items() if width > 0]
    if not widths or 0.2 < max(widths) < 3:
        return 1
    return abs(2 * sum(widths) / len(widths)) or 1  # A letter is about half an em wide.


def _is_keyed_by_unicode(font: playa_font.CIDFont) -> bool:
    return font.tounicode is None and ("ToUnicode" in font.spec or font.unicode_map is not None)


class _TrueTypeFont:
    """An embedded font, whose own tables are more reliable than Office's ToUnicode map."""

    def __init__(self, font: playa_font.Font) -> None:
        program: Any = TTFont(BytesIO(stream_value(font.descriptor["FontFile2"]).buffer), lazy=True)
        # Use glyph ids as names, since reading the real names is slow.
        program.setGlyphOrder(list(range(program["maxp"].numGlyphs)))
        self._em: int = program["head"].unitsPerEm
        self._offsets, self._outlines = program["loca"], program.getTableData("glyf")
        self._characters: dict[int, int] = {}
        if isinstance(font, playa_font.CIDFont):
            self._glyphs: Mapping[int, int] | Sequence[int] = range(0x10000)
            if isinstance(table := resolve1(font.spec.get("CIDToGIDMap")), ContentStream):
                self._glyphs = struct.unpack_from(f">{len(table.buffer) // 2}H", table.buffer)
            characters = (program.getBestCmap() if "cmap" in program else None) or {}
            self._characters = {characters[one]: one for one in sorted(characters, reverse=True)}
        else:
            codes = program["cmap"].tables[0].cmap
            self._glyphs = {code & 0xFF: glyph for code, glyph in codes.items()}

    def corrected(self, code: int, text: str, width: float) -> str:
        with suppress(LookupError, struct.error):
            glyph = self._glyphs[code]
            drawn = normalized(chr(self._characters.get(glyph, 0)))
            if drawn == TATWEEL or _ARABIC_LETTERS.fullmatch(drawn):
                return drawn
            if (text == UNMAPPED or kind(text) == RTL) and self._is_tatweel(glyph, width):
                return TATWEEL
        return text

    def _is_tatweel(self, glyph: int, width: float) -> bool:
        """A flat bar on the baseline. Producers leave it unmapped, or map it to a letter."""
        header = self._outlines[self._offsets[glyph] : self._offsets[glyph + 1]]
        left, bottom, right, top = (at / self._em for at in struct.unpack_from(">4h", header, 2))
        return bool(
            0 < width <= right - left + 0.002 and top - bottom < 0.15 and abs(bottom) < 0.05
        )
