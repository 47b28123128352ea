"""What the splitter stored about the documents of a batch, as places in the batch's text."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from spacy_arsum.analysis.segments import Segments
from spacy_arsum.analysis.state import State
from spacy_arsum.protocols import Indices, Mask


class Layouts:
    """A layout lists the characters at which sentences, headings, items and the like start."""

    def __init__(self, states: Sequence[State], spans: Segments) -> None:
        self._entries = [state.latest("arsum_sentences") or {} for state in states]
        self._spans = spans

    def places(self, mark: str) -> Indices:
        return batch_places([entry.get(mark, ()) for entry in self._entries], self._spans)

    def have(self, flag: str) -> Mask:
        """For each document, whether its layout has this flag set."""
        return np.array([bool(entry.get(flag)) for entry in self._entries])


def batch_places(places: Sequence[Sequence[int]], spans: Segments) -> Indices:
    """Characters of each document, as characters of the batch's text."""
    found = np.fromiter(chain.from_iterable(places), np.intp)
    return found + spans.firsts.repeat([*map(len, places)]) if len(found) else found
