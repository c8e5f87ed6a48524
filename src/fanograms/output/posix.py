"""Locking and renaming where an open file can be removed or replaced."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def _open_to_lock(path: Path) -> BinaryIO:
    """NFS gives an exclusive lock only on a file that is open for writing."""
    return path.open("r+b") if os.access(path, os.W_OK) else path.open("rb")


def claim(file: BinaryIO) -> None:
    """Marks a new file, before anything is written, as that of a live process."""
    with suppress(OSError):  # a file system without locks is never cleaned
        fcntl.flock(file, fcntl.LOCK_EX)


def remove_if_abandoned(partial: Path, is_fresh: bool) -> None:
    with _open_to_lock(partial) as file:
        if file.read(1) or not is_fresh:  # else its owner may be about to claim it
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            partial.unlink()


def rename(file: BinaryIO, target: Path, aside: Path) -> None:
    Path(file.name).replace(target)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def exclusive_use(path: Path) -> Iterator[None]:
    while True:
        with _open_to_lock(path) as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            if os.path.samestat(os.fstat(file.fileno()), path.stat()):  # else it was just replaced
                yield
                return
