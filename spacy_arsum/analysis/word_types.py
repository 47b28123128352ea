"""Numbers the distinct strings of a stream, so that what is known of each can lie in arrays.

A token is looked up in a dict once. All that stages ask about it afterwards is array indexing.
"""

import os
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import DTypeLike, NDArray
from spacy.strings import hash_string

from spacy_arsum.protocols import Indices, Mask

MAX_STRINGS = 300_000
"""Past this the numbering starts afresh, which keeps memory flat on an endless stream."""

_SLOTS = 2**18
_lock = threading.RLock()
"""Never held while a plugin runs, nor by another thread in a forked child."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class _Numbering:
    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        self.strings: list[str] = []
        self.recent = np.zeros((_SLOTS, 2), dtype=np.intp)
        """In each slot, the hash and the number of the latest token that fell there."""
        self.arrays: WeakKeyDictionary[Columns, list[NDArray[Any]]] = WeakKeyDictionary()

    def number(self, strings: Sequence[str]) -> Indices:
        with _lock:
            numbers = np.fromiter(map(self.numbers.__getitem__, strings), np.intp, len(strings))
            if added := len(self.numbers) - len(self.strings):
                # A plugin may return numpy's subclass of `str`, which spaCy refuses.
                self.strings += [*map(str.__str__, islice(reversed(self.numbers), added))][::-1]
        return numbers

    def number_tokens(self, tokens: Sequence[str]) -> Indices:
        """A look-up in a large dict waits for memory four times; numpy's all wait together."""
        # Python's own hash will not do: it is the same for two spaces and for a dagger.
        hashes = np.fromiter(map(hash_string, tokens), np.uint64, len(tokens)).view(np.intp)
        slots = hashes & _SLOTS - 1
        with _lock:
            rows = self.recent.take(slots, 0)
            if len(missed := (rows[:, 0] != hashes).nonzero()[0]):
                rows[:, 0] = hashes
                rows[:, 1][missed] = self.number([tokens[place] for place in missed.tolist()])
                self.recent[slots[missed]] = rows.take(missed, 0)
        return rows[:, 1].copy()


@dataclass(slots=True, eq=False)
class Numbered:
    """A sequence of strings, as their numbers. Equal strings have equal numbers."""

    numbering: _Numbering
    numbers: Indices

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, places: Indices | Mask) -> "Numbered":
        return Numbered(self.numbering, self.numbers[places])

    def strings(self) -> list[str]:
        return list(map(self.numbering.strings.__getitem__, self.numbers.tolist()))

    def number(self, strings: Sequence[str]) -> Indices:
        """The numbers of other strings, in the same numbering."""
        return self.numbering.number(strings)

    def having(self, numbers: Indices) -> "Numbered":
        """The strings behind other numbers of the same numbering."""
        return Numbered(self.numbering, numbers)


_current = _Numbering()


def numbered(strings: Sequence[str]) -> Numbered:
    global _current
    if len(_current.strings) > MAX_STRINGS:
        _current = _Numbering()
    numbering = _current
    return Numbered(numbering, numbering.number_tokens(strings))


class Columns:
    """Facts about strings, worked out once for each, for all of a text's new ones together."""

    def __init__(self, compute: Callable[[Numbered], Sequence[Any]], *dtypes: DTypeLike) -> None:
        """`compute` gives a sequence for each dtype, with a value for each string."""
        self._compute, self._dtypes = compute, (bool, *dtypes)

    def __call__(self, strings: Numbered, *, keep: bool = True) -> list[NDArray[Any]]:
        """An array for each dtype. Without `keep`, new strings are still new the next time."""
        numbers = strings.numbers
        with _lock:
            is_known, *columns = self._arrays(strings.numbering)
            unknown = {*numbers[~is_known.take(numbers)].tolist()}
        if unknown:
            new = np.fromiter(unknown, np.intp, len(unknown))
            computed = self._compute(strings.having(new))
            with _lock:
                is_known, *columns = self._arrays(strings.numbering)
                for column, values in zip(columns, computed, strict=True):
                    column[new] = values
                is_known[new] = keep
        return [column.take(numbers, 0) for column in columns]

    def _arrays(self, numbering: _Numbering) -> list[NDArray[Any]]:
        arrays, size = numbering.arrays.get(self), len(numbering.strings)
        if arrays is None or len(arrays[0]) < size:
            larger = [np.zeros(2 * size, dtype) for dtype in self._dtypes]
            for old, array in zip(arrays or (), larger, strict=False):
                array[: len(old)] = old
            arrays = numbering.arrays[self] = larger
        return arrays
