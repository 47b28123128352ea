"""Finds the header of a table among the titles and notes that people put above it."""

import re
from collections.abc import Sequence

from spacy_arsum.documents import ReadOptions
from spacy_arsum.readers.columns import has_text_column, is_role_name, name_key

SEARCHED_ROWS = 100
_LONGEST_NAME = 120
_LONGEST_TYPICAL_NAME = 5
_MOST_LONG_NOTES = 2
_VALUE = re.compile(r"^\W*\d|[.:]\s*$")
"""A number, a date, a sentence, or a label such as `Source:`."""


def count_filled(row: Sequence[object]) -> int:
    return sum(cell is not None and bool(str(cell).strip()) for cell in row)


def as_names(row: Sequence[object]) -> list[str]:
    return ["" if cell is None else str(cell) for cell in row]


def header_position(rows: Sequence[Sequence[str]], options: ReadOptions) -> int | None:
    """The earliest row that can be the header. The search ends where the data begins."""
    single_name = None  # The position of the first row that holds only a text column's name.
    widest = widest_names = long_notes = 0
    for position, row in enumerate(rows):
        width, below = count_filled(row), rows[position + 1 :]
        if has_short_cells(row) and has_text_column(row, options):
            if width == 1 and not _has_unnamed_index(row, below):
                # It may be a title, such as "News", above the real header.
                single_name = position if single_name is None else single_name
            elif not widest:
                return position
            elif _matches_rows_below(row, below):
                # Under an earlier candidate, a cell such as "news" may be a category.
                has_rival = single_name is not None or widest_names > 1
                is_wider = width > widest_names and not long_notes
                has_roles = sum(is_role_name(name, options) for name in row) > 1
                if not has_rival or (_is_names(row) and (is_wider or has_roles)):
                    return position
        widest = max(widest, width)
        long_notes += not has_short_cells(row)
        if _is_names(row):
            widest_names = max(widest_names, width)
        elif long_notes > _MOST_LONG_NOTES or (
            1 < widest_names <= width and not has_short_cells(row)
        ):
            break
    return single_name


def likely_header(rows: Sequence[Sequence[str]]) -> Sequence[str]:
    """The row whose names to offer when no row names a text column."""
    return max(
        rows, key=lambda row: (_is_names(row) * count_filled(row), count_filled(row)), default=()
    )


def is_later_header(row: Sequence[object], header: Sequence[str], options: ReadOptions) -> bool:
    """Whether a row is the header of another table that was joined to this one."""
    if not has_short_cells(names := as_names(row)):
        return False
    ours, theirs = ({name_key(name) for name in one} - {""} for one in (header, names))
    if ours == theirs:
        return count_filled(names) == count_filled(header)
    is_known = all(is_role_name(name, options) for name in names if name.strip())
    enough = 1 if is_known else 2
    return len(ours & theirs) >= enough and _is_names(names) and has_text_column(names, options)


def _has_unnamed_index(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """pandas writes its row numbers first, under no name."""
    return not row[0] and any(other[0].isdecimal() for other in below[:1] if other)


def _matches_rows_below(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether most rows below are as wide. With a wrong separator, they are not."""
    widths = [len(other) for other in below if count_filled(other)]
    return bool(widths) and 2 * widths.count(len(row)) >= len(widths)


def has_short_cells(row: Sequence[str]) -> bool:
    return all(len(cell.strip()) <= _LONGEST_NAME for cell in row)


def _is_names(row: Sequence[str]) -> bool:
    return has_short_cells(row) and not any(
        len(cell.split()) > _LONGEST_TYPICAL_NAME or _VALUE.search(cell) for cell in row
    )
