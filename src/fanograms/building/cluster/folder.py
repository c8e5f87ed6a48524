"""The folder in which the client and the workers leave files for each other."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from ..core import Core, native

# It waits for a line, or for its input to end with the client. It tries again while
# tasks that are still running hold files in the folder, or add to them.
_JANITOR = """
import os, shutil, sys, time
sys.stdin.readline()
for attempt in range(100):
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    if not os.path.exists(sys.argv[1]):
        break
    time.sleep(0.1)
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
        start_new_session=True,  # as with the flag, Ctrl-C does not reach it
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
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
    """Passes the open files after the ``arguments``.

    The file that it ``writes`` appears whole, so a task can be run again, or twice at once.
    """
    with ExitStack() as stack:
        files: list[IO[bytes]] = [stack.enter_context(path.open("rb")) for path in reads]
        if writes:
            partial = tempfile.NamedTemporaryFile(dir=writes.parent, delete=False)  # noqa: SIM115
            files.append(stack.enter_context(partial))
        core.run(step, *arguments, *map(native, files))
    if writes:
        Path(partial.name).replace(writes)
