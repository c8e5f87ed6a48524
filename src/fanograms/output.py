"""Replaces a file so that its name always leads to a whole one."""

import errno
import glob
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_TAG_BYTES = 6


def resolve_target(path: str | os.PathLike[str]) -> Path:
    """The real file behind ``path``. Raises now what replacing it would raise later."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        code = errno.EISDIR if target.is_dir() else errno.EINVAL
        raise OSError(code, "The output must be a regular file", os.fspath(path))
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "No such folder", str(target.parent))
    if not os.access(target.parent, os.W_OK):
        raise PermissionError(errno.EACCES, "Cannot write to the folder", str(target.parent))
    return target


@contextmanager
def replacing(target: Path) -> Iterator[BinaryIO]:
    """Yields a new file beside ``target``, which takes its name if the block ends cleanly."""
    stem = f".{target.name[:48]}."
    for stale in target.parent.glob(f"{glob.escape(stem)}{'?' * 2 * _TAG_BYTES}.partial"):
        _remove_if_abandoned(stale)
    partial = target.with_name(f"{stem}{secrets.token_hex(_TAG_BYTES)}.partial")
    try:
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            if sys.platform != "win32":
                with suppress(OSError):  # a file system without locks is never cleaned
                    _lock(file)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "win32":
                file.close()
            partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        partial.unlink(missing_ok=True)
    _sync_folder(target.parent)


@contextmanager
def exclusive_use(path: Path) -> Iterator[None]:
    """Makes those who read a file in order to replace it take turns, so that no change is lost."""
    if sys.platform == "win32":
        yield
        return
    while True:
        with path.open("rb") as file:
            _lock(file, wait=True)
            if os.path.samestat(os.fstat(file.fileno()), path.stat()):  # else it was just replaced
                yield
                return


def _lock(file: BinaryIO, wait: bool = False) -> None:
    import fcntl

    fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))


def _remove_if_abandoned(partial: Path) -> None:
    """A killed build leaves its file behind. A live one locks it before it writes."""
    with suppress(OSError):
        if sys.platform != "win32":  # where an open file cannot be removed anyway
            with partial.open("rb") as file:
                if not file.read(1):
                    return
                _lock(file)
        partial.unlink()


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # not every system can
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
