"""The numbers that Word puts before list items and headings. The file stores only their rules."""

import re
from string import ascii_lowercase
from typing import Any

from spacy_arsum.readers.word.package import attribute, child, children
from spacy_arsum.readers.word.styles import Formatting

_ALPHABETS = {
    "lowerLetter": ascii_lowercase,
    "upperLetter": ascii_lowercase.upper(),
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
}
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_MAX_LETTERED = 4000


class Numbering:
    """Keeps the running counts, so call `label` once for each paragraph, in order."""

    def __init__(self, part: Any) -> None:
        self._lists = {attribute(one, "numId"): one for one in children(part, "num")}
        self._definitions = {
            attribute(one, "abstractNumId"): _levels(children(one, "lvl"))
            for one in children(part, "abstractNum")
        }
        self._counts: dict[str | None, dict[int, int]] = {}
        self._started: set[tuple[Any, int]] = set()

    def label(self, formatting: Formatting) -> str:
        """What stands before the paragraph, such as `2.1 `. A bullet is left out."""
        used = self._lists.get(formatting.get("numId", ""))
        if used is None:
            return ""
        definition = attribute(child(used, "abstractNumId"))
        overrides = _levels(children(used, "lvlOverride"))
        changed = (child(one, "lvl") for one in overrides.values())
        levels = self._definitions.get(definition, {}) | _levels(list(changed))
        depth = int(formatting.get("ilvl", 0))
        # Lists with one definition share their count, unless they say that they start again.
        counts = {k: n for k, n in self._counts.get(definition, {}).items() if k <= depth}
        restart = attribute(child(overrides.get(depth), "startOverride"))
        if restart and (used, depth) not in self._started:
            self._started.add((used, depth))
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else _start(levels.get(depth))
        self._counts[definition] = counts

        def number(place: re.Match[str]) -> str:
            level = levels.get(index := int(place[1]) - 1)
            return _formatted(counts.get(index, _start(level)), attribute(child(level, "numFmt")))

        if attribute(child(levels.get(depth), "numFmt")) == "bullet":
            return ""
        return re.sub(r"%(\d)", number, attribute(child(levels.get(depth), "lvlText")) or "") + " "


def _levels(elements: list[Any]) -> dict[int, Any]:
    return {int(attribute(one, "ilvl") or 0): one for one in elements if one is not None}


def _start(level: Any) -> int:
    return int(attribute(child(level, "start")) or 0)


def _formatted(number: int, style: str | None) -> str:
    if style == "none":
        return ""
    if style in _ALPHABETS and 0 < number < _MAX_LETTERED:
        rounds, index = divmod(number - 1, len(_ALPHABETS[style]))
        return _ALPHABETS[style][index] * (rounds + 1)
    if style in ("lowerRoman", "upperRoman") and 0 < number < _MAX_LETTERED:
        text = ""
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            text += letters * times
        return text.upper() if style == "upperRoman" else text
    return str(number)
