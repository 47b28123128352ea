"""Characters of symbol fonts, whose codes are not Unicode."""

_SYMBOL = {
    # From 0x20 and from 0xA1, in Adobe's Symbol encoding. `\0` is a piece of a larger sign.
    0x20: " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_\0"
    "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…\0\0↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
    0xF1: "〉∫",
}
_FONTS = {
    "symbol": {
        first + offset: sign
        for first, signs in _SYMBOL.items()
        for offset, sign in enumerate(signs)
        if sign != "\0"
    },
    "wingdings": dict(
        zip(b" \x4a\x6f\xa7\xa8\xdf\xe0\xfb\xfc\xfd\xfe", " ☺☐▪☐←→✗✓☒☑", strict=True)
    ),
}
_PRIVATE = range(0xF000, 0xF100)
"""Word moves a symbol font's codes here."""


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


def symbol(font: str, code: int) -> str | None:
    """The character that a font shows for a code, or None if that is not known."""
    if code > 0xFF and code not in _PRIVATE:
        return chr(code)
    return _FONTS.get(font.lower(), {}).get(code & 0xFF)
