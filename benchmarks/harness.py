"""Interleaved timing, and the rows that it gives."""

import gc
import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import median

ROUNDS = 5

Side = Callable[[], float]


@dataclass
class Row:
    """Our samples and a peer's, taken in turns. Lower is better, so the ratio is peer / ours."""

    work: str
    data: str
    unit: str
    ours: list[float]
    peer: str = ""
    theirs: list[float] = field(default_factory=list)
    target: str = ""

    def cells(self) -> list[str]:
        cells = [self.work, self.data, self._figure(self.ours), "", "", self.target]
        if self.theirs:
            cells[3] = f"{self.peer} {self._figure(self.theirs)}"
        if self.theirs and self.unit not in ("%", "") and min(self.ours) > 0.005:
            ratios = [b / a for a, b in zip(self.ours, self.theirs, strict=True)]
            spread = f" ({_round(min(ratios))}-{_round(max(ratios))})" if len(ratios) > 1 else ""
            cells[4] = f"{_round(median(ratios))}x{spread}"
        return cells

    def _figure(self, samples: list[float]) -> str:
        value = median(samples)
        digits = {"MB": f"{value:,.1f}", "%": f"{value:.2f}", "": f"{value:,.3f}"}
        return f"{digits.get(self.unit) or _round(value)} {self.unit}".strip()


def _round(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{float(f'{value:.3g}'):g}"


def interleave(*sides: Side, rounds: int = ROUNDS) -> list[list[float]]:
    """The samples of each side. Each round runs every side once."""
    samples = [[side() for side in sides] for _ in range(rounds)]
    return [list(column) for column in zip(*samples, strict=True)]


def nanoseconds(run: Callable[[], object], items: int) -> float:
    """For each item. The collector is off, or it would time the size of the query sets."""
    gc.disable()
    try:
        start = time.perf_counter_ns()
        run()
        return (time.perf_counter_ns() - start) / items
    finally:
        gc.enable()


def each_call(function: Callable[..., object], queries: Sequence[tuple[object, ...]]) -> Side:
    """Times ``function`` with its arguments written out, as programs call it, loop included."""

    def loop() -> None:
        if len(queries[0]) == 3:
            for a, b, c in queries:
                function(a, b, c)
        else:
            for arguments in queries:
                function(*arguments)

    return lambda: nanoseconds(loop, len(queries))


def one_call(function: Callable[..., object], items: Sequence[object], *more: object) -> Side:
    return lambda: nanoseconds(lambda: function(items, *more), len(items))


def output(*command: object, **options: object) -> str:
    return subprocess.check_output([*map(str, command)], text=True, **options)


# A child's peak memory starts from its parent's, so a small process starts each command.
_LAUNCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True)
if done.returncode:
    sys.exit(done.stderr.decode())
seconds, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([seconds, usage.ru_maxrss, usage.ru_utime + usage.ru_stime, done.stdout.decode()]))
"""


class Commands:
    """A side that runs commands in turn. It returns their seconds, and notes their peak MB."""

    def __init__(self, *commands: Sequence[object]) -> None:
        self._commands = commands
        self.peaks: list[float] = []
        self.processor_seconds, self.printed = 0.0, ""  # of the latest round

    def __call__(self) -> float:
        runs = [json.loads(output(sys.executable, "-c", _LAUNCHER, *c)) for c in self._commands]
        seconds, kibibytes, processor_seconds, printed = zip(*runs, strict=True)
        self.peaks.append(max(kibibytes) * 1024 / 1e6)
        self.processor_seconds, self.printed = sum(processor_seconds), "".join(printed)
        return sum(seconds)


def fanograms_command(*arguments: object) -> list[object]:
    return [sys.executable, "-m", "fanograms", *arguments]
