"""The headings above each place in a text."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence

from spacy_arsum.analysis.state import State

Section = tuple[str, ...]


def sections_at(text: str, state: State, places: Iterable[int]) -> list[Section]:
    """For each character, the headings above it, outermost first. None is above itself."""
    starts: list[int] = []
    paths = [Section()]
    above: list[tuple[int, str]] = []
    for start, end, level in _outline(state):
        while above and above[-1][0] >= level:
            above.pop()
        outer = tuple(name for _, name in above)
        above.append((level, heading_text(text, start, end)))
        starts += (start - 1, end - 1)
        paths += (outer, (*outer, above[-1][1]))
    return [paths[bisect_left(starts, place)] for place in places]


def main_headings(state: State) -> list[tuple[int, int]]:
    """Where the headings of the outermost level that has several start and end, and any above."""
    if not (outline := _outline(state)):
        return []
    counts = Counter(level for _, _, level in outline)
    main = min((level for level, count in counts.items() if count > 1), default=max(counts))
    return [(start, end) for start, end, level in outline if level <= main]


def heading_text(text: str, start: int, end: int) -> str:
    return " ".join(text[start:end].split()).strip("#=:- ")


def _outline(state: State) -> Sequence[Sequence[int]]:
    """The start, end and level of each heading."""
    outline: Sequence[Sequence[int]] = (state.latest("arsum_sentences") or {}).get("outline", ())
    return outline
