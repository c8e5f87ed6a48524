"""Cuts the text of a source into pieces that can be read independently."""

import math
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass

from .errors import InputError
from .sources import Source
from .tokenizing.base import decide_line_breaks

_PIECE_CHARACTERS = 1 << 19


@dataclass
class Piece:
    text: str
    source: str
    line: int  # of its start
    line_breaks: str  # "lines" or "wrapped"
    is_last: bool  # what follows can be read without it


class PieceReader:
    """Decodes sources, and counts the lines that it skips."""

    def __init__(self, encoding: str, errors: str) -> None:
        if errors not in ("strict", "skip"):
            raise ValueError(f"errors must be 'strict' or 'skip', not {errors!r}")
        try:
            "".encode(encoding)
        except LookupError:
            raise ValueError(f"unknown text encoding {encoding!r}") from None
        self._encoding = encoding
        self.skips_errors = errors == "skip"
        self.skipped = 0

    def pieces(self, source: Source, line_breaks: str = "lines") -> Generator[Piece]:
        """Whole lines or wrapped paragraphs, except where one is longer than a piece.

        Where a long line is cut depends on that line alone. Lines count from the source's start.
        """
        line, rest = 1, ""
        for chunk, is_end in _marking_last(source.text(self._encoding)):
            line_breaks = decide_line_breaks(chunk, line_breaks)
            ending = "\n\n" if line_breaks == "wrapped" else "\n"
            rest += chunk
            while is_end or len(rest) > _PIECE_CHARACTERS:
                is_all = len(rest) <= _PIECE_CHARACTERS
                cut = len(rest) if is_all else _last_break(rest, ending)
                text, rest = rest[:cut], rest[cut:]
                is_last = is_all or text.endswith(ending)
                yield self._checked(Piece(text, source.name, line, line_breaks, is_last))
                line += text.count("\n")
                if is_all:
                    break

    def reject(self, cause: str, source: str, line: int) -> None:
        """Raises for a bad record, or counts it as skipped."""
        if not self.skips_errors:
            raise InputError(cause, source, line)
        self.skipped += 1

    def _checked(self, piece: Piece) -> Piece:
        if "\0" in piece.text:
            lines = piece.text.split("\n")
            for index in [index for index, line in enumerate(lines) if "\0" in line]:
                lines[index] = ""
                self.reject(
                    f"this is not {self._encoding} text. If it is text in another encoding, name "
                    "that with --encoding (such as latin-1 or utf-16); binary files cannot be read",
                    piece.source,
                    piece.line + index,
                )
            piece.text = "\n".join(lines)
        return piece


def joined(pieces: Iterable[Piece], longest: float = math.inf) -> Iterator[Piece]:
    """Always whole lines or paragraphs. One of about ``longest`` characters or more is refused."""
    parts: list[Piece] = []
    size = 0
    for piece in pieces:
        parts.append(piece)
        size += len(piece.text)
        if size > longest + _PIECE_CHARACTERS:
            raise InputError(
                f"a record or paragraph is over {longest:,} characters long, and must be held "
                "whole; raise --memory, or break it up",
                piece.source,
                parts[0].line,
            )
        if piece.is_last:
            piece.text, piece.line = "".join(part.text for part in parts), parts[0].line
            parts, size = [], 0
            yield piece


def _last_break(text: str, ending: str) -> int:
    for wanted in (ending, "\n"):
        if (found := text.rfind(wanted, 0, _PIECE_CHARACTERS)) >= 0:
            return found + len(wanted)
    return _PIECE_CHARACTERS


def _marking_last(chunks: Iterator[str]) -> Iterator[tuple[str, bool]]:
    chunk = next(chunks, None)
    while chunk is not None:
        following = next(chunks, None)
        yield chunk, following is None
        chunk = following
