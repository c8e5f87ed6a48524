"""Files, folders and standard input, as streams of bytes or of decoded text."""

import codecs
import copy
import io
import os
import stat
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from . import archives
from .errors import InputError

StrPath = str | os.PathLike[str]

_CHUNK_SIZE = 1 << 19

# What cannot be decoded becomes NUL, which no text holds. So one search finds it and its line.
codecs.register_error("fanograms.nul", lambda error: ("\0", error.end))


class _Span(io.RawIOBase):
    def __init__(self, file: io.BufferedReader, start: int, end: int) -> None:
        self._file, self._left = file, end - start
        file.seek(start)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._file.readinto(memoryview(buffer)[: self._left])
        self._left -= size
        return size


class Source:
    """One file, or standard input for the path ``-``. That of a regular file can be pickled."""

    def __init__(self, path: StrPath) -> None:
        self._path = None if path == "-" else Path(path)
        self.name = "standard input" if self._path is None else os.fspath(path)
        self._suffix = self._path.suffix.lower() if self._path else ""
        self._status = self._path.stat() if self._path else None
        self.size = self._status.st_size if self._status else 0
        self.start = 0
        self.is_compressed = self._suffix in archives.SUFFIXES
        self.is_regular = self._status is not None and stat.S_ISREG(self._status.st_mode)
        self._end: int | None = None
        self._file: BinaryIO | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_path": self._path and self._path.resolve(), "_file": None}

    def span(self, start: int, end: int) -> "Source":
        """Some of the bytes of a regular file that is not compressed."""
        part = copy.copy(self)
        part.start, part._end, part.size = start, end, end - start
        return part

    def is_file(self, other: Path) -> bool:
        try:
            return os.path.samestat(self._status or os.fstat(sys.stdin.fileno()), other.stat())
        except OSError:
            return False

    def is_unchanged(self) -> bool:
        """As far as another machine can tell."""
        with suppress(OSError):
            if self._path and self._status:
                return self._path.stat().st_size == self._status.st_size
        return False

    def bytes_read(self) -> int:
        """How far into the stored, perhaps compressed, file the reading has come."""
        return self._file.tell() - self.start if self._file and self.is_regular else 0

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """The content, decompressed as the name's ending says."""
        if self._path is None:
            yield sys.stdin.buffer
            return
        with ExitStack() as stack:
            self._file = stack.enter_context(self._path.open("rb"))
            stack.callback(setattr, self, "_file", None)
            content: Any = self._file
            damage: tuple[type[Exception], ...] = ()
            if self.is_compressed and self.is_regular and self.size == 0:
                raise InputError("the archive is cut short: it is empty", self.name)
            if self.is_compressed:
                content, damage = archives.decompressing(self._suffix, self._file)
            elif self._end is not None:
                content = io.BufferedReader(_Span(content, self.start, self._end))
            try:
                yield stack.enter_context(content)
            except damage as error:
                raise InputError(
                    f"the archive is damaged or cut short ({error})", self.name
                ) from None

    def chunks(self) -> Generator[bytes]:
        with self.open() as content:
            while chunk := content.read(_CHUNK_SIZE):
                yield chunk

    def text(self, encoding: str) -> Generator[str]:
        """Chunks with ``\\n`` for every line end, no byte order marks, and NUL for bad bytes."""
        with self.open() as content:
            reader = io.TextIOWrapper(content, encoding, "fanograms.nul")
            try:
                yield from _without_marks(iter(lambda: reader.read(_CHUNK_SIZE), ""))
            except UnicodeError as error:  # UTF-16 and UTF-32 raise it for a missing mark
                raise InputError(f"{error}; check --encoding", self.name) from None
            finally:
                reader.detach()


class TextSource(Source):
    """A string, read as a file of it would be."""

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}")
        super().__init__("-")
        self.name = "the text"
        self._text = text

    def is_file(self, other: Path) -> bool:
        return False

    def text(self, encoding: str) -> Generator[str]:
        text = self._text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")
        starts = range(0, len(text), _CHUNK_SIZE)
        return _without_marks(text[start : start + _CHUNK_SIZE] for start in starts)


def _without_marks(chunks: Iterable[str]) -> Generator[str]:
    """Files that were joined end to end have their byte order marks at the starts of lines."""
    at_line_start = True
    for chunk in chunks:
        if "\ufeff" in chunk:
            chunk = chunk.replace("\n\ufeff", "\n")
            chunk = chunk.removeprefix("\ufeff") if at_line_start else chunk
        at_line_start = chunk.endswith("\n")
        yield chunk


def find_sources(paths: Iterable[StrPath], output: Path | None = None) -> list[Source]:
    """A folder stands for the files in it and below it, except hidden ones and the ``output``."""
    sources = []
    for path in paths:
        if path == "-" or not Path(path).is_dir():
            sources.append(Source(path))
            continue
        found = [s for s in map(Source, _files_below(path)) if not (output and s.is_file(output))]
        if not found:
            raise InputError("the folder holds no files", os.fspath(path))
        sources += found
    return sources


def _files_below(top: StrPath) -> Iterator[Path]:
    """Links are followed, but no folder is read twice."""

    def fail(error: OSError) -> None:
        raise error

    seen = set()
    for folder, folders, files in os.walk(top, onerror=fail, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(folder, name) for name in sorted(files) if not name.startswith("."))
