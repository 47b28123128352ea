"""The words that metrics compare. They depend on no pipeline, so all are scored alike."""

import re
import unicodedata
from typing import TypeAlias

Text: TypeAlias = tuple[str, ...]

_ALEF, _YEH = "\N{ARABIC LETTER ALEF}", "\N{ARABIC LETTER YEH}"
_VARIANTS = str.maketrans(
    {
        "\N{ARABIC LETTER ALEF WITH HAMZA ABOVE}": _ALEF,
        "\N{ARABIC LETTER ALEF WITH HAMZA BELOW}": _ALEF,
        "\N{ARABIC LETTER ALEF WITH MADDA ABOVE}": _ALEF,
        "\N{ARABIC LETTER ALEF WASLA}": _ALEF,
        "\N{ARABIC LETTER ALEF MAKSURA}": _YEH,
        "\N{ARABIC LETTER FARSI YEH}": _YEH,
        "\N{ARABIC LETTER KEHEH}": "\N{ARABIC LETTER KAF}",
        "\N{ARABIC LETTER TEH MARBUTA}": "\N{ARABIC LETTER HEH}",
        "\N{LATIN CAPITAL LETTER I WITH DOT ABOVE}": "i",
    }
    | {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0) for digit in range(10)}
)
_ARABIC_MARKS = "\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06ed"
_INVISIBLE = "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_IGNORED = re.compile(f"[{_ARABIC_MARKS}{_INVISIBLE}]")
_WORD = re.compile(r"[^\W_]+")
_DOTLESS_I = ("tr", "az")


def words(text: str, language: str = "ar") -> Text:
    """Runs of letters and digits, unstemmed, in lower case and with spelling variants folded."""
    text = _IGNORED.sub("", unicodedata.normalize("NFKC", text)).translate(_VARIANTS)
    if language in _DOTLESS_I:
        text = text.replace("I", "\N{LATIN SMALL LETTER DOTLESS I}")
    return tuple(_WORD.findall(text.lower()))
