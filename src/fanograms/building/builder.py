"""The public face of building."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from .._core import ffi, lib
from .._native import NUMBERS, chunks, flatten
from ..errors import InputError
from ..ngrams import Ngrams
from ..spelling_rules import lower_words
from . import icegrams
from .core import Core
from .feeding import Piece, Reading, feed, line_pieces
from .output import replacing, resolve_target
from .progress import Progress
from .settings import (
    MAX_COUNT,
    MAX_ORDER,
    Settings,
    memory_bytes,
    min_counts,
    plain_metadata,
    whole_number,
)
from .sources import Source, StrPath, find_sources
from .summary import BuildSummary

FORMATS = ("tokens", "icegrams")

_SENTENCES = "sentences as lists of words, such as [['a', 'b'], ['c']]"
_COUNTS = "(words, count) pairs, such as [(('a', 'b'), 7)]"


class Builder:
    """Counts n-grams, and writes the database when its ``with`` block ends cleanly.

    Each ``add_`` call takes effect whole or, if it raises, not at all.

    :param order: the length of the longest n-grams, from 1 to 5.
    :param min_count: the least count that is kept: one number for every order above 1, or one
        for each order. Words under the first number become ``[UNK]``.
    :param lowercase: apply :meth:`str.lower` to every word but the placeholders.
    :param metadata: anything that JSON can hold, such as a language tag or a licence.
    :param memory: the budget beyond which sorted runs go to scratch space.
    :param threads: by default, one for each processor.
    :param scratch: the folder for scratch space; by default, the database's.
    :param progress: show a progress bar; by default, only on a terminal.
    """

    def __init__(
        self,
        path: StrPath,
        *,
        order: int = 3,
        min_count: int | Sequence[int] = 1,
        lowercase: bool = False,
        metadata: Mapping[str, Any] | None = None,
        memory: int | str = "1G",
        threads: int | None = None,
        scratch: StrPath | None = None,
        progress: bool | None = None,
    ) -> None:
        self._start = time.monotonic()
        self._order = whole_number(order, "order", 1, MAX_ORDER)
        self._settings = Settings(
            min_counts(min_count, self._order), bool(lowercase), None, plain_metadata(metadata)
        )
        self._name = os.fspath(path)
        self._target = resolve_target(path)
        self._skipped = 0
        self._notes: dict[str, None] = {}
        #: Set once the database has been written.
        self.summary: BuildSummary | None = None
        self._open_core: Core | None = Core(
            self._order,
            _processors() if threads is None else whole_number(threads, "threads", 1, 1024),
            memory_bytes(memory),
            self._target.parent if scratch is None else Path(scratch),
            Progress(progress),
        )

    @property
    def _core(self) -> Core:
        if self._open_core is None:
            raise ValueError("the builder has finished or was closed")
        return self._open_core

    def add_file(self, path: StrPath, **options: Any) -> None:
        """Counts a file, all the files in a folder, or standard input for ``"-"``.

        :param format: one of the formats in the manual.
        :param encoding: of a text format.
        :param errors: ``"skip"`` skips and counts bad records, instead of stopping at the first.
        """
        self._add_files([path], **options)

    def _add_files(
        self,
        paths: Iterable[StrPath],
        format: str = "tokens",
        encoding: str = "utf-8",
        errors: str = "strict",
    ) -> None:
        if format not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
        reading = Reading.of(encoding, errors)
        sources = find_sources(paths)
        for source in sources:
            if source.is_file(self._target):
                raise InputError(
                    "it is both an input and the output; choose another output", source.name
                )
        with self._core.transaction():
            if format == "icegrams":
                for source in sources:
                    icegrams.add_model(self._core, source)
            else:
                feed(self._core, self._pieces(sources, reading))
        self._skipped += reading.skipped

    def _pieces(self, sources: list[Source], reading: Reading) -> Iterator[Piece]:
        done, total = 0, sum(source.size for source in sources)
        for source in sources:
            for piece in line_pieces(source, reading):
                yield piece
                self._core.progress.show("reading", done + source.bytes_read(), total)
            done += source.size

    def add_sentences(self, sentences: Iterable[Iterable[str]]) -> None:
        """Counts sentences that are already cut into words, which are taken as they are."""
        with self._core.transaction():
            for chunk in chunks(sentences, _SENTENCES):
                self._core.add_lists(lib.fg_add_sentences, *flatten(chunk, _SENTENCES))

    def add_counts(
        self, counts: Iterable[tuple[Iterable[str], int]] | Mapping[tuple[str, ...], int]
    ) -> None:
        """Adds ``(words, count)`` pairs, or the items of a mapping such as a ``Counter``."""
        with self._core.transaction():
            for chunk in chunks(counts.items() if isinstance(counts, Mapping) else counts, _COUNTS):
                try:
                    ngrams, numbers = zip(*chunk, strict=True)
                except (TypeError, ValueError):
                    raise TypeError(f"expected {_COUNTS}") from None
                self._core.add_lists(lib.fg_add_counts, *flatten(ngrams, _COUNTS), _pack(numbers))

    def finish(self) -> BuildSummary:
        """Writes the database. The end of a ``with`` block calls this."""
        core = self._core
        try:
            if self._settings.lowercase:
                core.respell(lower_words)
            settings = self._settings.to_json()
            core.run(lib.fg_encode, self._settings.min_count, settings, len(settings))
            with replacing(self._target) as file:
                core.run(lib.fg_write, file.fileno())
                # It counts only once it reads back.
                with Ngrams(file.name) as written:
                    info = written.info
        finally:
            self.close()
        self.summary = BuildSummary(
            path=self._name,
            size=info["size"],
            order=self._order,
            words=info["words"],
            ngrams=tuple(info["ngrams"]),
            sentences=core.tally.sentences,
            tokens=core.tally.words,
            rows=core.tally.rows,
            skipped=self._skipped,
            oversized_words=core.tally.oversized_words,
            notes=tuple(self._notes),
            seconds=time.monotonic() - self._start,
        )
        return self.summary

    def close(self) -> None:
        """Gives up a build that has not finished, and leaves the target as it was."""
        core, self._open_core = self._open_core, None
        if core is not None:
            core.close()

    def __enter__(self) -> "Builder":
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        if failure is None and self._open_core is not None:
            self.finish()
        self.close()


def build(inputs: StrPath | Iterable[StrPath], path: StrPath, **options: Any) -> BuildSummary:
    """Builds the database ``path`` from one or more files or folders.

    It takes the keywords of :class:`Builder` and of :meth:`Builder.add_file`.
    """
    reading = {
        name: options.pop(name) for name in ("format", "encoding", "errors") if name in options
    }
    with Builder(path, **options) as builder:
        builder._add_files([inputs] if isinstance(inputs, str | os.PathLike) else inputs, **reading)
        return builder.finish()


def _processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _pack(counts: Sequence[Any]) -> Any:
    for count in counts:
        if not hasattr(count, "__index__"):
            raise TypeError(f"a count must be an int, not {type(count).__name__}")
        if not 0 <= count <= MAX_COUNT:
            raise InputError(f"a count must be from 0 to 2^63 - 1, not {count}")
    return ffi.new(NUMBERS, counts)
