"""What the templates that stand inside sentences show."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from spacy_arsum.readers.superscripts import CONVERTERS, superscript
from spacy_arsum.readers.wikipedia.article import names

_TEXT_PARAMETERS = ("text", "lt", "نص", "عر")
_LONGEST_NAME = 255
_NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?[\d.,/+]+")
_RANGE_WORD = re.compile(r"(-|\N{EN DASH}|to|and|or|by|x|×|±|\+/-|إلى|و)(?:\(-\))?")
_POWER = re.compile(r"(?<=[^\W\d])[23]$")


def template_text(
    name: str, parameters: Mapping[str, Any], shown: Callable[[Any], str]
) -> str | None:
    """None for an unknown template. `shown` gives the text of a parameter's wikitext."""
    name = unicodedata.normalize("NFC", name[:_LONGEST_NAME])
    name, _, argument = " ".join(name.replace("_", " ").lower().split()).partition(":")
    if name == "formatnum":
        return argument
    positions = sorted(filter(str.isdecimal, parameters), key=int)
    # Lazily: most templates are boxes, with many parameters that show nothing here.
    values = (text for position in positions if (text := shown(parameters[position]).strip()))
    named = (shown(parameters[key]).strip() for key in _TEXT_PARAMETERS if key in parameters)
    if name in names("last_parameter_templates"):
        return next(filter(None, named), None) or "".join(list(values)[-1:]) or None
    if name in names("first_parameter_templates"):
        return next(filter(None, named), None) or next(values, None)
    if name in names("amount_templates"):
        return _amount(list(values))
    if name in names("fraction_templates"):
        return _fraction(list(values))
    if name in CONVERTERS:
        return CONVERTERS[name](next(values, ""))
    if name in names("fixed_templates"):
        form, given = names("fixed_templates")[name], list(values)
        return form.format(*given) if form.count("{}") == len(given) else None
    stems = (name[: gap.start()] for gap in re.finditer(r"[ -]|$", name))
    return "" if any(stem in names("aside_templates") for stem in stems) else None


def _amount(values: Sequence[str]) -> str | None:
    """The amount as given, without its conversion: `10|to|20|km|mi` or `6|ft|2|in|m`."""
    words = []
    for number, following in zip(values[::2], values[1::2], strict=False):
        if not _NUMBER.fullmatch(number):
            break
        joint = _RANGE_WORD.fullmatch(following)
        unit = _POWER.sub(lambda power: superscript(power[0]), following)
        words += [number, joint[1] if joint else unit]
    return " ".join(words) or None


def _fraction(values: Sequence[str]) -> str | None:
    match values:
        case [denominator]:
            return f"1/{denominator}"
        case [*whole, numerator, denominator]:
            return " ".join([*whole, f"{numerator}/{denominator}"])
    return None
