"""Opening and start-up"""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from .bench import Bench
from .harness import Commands, Row, fanograms_command, interleave, output

# Prints the milliseconds to open, those to open and answer, and the private MB after many answers.
_OPEN = """
import re, sys, time
from {module} import Ngrams
def private():
    return int(re.search(r"RssAnon:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024 / 1e6
before, start = private(), time.perf_counter()
ngrams = Ngrams()
opened = time.perf_counter()
assert ngrams.freq("það", "er", "ekki") == 74564
answered = time.perf_counter()
for word, _ in ngrams.succ(100, "það", "er"):
    ngrams.logprob("er", word, "og")
print(1000 * (opened - start), 1000 * (answered - start), private() - before)
"""


def run(bench: Bench) -> Iterator[Row]:
    files = {"fanograms": bench.database("is2026")}
    if bench.module("icegrams"):
        files["icegrams"] = bench.data / "is2026.bin"

    def row(work: str, unit: str, figure: int, cold: bool = False, target: str = "") -> Row:
        sides = [lambda m=m, p=p: _open(bench, m, p, cold)[figure] for m, p in files.items()]
        ours, *peer = interleave(*sides)
        return Row(work, "is2026", unit, ours, "Icegrams", peer[0] if peer else [], target)

    yield row("first open in a process", "ms", 0, target="10x")
    yield row("private memory", "MB", 2, target="2 MB")
    yield row("open and first query, file cached", "ms", 1)
    yield row("open and first query, file not cached", "ms", 1, cold=True)

    command = Commands(fanograms_command("freq", "-d", files["fanograms"], "það", "er"))
    ours, bare = interleave(command, Commands([sys.executable, "-c", "pass"]), rounds=15)
    ours, bare = ([1000 * seconds for seconds in side] for side in (ours, bare))
    yield Row("the freq command", "is2026", "ms", ours, "empty Python program", bare)


def _open(bench: Bench, module: str, path: Path, cold: bool) -> list[float]:
    if cold:  # a copy, because pages that some process has mapped stay in the cache
        path = shutil.copyfile(path, bench.work / "cold")
        with path.open("rb") as file:
            os.fsync(file.fileno())
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    environment = os.environ | dict.fromkeys(("FANOGRAMS_DB", "ICEGRAMS_MODEL_FILE"), str(path))
    figures = output(sys.executable, "-c", _OPEN.format(module=module), env=environment)
    return [*map(float, figures.split())]
