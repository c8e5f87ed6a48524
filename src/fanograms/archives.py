"""Compressed files, known by the endings of their names."""

import io
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, BinaryIO

_MODULES = {
    ".gz": "gzip",
    ".bz2": "bz2",
    ".xz": "lzma",
    ".zst": "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd",
}
SUFFIXES = frozenset(_MODULES)


def compressing(suffix: str, file: BinaryIO) -> Any:
    return import_module(_MODULES[suffix]).open(file, "wb")


def decompressing(suffix: str, file: BinaryIO) -> tuple[Any, tuple[type[Exception], ...]]:
    """The content of ``file``, and what reading it raises when it is damaged."""
    module = import_module(_MODULES[suffix])
    if suffix == ".gz":
        return module.open(file), (EOFError, OSError, import_module("zlib").error)
    if suffix == ".bz2":
        return io.BufferedReader(_Streams(file, module.BZ2Decompressor)), (EOFError, OSError)
    if suffix == ".xz":
        streams = _Streams(file, module.LZMADecompressor)
        return io.BufferedReader(streams), (EOFError, module.LZMAError)
    return module.open(file), (EOFError, module.ZstdError)


class _Streams(io.RawIOBase):
    """Streams end to end. ``bz2.open`` and ``lzma.open`` stop in silence at a damaged later one."""

    def __init__(self, file: BinaryIO, decompressor: Callable[[], Any]) -> None:
        self._file, self._new, self._stream = file, decompressor, decompressor()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        content = b""
        while not content:
            packed = b""
            if self._stream.eof:
                packed = self._stream.unused_data
                while not (packed := packed.lstrip(b"\0")):  # padding
                    if not (packed := self._file.read(1 << 16)):
                        return 0
                self._stream = self._new()
            elif self._stream.needs_input and not (packed := self._file.read(1 << 16)):
                raise EOFError("it ends inside a stream")
            content = self._stream.decompress(packed, len(buffer))
        buffer[: len(content)] = content
        return len(content)
