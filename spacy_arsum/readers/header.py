"""Finds the header of a table among the titles and notes that people put above it."""

import re
from collections.abc import Sequence

from spacy_arsum.documents import ReadOptions
from spacy_arsum.readers.columns import name_key, names_a_role, names_text

SEARCHED_ROWS = 100
_LONGEST_NAME = 120
_LONGEST_TYPICAL_NAME = 5
_MOST_LONG_NOTES = 2
_VALUE = re.compile(r"^\W*\d|[.:]\s*$")
"""A number, a date, a sentence, or a label such as `Source:`."""


def filled(row: Sequence[object]) -> int:
    return sum(cell is not None and bool(str(cell).strip()) for cell in row)


def as_names(row: Sequence[object]) -> list[str]:
    return ["" if cell is None else str(cell) for cell in row]


def header_position(rows: Sequence[Sequence[str]], options: ReadOptions) -> int | None:
    """The earliest row that can be the header. The search ends where the data begins."""
    lone = None
    widest = widest_names = long_notes = 0
    for position, row in enumerate(rows):
        width, below = filled(row), rows[position + 1 :]
        if is_short(row) and names_text(row, options):
            if width == 1 and not _has_unnamed_index(row, below):
                # It may yet prove to be a title, such as "News", above a fuller header.
                lone = position if lone is None else lone
            elif not widest:
                return position
            elif _fits(row, below):
                # Below a possible header, a text column's name may be only a row's category.
                has_rival = lone is not None or widest_names > 1
                is_wider = width > widest_names and not long_notes
                has_roles = sum(names_a_role(name, options) for name in row) > 1
                if not has_rival or (_is_names(row) and (is_wider or has_roles)):
                    return position
        widest = max(widest, width)
        long_notes += not is_short(row)
        if _is_names(row):
            widest_names = max(widest_names, width)
        elif long_notes > _MOST_LONG_NOTES or (1 < widest_names <= width and not is_short(row)):
            break
    return lone


def likely_header(rows: Sequence[Sequence[str]]) -> Sequence[str]:
    """The row whose names to offer when no row names a text column."""
    return max(rows, key=lambda row: (_is_names(row) * filled(row), filled(row)), default=())


def is_further_header(row: Sequence[object], header: Sequence[str], options: ReadOptions) -> bool:
    """Whether a row is the header of another table that was joined to this one."""
    if not is_short(names := as_names(row)):
        return False
    ours, theirs = ({name_key(name) for name in one} - {""} for one in (header, names))
    if ours == theirs:
        return filled(names) == filled(header)
    is_known = all(names_a_role(name, options) for name in names if name.strip())
    enough = 1 if is_known else 2
    return len(ours & theirs) >= enough and _is_names(names) and names_text(names, options)


def _has_unnamed_index(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """pandas writes its row numbers first, under no name."""
    return not row[0] and any(other[0].isdecimal() for other in below[:1] if other)


def _fits(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Under a wrong separator, a line of a cell can look like a header, but no table follows."""
    widths = [len(other) for other in below if filled(other)]
    return bool(widths) and 2 * widths.count(len(row)) >= len(widths)


def is_short(row: Sequence[str]) -> bool:
    return all(len(cell.strip()) <= _LONGEST_NAME for cell in row)


def _is_names(row: Sequence[str]) -> bool:
    return is_short(row) and not any(
        len(cell.split()) > _LONGEST_TYPICAL_NAME or _VALUE.search(cell) for cell in row
    )
