"""The progress bar of a long build."""

import sys
import time
from typing import Any

_QUIET_SECONDS = 1.0


class Progress:
    """Draws nothing until the build has run for a second, nor unless ``shown``.

    :param shown: by default, whether standard error is a terminal.
    """

    def __init__(self, shown: bool | None) -> None:
        self._shown = sys.stderr is not None and sys.stderr.isatty() if shown is None else shown
        self._start = time.monotonic()
        self._bar: Any = None
        self._stage = ("", 0)

    def show(self, stage: str, done: int, total: int) -> None:
        """``done`` and ``total`` are in any one unit; a total of 0 is unknown."""
        if not self._shown or time.monotonic() - self._start < _QUIET_SECONDS:
            return
        done = min(done, total or done)
        if self._bar is None or self._stage != (stage, total):
            from tqdm import tqdm

            self.clear()
            self._stage = (stage, total)
            self._bar = tqdm(
                desc=stage,
                initial=done,
                total=total or None,
                leave=False,
                miniters=0,
                bar_format="{l_bar}{bar}| {elapsed}<{remaining}" if total else "{desc} {elapsed}",
            )
        self._bar.update(done - self._bar.n)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
