"""The headings above each place in a text."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from operator import sub

from spacy_arsum.analysis.state import State

LARGEST_SECTION = 0.85
"""The share of a text past which a section is no main one, but holds them."""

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
    """Where they start and end. They reach down to the first level that really divides the text."""
    outline, main = _outline(state), []
    for deepest in sorted({level for _, _, level in outline}):
        main = [(start, end) for start, end, level in outline if level <= deepest]
        edges = [
            0,
            *(start for start, _ in main),
            state.required("arsum_sentences", "")["starts"][-1],
        ]
        if max(map(sub, edges[1:], edges)) <= LARGEST_SECTION * edges[-1]:
            break
    return main


def heading_text(text: str, start: int, end: int) -> str:
    return " ".join(text[start:end].split()).strip("#=:- ")


def _outline(state: State) -> Sequence[Sequence[int]]:
    """The start, end and level of each heading."""
    outline: Sequence[Sequence[int]] = (state.latest("arsum_sentences") or {}).get("outline", ())
    return outline
