"""The headings above each place in a text."""

from bisect import bisect_left
from collections.abc import Iterable

from spacy_arsum.analysis.state import State

Section = tuple[str, ...]


def sections_at(text: str, state: State, places: Iterable[int]) -> list[Section]:
    """For each character, the headings above it, outermost first. None is above itself."""
    starts: list[int] = []
    paths = [Section()]
    above: list[tuple[int, str]] = []
    for start, end, level in (state.latest("arsum_sentences") or {}).get("outline", ()):
        while above and above[-1][0] >= level:
            above.pop()
        outer = tuple(name for _, name in above)
        above.append((level, " ".join(text[start:end].split()).strip("#=: ")))
        starts += (start - 1, end - 1)
        paths += (outer, (*outer, above[-1][1]))
    return [paths[bisect_left(starts, place)] for place in places]
