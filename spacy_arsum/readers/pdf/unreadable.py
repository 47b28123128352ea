"""Finds the pages that cannot be read, and refuses the file or warns of them."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby

from spacy_arsum.errors import InputError, Notice
from spacy_arsum.readers.pdf.file import damaged
from spacy_arsum.readers.pdf.garbled import is_garbled
from spacy_arsum.readers.pdf.layout import Page, has_stop
from spacy_arsum.readers.pdf.letters import UNMAPPED

_SCANNED = "no text layer, as with a scan"
_GARBLED = "a garbled text layer"
_DAMAGED = "damaged"
_NEEDS_OCR = "run OCR on it first"

_SOME_PICTURE, _LARGE_PICTURE, _WHOLE_PICTURE = 0.15, 0.4, 0.8
"""As shares of the page."""
_LONGEST_STAMP = 80
_FEWEST_WORDS_A_PAGE = 50
_MOST_RANGES = 10


def drop_unreadable_pages(pages: Sequence[Page]) -> list[Notice]:
    """Empties the pages that cannot be read, and lists them. Raises if they are the majority."""
    texts = [" ".join(line.text for line in page.lines) for page in pages]
    repeats = Counter(texts)
    bare = sum(page.picture_share >= _SOME_PICTURE and not page.lines for page in pages)
    unread: dict[str, list[int]] = {_SCANNED: [], _GARBLED: [], _DAMAGED: []}
    for number, (page, text) in enumerate(zip(pages, texts, strict=True), 1):
        is_cover = page.has_artwork and number in (1, len(pages)) and len(pages) > 3
        # One page with a small picture holds a photograph that did not fit on the page before.
        is_photograph = page.picture_share < _LARGE_PICTURE and bare < 2
        fault = _fault(page, text, repeats[text] > 1)
        if fault and not (fault == _SCANNED and (is_cover or is_photograph)):
            unread[fault].append(number)
            page.lines = []
    read = {number: text for number, text in enumerate(texts, 1) if pages[number - 1].lines}
    whole = " ".join(read.values())
    if is_garbled(whole):
        unread[_GARBLED] = sorted([*unread[_GARBLED], *read])
        read = {}
    if sum(map(len, unread.values())) > len(read) or not any(map(str.isalpha, whole)):
        raise _refusal(unread, len(pages))
    notes = []
    if lost := sorted(chain(*unread.values())):
        message = "; ".join(
            f"{_page_ranges(numbers)} of {len(pages)} not read: {fault}"
            for fault, numbers in unread.items()
            if numbers
        )
        notes.append(Notice(message, code="pages_unread", pages=lost, total=len(pages)))
    if incomplete := [number for number, text in read.items() if UNMAPPED in text]:
        message = f"some characters on {_page_ranges(incomplete)} have no text, and stand as U+FFFD"
        notes.append(Notice(message, code="letters_missing", pages=incomplete))
    return notes


def _fault(page: Page, text: str, is_repeated: bool) -> str | None:
    if page.damaged:
        return _DAMAGED
    if _is_scanned(page, text, is_repeated):
        return _SCANNED
    return _GARBLED if is_garbled(text, _FEWEST_WORDS_A_PAGE) else None


def _is_scanned(page: Page, text: str, is_repeated: bool) -> bool:
    """A picture, with no text but a stamp. A cover's title and a caption are not stamps."""
    if page.picture_share < _SOME_PICTURE:
        return False
    if not any(map(str.isalpha, text)):
        return True
    in_margins = all(not 0.1 < line.y / page.height < 0.9 for line in page.lines)
    is_small = all(line.size < 0.02 * page.height for line in page.lines)
    if page.picture_share < _WHOLE_PICTURE:
        return len(text) <= _LONGEST_STAMP and not has_stop(text) and (in_margins or is_repeated)
    if len(text) > _LONGEST_STAMP:
        return in_margins
    return in_margins or is_repeated or is_small


def _refusal(unread: dict[str, list[int]], total: int) -> InputError:
    fault = max(unread, key=lambda one: len(unread[one]))
    count = len(unread[fault])
    where = f" on {count} of its {total} pages" if 0 < count < total else ""
    if fault == _DAMAGED:
        return damaged(f"{count} of its {total} pages cannot be read")
    if fault == _GARBLED:
        return InputError(
            f"the PDF's text layer is garbled{where}, so it is unusable: {_NEEDS_OCR}",
            code="garbled_pdf",
        )
    return InputError(
        f"the PDF has no text layer{where}, as with a scan: {_NEEDS_OCR}", code="scan"
    )


def _page_ranges(numbers: list[int]) -> str:
    """Such as `pages 2-4, 7`."""
    runs = [list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    ranges = [f"{run[0][1]}-{run[-1][1]}" if len(run) > 1 else f"{run[0][1]}" for run in runs]
    more = sum(map(len, runs[_MOST_RANGES:]))
    listed = ", ".join(ranges[:_MOST_RANGES]) + (f" and {more} more" if more else "")
    return f"page{'s' * (len(numbers) > 1)} {listed}"
