"""The C interface, strings in"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from .bench import ICELANDIC, SOURCES, Bench, megabytes
from .harness import Row, Side, interleave, output
from .tables import Query, write_queries

QUERIES = 1_000_000


def run(bench: Bench) -> Iterator[Row]:
    for name in SOURCES:
        tables = bench.tables(name)
        uniform = _save(bench, "uniform", *tables.draw(3, QUERIES, 1, by_count=False))
        by_count = _save(bench, "by count", *tables.draw(3, QUERIES, 2, by_count=True))
        targets = ("2x", "4x") if name in ICELANDIC else ("", "")
        for queries in (uniform, by_count):
            yield from _beside_tongrams(bench, name, queries, targets)
        if name == "english":
            text, counts = tables.running_text(bench.data / "english.txt", QUERIES)
            yield from _beside_tongrams(bench, name, _save(bench, "running text", text, counts))
        if name not in ICELANDIC:
            continue
        for n, label in ((1, "unigrams"), (2, "bigrams")):
            queries = _save(bench, label, *tables.draw(n, QUERIES, 3, by_count=True))
            yield from _beside_tongrams(bench, name, queries)
        for label, absent in (
            ("misses", tables.misses(QUERIES, 4)),
            ("unknown words", tables.unknown(QUERIES, 5)),
        ):
            queries = _save(bench, label, absent, [0] * len(absent))
            ours, hits = interleave(_ours(bench, name, queries), _ours(bench, name, uniform))
            yield Row(f"single, {label}", name, "ns", ours, "our hits", hits, "1x")
        yield from _beside_tongrams(bench, name, uniform, cpu="portable")
        if name == "is2019" and bench.has("tongrams"):
            table = bench.tongrams_file(name, "hash")
            ours, theirs = interleave(_ours(bench, name, uniform), _tongrams(bench, table, uniform))
            yield Row("single, uniform", name, "ns", ours, "tongrams hash", theirs)
            sizes = [megabytes(bench.database(name))], [megabytes(table)]
            yield Row("memory", name, "MB", sizes[0], "tongrams hash", sizes[1])


def _save(bench: Bench, label: str, queries: list[Query], counts: list[int]) -> Path:
    path = bench.work / f"{label}.queries"
    write_queries(path, queries, counts)
    return path


def _beside_tongrams(
    bench: Bench, name: str, queries: Path, targets: tuple[str, str] = ("", ""), cpu: str = ""
) -> Iterator[Row]:
    sides = [_ours(bench, name, queries, mode, cpu) for mode in ("single", "batch")]
    if bench.has("tongrams"):
        sides.append(_tongrams(bench, bench.tongrams_file(name), queries))
    single, batch, *peer = interleave(*sides)
    for mode, ours, target in zip(("single", "batch"), (single, batch), targets, strict=True):
        work = ", ".join(filter(None, (mode, queries.stem, cpu)))
        yield Row(work, name, "ns", ours, "tongrams trie", peer[0] if peer else [], target)


def _ours(bench: Bench, name: str, queries: Path, mode: str = "single", cpu: str = "") -> Side:
    command = bench.program("lookup", with_core=True), bench.database(name), queries, mode
    return lambda: float(output(*command, env=os.environ | {"FANOGRAMS_CPU": cpu}))


def _tongrams(bench: Bench, index: Path, queries: Path) -> Side:
    command = bench.tongrams / "lookup_perf_test", index, queries, 1
    return lambda: 1000 * float(re.findall(r"per query: (\S+)", output(*command))[0])
