"""Reads sources in each of the formats."""

import json
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from .._core import lib
from .._native import chunks, flatten
from ..errors import InputError
from ..pieces import Piece, PieceReader
from ..reading import checked_text
from ..sources import Source
from ..tokenizing import NativeTokenizer, Tokenizer
from . import icegrams
from .core import Core
from .feeding import feed
from .headings import apparent_format, drop_headings, pads_every_row

RUNNING_TEXT = ("text", "jsonl")
_COUNTS = {
    "counts": lib.FG_COUNTS,
    "counts-first": lib.FG_COUNTS_FIRST,
    "google-books": lib.FG_GOOGLE_BOOKS,
}
FORMATS = (*RUNNING_TEXT, "tokens", *_COUNTS, "icegrams")

_PLAIN = NativeTokenizer(None, lib.FG_PLAIN)
_SENTENCES = "sentences as lists of words, such as [['a', 'b'], ['c']]"
_MOST_NOTES = 5
# Of a record or passage that has to be held whole, in all of its copies.
_BYTES_PER_CHARACTER = 32
_ALWAYS_FITS = 1 << 21
_LINE_BREAK_NOTES = {
    "lines": "Line breaks end sentences in {}; --line-breaks wrapped overrides that.",
    "wrapped": "Lines are hard-wrapped in {}; --line-breaks lines overrides that.",
}


@dataclass
class FileOptions:
    """The keywords of :meth:`Builder.add_file`."""

    format: str = "text"
    encoding: str = "utf-8"
    errors: str = "strict"
    line_breaks: str = "auto"
    field: str = "text"

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {self.format!r}")
        checked_text("", self.line_breaks)
        PieceReader(self.encoding, self.errors)
        if self.field != "text" and self.format != "jsonl":
            raise ValueError("a field needs the format jsonl")
        if self.line_breaks == "wrapped" and self.format not in RUNNING_TEXT:
            raise ValueError(f"lines cannot be wrapped in the format {self.format}")

    @property
    def file_line_breaks(self) -> str:
        """In the other formats, a line is a record."""
        return self.line_breaks if self.format == "text" else "lines"


@dataclass(frozen=True)
class Layout:
    """What the start of a file decides for all of it."""

    line_breaks: str
    padded: bool  # a tab ends every row

    @classmethod
    def of(cls, first: Piece, format: str) -> "Layout":
        """``first`` has lost its headings."""
        return cls(first.line_breaks, format == "counts-first" and pads_every_row(first))


def read_layout(source: Source, options: FileOptions) -> Layout:
    reader = PieceReader(options.encoding, options.errors)
    with closing(reader.pieces(source, options.file_line_breaks)) as pieces:
        first = next(pieces)
    if options.format in _COUNTS:
        drop_headings(first, options.format)
    return Layout.of(first, options.format)


@dataclass
class Share:
    """Whole sources, or spans of one file with its ``layout``."""

    sources: list[Source]
    layout: Layout | None = None


class Findings:
    """What the summary should say of how the input was read."""

    def __init__(self) -> None:
        self.skipped = 0
        self.line_breaks: Counter[str] = Counter()
        self.remarks: list[str] = []

    def add(self, other: "Findings") -> None:
        self.skipped += other.skipped
        self.line_breaks += other.line_breaks
        self.remarks += other.remarks

    def notes(self) -> Iterator[str]:
        for mode, inputs in sorted(self.line_breaks.items()):
            yield _LINE_BREAK_NOTES[mode].format(f"{inputs:,} input{'s' * (inputs > 1)}")
        yield from self.remarks[:_MOST_NOTES]
        if len(self.remarks) > _MOST_NOTES:
            yield f"There are {len(self.remarks) - _MOST_NOTES:,} more such notes."


def add_sentences(core: Core, sentences: Iterable[Iterable[str]]) -> None:
    for chunk in chunks(sentences, _SENTENCES):
        core.add_lists(lib.fg_add_sentences, *flatten(chunk, _SENTENCES))


class FormatReader:
    """Adds one batch of sources to the core, inside a transaction that the caller holds."""

    def __init__(self, core: Core, share: Share, options: FileOptions, memory: int = 0) -> None:
        """``memory`` is the user's budget, where the core has only a part of it."""
        self._core, self._options = core, options
        self._sources, self._layout = share.sources, share.layout
        self._reader = PieceReader(options.encoding, options.errors)
        self._longest = max((memory or core.memory) // _BYTES_PER_CHARACTER, _ALWAYS_FITS)
        self._findings = Findings()

    def read(self, tokenizer: Tokenizer | None) -> Findings:
        """Running text needs a ``tokenizer``."""
        format = self._options.format
        if format == "icegrams":
            for source in self._sources:
                icegrams.add_model(self._core, source)
        elif tokenizer is None:
            self._feed(_COUNTS.get(format, lib.FG_SENTENCES), _PLAIN)
        elif isinstance(tokenizer, NativeTokenizer):
            self._feed(lib.FG_RECORDS if format == "jsonl" else lib.FG_SENTENCES, tokenizer)
        else:
            with closing(self._pieces(whole=True)) as pieces:
                for piece in pieces:
                    texts, line_breaks = piece.text.split("\0"), piece.line_breaks
                    sentences = (s for text in texts for s in tokenizer.words(text, line_breaks))
                    add_sentences(self._core, sentences)
        self._findings.skipped += self._reader.skipped
        return self._findings

    def _feed(self, format: int, tokenizer: NativeTokenizer) -> None:
        skips = self._reader.skips_errors
        with closing(self._pieces(whole=format == lib.FG_RECORDS)) as pieces:
            self._findings.skipped += feed(self._core, pieces, format, tokenizer.cutting, skips)

    def _pieces(self, whole: bool) -> Generator[Piece]:
        line_breaks = self._layout.line_breaks if self._layout else self._options.file_line_breaks
        reader = self._reader
        cut = partial(reader.whole_pieces, longest=self._longest) if whole else reader.pieces
        done, total = 0, sum(source.size for source in self._sources)
        for source in self._sources:
            with closing(cut(source, line_breaks)) as pieces:
                for piece in self._prepared(source, pieces):
                    yield piece
                    self._core.progress.show("reading", done + source.bytes_read(), total)
            done += source.size

    def _prepared(self, source: Source, pieces: Iterable[Piece]) -> Iterator[Piece]:
        format, layout = self._options.format, self._layout
        for index, piece in enumerate(pieces):
            if index == 0 and source.start == 0:
                self._inspect(piece)
            layout = layout or Layout.of(piece, format)
            if layout.padded:
                piece.text = piece.text.removesuffix("\t" * piece.is_last).replace("\t\n", "\n")
            yield self._records(piece) if format == "jsonl" else piece

    def _inspect(self, first: Piece) -> None:
        if self._options.file_line_breaks == "auto":
            self._findings.line_breaks[first.line_breaks] += 1
        if self._options.format == "text" and (likelier := apparent_format(first)):
            self._findings.remarks.append(
                f"Read {first.source} as running text, but it looks like --format {likelier}."
            )
        if self._options.format in _COUNTS:
            self._findings.remarks += [
                f"Skipped the heading {line[:60]!r} in {first.source}."
                for line in drop_headings(first, self._options.format)
            ]

    def _records(self, piece: Piece) -> Piece:
        """The texts of JSON lines, with NULs between them."""
        texts = []
        for number, line in enumerate(piece.text.split("\n"), piece.line):
            try:
                if line.strip():
                    texts.append(_text_of(line, self._options.field).replace("\0", " "))
            except InputError as error:
                self._reader.reject(error.cause, piece.source, number)
        return Piece("\0".join(texts), piece.source, piece.line, self._options.line_breaks, True)


def _text_of(line: str, field: str) -> str:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"expected one JSON object a line ({getattr(error, 'msg', error)})"
        ) from None
    if not isinstance(record, dict):
        raise InputError("expected one JSON object a line")
    if field not in record:
        names = ", ".join(map(repr, list(record)[:10])) or "none"
        raise InputError(f"no field {field!r}; name another with --field (this record has {names})")
    text = record[field]
    if not isinstance(text, str):
        raise InputError(
            f"the field {field!r} is not a string; --errors skip passes over such records"
        )
    return text
