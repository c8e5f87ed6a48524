"""Looks at the top of a file, for titles and for signs of another format."""

import re
from collections.abc import Sequence

from ..errors import InputError
from ..pieces import Piece

_SAMPLE_LINES = 60
_MOST_HEADINGS = 10

_NUMERIC = re.compile(
    r"[-+]?\.?\d|-?(nan|inf|infinity|n/?a|null|#\S+[!?])$", re.IGNORECASE
)  # or a failed number
_GOOGLE_ROW = re.compile(r"[^\t]+\t(1[4-9]|20)\d\d(\t\d+\t\d+|,\d+,\d+.*)")
_QUOTED_ROW = re.compile(r'(\d+\s+)?"[^"]+"(\t"[^"]+")*(\s+\d+)?')
_PLAIN_SIGNS = {"jsonl": re.compile(r'\{ *".*\} *'), "counts": re.compile(r".+\t\d+")}


def drop_headings(piece: Piece, format: str) -> list[str]:
    """Blanks the lines before the first row of a file's first piece, and returns them."""
    lines = piece.text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    numbers = [number for number, line in enumerate(lines) if line.strip()]
    rows = [lines[number].strip(" \t") for number in numbers]
    count = 0
    while count < len(rows) and _is_heading(rows[count], rows[count + 1 :], format):
        count += 1
    if count > _MOST_HEADINGS or count == len(rows):
        count = 0  # not this format at all, as the core will say of the first line

    data = rows[count:]
    if data and format != "google-books" and all(map(_GOOGLE_ROW.fullmatch, data)):
        raise InputError("these are Google Books rows; use --format google-books", piece.source)
    if len(data) > 1 and all(map(_QUOTED_ROW.fullmatch, data)):
        raise InputError("every n-gram is in quotes; save the file without quoting", piece.source)
    if count:
        piece.text = (
            "\n" * (numbers[count - 1] + 1) + piece.text.split("\n", numbers[count - 1] + 1)[-1]
        )
    return rows[:count]


def pads_every_row(piece: Piece) -> bool:
    """Whether a tab ends every line, as some programs write them. It is then no boundary."""
    rows = _first_rows(piece)
    return len(rows) > 1 and all(row.endswith("\t") for row in rows)


def apparent_format(piece: Piece) -> str | None:
    """Of a file that is being read as running text, if all its first lines say otherwise."""
    rows = _first_rows(piece)
    for format, pattern in _PLAIN_SIGNS.items():
        if len(rows) > 1 and all(map(pattern.fullmatch, rows)):
            return format
    return None


def _first_rows(piece: Piece) -> list[str]:
    return [line for line in piece.text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES] if line.strip()]


def _is_heading(row: str, later: Sequence[str], format: str) -> bool:
    fields = row.split()
    if format == "google-books":
        return not any(_NUMERIC.match(field) for field in row.split("\t")[1:])
    if len(fields) == 1:  # a title, or the number of rows
        return True
    at = 0 if format == "counts-first" else -1
    # "Word counts 2019" is no row if all those below it have tabs.
    below = [line for line in later if _NUMERIC.match(line.split()[at])]
    if "\t" not in row and len(below) >= 3 and all("\t" in line for line in below):
        return True
    return not _NUMERIC.match(fields[at]) and not fields[-1 - at].isdecimal()
