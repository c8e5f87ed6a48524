"""The ``fanograms`` command. Each module here adds a group of subcommands."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence

from .. import __version__
from ..errors import Error
from . import assisting, building, inspecting, modelling, querying

# What a shell reports for a process that the signal killed.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="fanograms", description="Build and query compressed n-gram databases."
    )
    parser.add_argument("--version", action="version", version=f"fanograms {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for group in (building, inspecting, querying, modelling, assisting):
        group.add_commands(commands)
    options = parser.parse_args(arguments)

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return _PIPE_CLOSED
    except OSError as error:
        _drop_output()
        return _complain(f"{error.filename}: {error.strerror}" if error.filename else error)
    except MemoryError:
        return _complain("out of memory")
    except (Error, ValueError) as error:
        return _complain(error)
    return 0


def _complain(message: object) -> int:
    print(f"fanograms: {message}", file=sys.stderr)
    return 1


def _drop_output() -> None:
    """Keeps the interpreter's last flush from failing a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
