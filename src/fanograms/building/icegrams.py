"""Imports an Icegrams model."""

import gzip
import struct
import zlib

from .._core import ffi, lib
from ..errors import InputError
from ..sources import Source
from .core import Core

_GZIP_WORDS = b"Reynir 001.00.00"
_PLAIN_WORDS = b"Reynir 002.00.00"
_WORDS_OFFSET_AT = 52


def add_model(core: Core, source: Source) -> None:
    with source.open() as file:
        version = file.read(len(_GZIP_WORDS))
        if version not in (_GZIP_WORDS, _PLAIN_WORDS):
            raise InputError("not an Icegrams model of format 1 or 2", source.name)
        model = bytearray(version)
        while chunk := file.read(1 << 20):
            model += chunk
    try:
        words = _unzip_words(model) if version == _GZIP_WORDS else b""
        core.run(lib.fg_add_icegrams, ffi.from_buffer(model), len(model), words, len(words))
    except InputError as error:
        raise InputError(error.cause, source.name) from None


def _unzip_words(model: bytearray) -> bytes:
    try:
        (start,) = struct.unpack_from("<I", model, _WORDS_OFFSET_AT)
        (index_entries,) = struct.unpack_from("<I", model, start)
        if words := gzip.decompress(model[start + 4 + 4 * index_entries :]):
            return words
    except (struct.error, OSError, EOFError, zlib.error):
        pass
    raise InputError("the Icegrams model is damaged or cut short")
