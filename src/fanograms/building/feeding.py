"""Deals text out to the core's threads."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass

from .._core import lib
from ..errors import InputError
from .core import Core
from .sources import Source


@dataclass
class Reading:
    """How to read the text of some sources, and what came up in doing so."""

    encoding: str
    skip_errors: bool
    skipped: int = 0

    @classmethod
    def of(cls, encoding: str, errors: str) -> "Reading":
        if errors not in ("strict", "skip"):
            raise ValueError(f"errors must be 'strict' or 'skip', not {errors!r}")
        try:
            "".encode(encoding)
        except LookupError:
            raise ValueError(f"unknown text encoding {encoding!r}") from None
        return cls(encoding, errors == "skip")


@dataclass
class Piece:
    text: str
    source: str
    line: int  # of its start
    is_last: bool  # what follows can be read without it


def line_pieces(source: Source, reading: Reading) -> Iterator[Piece]:
    """Whole lines, except where one is longer than a chunk."""
    line, rest = 1, ""
    for chunk in source.text(reading.encoding):
        cut = chunk.rfind("\n") + 1 or len(chunk)
        text, rest = rest + chunk[:cut], chunk[cut:]
        yield _checked(Piece(text, source.name, line, text.endswith("\n")), reading)
        line += text.count("\n")
    yield _checked(Piece(rest, source.name, line, True), reading)


def _checked(piece: Piece, reading: Reading) -> Piece:
    at = piece.text.find("\0")
    if at < 0:
        return piece
    if not reading.skip_errors:
        raise InputError(
            f"this is not {reading.encoding} text. If it is text in another encoding, name that "
            "with --encoding (such as latin-1 or utf-16); a binary file cannot be read",
            piece.source,
            piece.line + piece.text.count("\n", 0, at),
        )
    lines = piece.text.split("\n")
    reading.skipped += sum("\0" in line for line in lines)
    piece.text = "\n".join("" if "\0" in line else line for line in lines)
    return piece


def feed(core: Core, pieces: Iterable[Piece]) -> None:
    """Lanes take turns, except that a piece that is not the last keeps its lane for the next."""
    running: deque[Future[int]] = deque()
    lane = 0
    for piece in pieces:
        text = piece.text.encode("utf-8", "surrogatepass")
        if len(running) == core.lanes:
            core.join(running.popleft())
        running.append(core.start(lib.fg_add_chunk, lane, text, len(text), piece.is_last))
        if piece.is_last:
            lane = (lane + 1) % core.lanes
        else:
            core.join(running.pop())
    for future in running:
        core.join(future)
