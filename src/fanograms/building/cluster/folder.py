"""The folder in which the client and the workers leave files for each other."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..core import Core

# It waits for a line, or for its input to end with the client. Renaming the folder first
# keeps tasks that are still running from adding to it.
_JANITOR = """
import os, shutil, sys
sys.stdin.readline()
os.rename(sys.argv[1], doomed := sys.argv[1] + ".old")
shutil.rmtree(doomed)
"""


@contextmanager
def shared_folder(scratch: Path) -> Iterator[Path]:
    """A new private folder, which is removed even if this process is killed."""
    folder = Path(tempfile.mkdtemp(prefix=".fanograms-", dir=scratch.resolve()))
    command = [sys.executable, "-I", "-S", "-c", _JANITOR, str(folder)]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as janitor:
        try:
            yield folder
        finally:
            janitor.communicate(b"\n")  # a forked child may be holding the pipe open


def run_step(
    core: Core,
    step: Callable[..., int],
    *arguments: object,
    reads: Sequence[Path] = (),
    writes: Path | None = None,
) -> None:
    """Passes the descriptors of the files after the ``arguments``.

    The file that it ``writes`` appears whole, so a task can be run again, or twice at once.
    """
    with ExitStack() as stack:
        files = [stack.enter_context(path.open("rb")).fileno() for path in reads]
        if writes:
            output, partial = tempfile.mkstemp(dir=writes.parent)
            stack.callback(os.close, output)
            files.append(output)
        core.run(step, *arguments, *files)
    if writes:
        Path(partial).replace(writes)
