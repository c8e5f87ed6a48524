"""Locking and renaming where an open file can be neither removed nor replaced."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

assert sys.platform == "win32"


def claim(file: BinaryIO) -> None:
    """Being open is enough."""


def remove_if_abandoned(partial: Path, is_fresh: bool) -> None:
    if not is_fresh:  # else its owner may have closed it to rename it
        partial.unlink()


def rename(file: BinaryIO, target: Path, aside: Path) -> None:
    """A target that readers have mapped can still be renamed, so it moves ``aside``."""
    file.close()
    try:
        Path(file.name).replace(target)
    except PermissionError:
        target.rename(aside)
        try:
            Path(file.name).rename(target)
        except BaseException:
            aside.rename(target)
            raise


@contextmanager
def exclusive_use(path: Path) -> Iterator[None]:
    """The lock is a file that the system removes when its owner closes it or dies."""
    name = path.with_name(f".{path.name[:48]}.lock")
    refusals = 0
    while True:
        try:
            lock = os.open(name, os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
            break
        except FileExistsError:
            refusals = 0
        except PermissionError:  # for a moment, while the last owner's is being removed
            if (refusals := refusals + 1) > 40:
                raise
        time.sleep(0.05)
    try:
        yield
    finally:
        os.close(lock)
