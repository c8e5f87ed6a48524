"""Replaces a file so that its name always leads to a whole one."""

import errno
import glob
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform == "win32":
    from . import windows as _system
else:
    from . import posix as _system

_TAG_BYTES = 6
_FRESH_SECONDS = 600


def resolve_target(path: str | os.PathLike[str]) -> Path:
    """The real file behind ``path``. Raises now what replacing it would raise later."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        code = errno.EISDIR if target.is_dir() else errno.EINVAL
        raise OSError(code, "The output must be a regular file", os.fspath(path))
    writable_folder(target.parent)
    return target


def writable_folder(folder: Path) -> Path:
    if not folder.is_dir():
        raise FileNotFoundError(errno.ENOENT, "No such folder", str(folder))
    if not os.access(folder, os.W_OK):
        raise PermissionError(errno.EACCES, "Cannot write to the folder", str(folder))
    return folder


@contextmanager
def replacing(target: Path) -> Iterator[BinaryIO]:
    """Yields a new file beside ``target``, which takes its name if the block ends cleanly."""
    for stale in _siblings(target, "partial"):
        with suppress(OSError):
            _system.remove_if_abandoned(stale, time.time() - stale.stat().st_mtime < _FRESH_SECONDS)
    partial = _new_sibling(target, "partial")
    try:
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            _system.claim(file)
            yield file
            file.flush()
            os.fsync(file.fileno())
            _system.rename(file, target, _new_sibling(target, "replaced"))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        partial.unlink(missing_ok=True)
    for replaced in _siblings(target, "replaced"):
        with suppress(OSError):
            replaced.unlink()


def exclusive_use(path: Path) -> AbstractContextManager[None]:
    """Makes those who read a file in order to replace it take turns, so that no change is lost."""
    return _system.exclusive_use(path)


def _new_sibling(target: Path, kind: str) -> Path:
    return target.with_name(f".{target.name[:48]}.{secrets.token_hex(_TAG_BYTES)}.{kind}")


def _siblings(target: Path, kind: str) -> Iterator[Path]:
    return target.parent.glob(f".{glob.escape(target.name[:48])}.{'?' * 2 * _TAG_BYTES}.{kind}")
