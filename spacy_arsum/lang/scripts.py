"""Notices text that is not written in a pipeline's script, or that an earlier tool garbled."""

import re
import unicodedata
from collections import Counter
from functools import partial

from spacy_arsum import registry
from spacy_arsum.errors import InputError, OtherScript
from spacy_arsum.lang.data import language_data
from spacy_arsum.tables import Table

SAMPLE = 300
LEAST_SHARE = 0.2
"""Technical prose can be more than half Latin by letters, and is still Arabic."""
CODE_PAGES = ("Windows-1256", "Windows-1252")
"""The second stands for Latin-1 and Windows-1254 too, which garble a text in much the same way."""
LEAST_MISREAD = 5

_beyond_ascii = partial(re.compile(r"[\0-\x7f]+").sub, "")
_SCRIPTS = Table[str, str](lambda c: unicodedata.name(c, "").split(" ")[0] if c.isalpha() else "")


def _count(text: str) -> Counter[str]:
    return Counter(filter(None, _SCRIPTS.each(text)))


def commonest_script(text: str) -> str | None:
    return next((script for script, _ in _count(text).most_common(1)), None)


def check_script(text: str, code: str) -> None:
    """Raise an error that names the likely presets if the text is in another script."""
    language = language_data(code)
    if language.script is None:
        return
    if page := _misread_as(text[:SAMPLE], language.script):
        raise InputError(
            f"the text is garbled: UTF-8 was once read as {page} or a code page like it; "
            "open its source again as UTF-8"
        )
    # A quick look settles nearly every text; only a closer one may refuse it.
    for size in (SAMPLE // 10, SAMPLE * 10):
        sample = text[:: len(text) // size + 1]
        scripts = _count(sample)
        needed = scripts.total() * (LEAST_SHARE if size > SAMPLE else 0.8)
        if scripts[language.script] > needed:
            return
    if (found := commonest_script(sample)) is None:
        return
    others = [name for name in registry.parts("languages") if language_data(name).script == found]
    way = " or ".join(f"-c {name}" for name in sorted(others)) or "-c and a language plugin"
    raise OtherScript(
        f"the text is in {found.title()} script, but the pipeline is for {language.name}", way
    )


def _misread_as(sample: str, script: str) -> str | None:
    """The code page through which the text turns back into the UTF-8 of letters of this script."""
    for page in CODE_PAGES:
        restored = _beyond_ascii(sample.encode(page, "ignore").decode("utf-8", "ignore"))
        # Each letter became two characters, and some were lost on the way.
        if len(restored) >= LEAST_MISREAD:
            needed = max(LEAST_MISREAD, len(_beyond_ascii(sample)) / 5)
            if _count(restored)[script] >= needed:
                return page
    return None
