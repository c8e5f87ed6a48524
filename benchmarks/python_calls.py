"""Calls from Python"""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

from fanograms import Ngrams

from .bench import ICELANDIC, Bench, megabytes
from .harness import Row, each_call, interleave, nanoseconds, one_call
from .tables import Query, Tables

QUERIES = 400_000
PEER_QUERIES = 20_000  # Icegrams takes the first of the same queries
TARGETS = {"freq": "20x", "logprob": "25x", "freq_batch": "40x"}


def run(bench: Bench) -> Iterator[Row]:
    for name in ICELANDIC:
        tables, icegrams = bench.tables(name), bench.icegrams(name)
        ngrams = tables.ngrams
        uniform, _ = tables.draw(3, QUERIES, 1, by_count=False)
        by_count, _ = tables.draw(3, QUERIES, 2, by_count=True)
        for label, queries in (("uniform", uniform), ("by count", by_count)):
            yield from _lookups(name, label, ngrams, icegrams, queries, TARGETS)
        for label, queries in (
            ("misses", tables.misses(QUERIES, 3)),
            ("unknown words", tables.unknown(QUERIES, 4)),
            ("bigrams", [words[1:] for words in by_count]),
            ("unigrams", [words[2:] for words in by_count]),
        ):
            yield from _lookups(name, label, ngrams, icegrams, queries, {"freq": "", "logprob": ""})
        yield from _successors(name, ngrams, icegrams, [w[:2] for w in by_count], 1000, "40x")
        yield from _successors(name, ngrams, icegrams, [w[:1] for w in by_count], 100, "300x")
        yield from _threads(name, ngrams, uniform)
    for name in ("alice", "english", "is2019"):
        yield from _beside_dict(name, bench.tables(name))


def _lookups(
    name: str,
    label: str,
    ngrams: Ngrams,
    icegrams: Any,
    queries: list[Query],
    calls: dict[str, str],
) -> Iterator[Row]:
    few = queries[:PEER_QUERIES]
    assert list(ngrams.freq_batch(queries)) == [ngrams.freq(*words) for words in queries]
    for words in few if icegrams else ():
        assert ngrams.freq(*words) == icegrams.freq(*words)
        assert math.isclose(ngrams.logprob(*words), icegrams.logprob(*words), abs_tol=1e-9)
    for call, target in calls.items():
        sides = [(one_call if "batch" in call else each_call)(getattr(ngrams, call), queries)]
        if icegrams:
            sides.append(each_call(getattr(icegrams, call.removesuffix("_batch")), few))
        ours, *peer = interleave(*sides)
        yield Row(f"{call}, {label}", name, "ns", ours, "Icegrams", peer[0] if peer else [], target)


def _successors(
    name: str, ngrams: Ngrams, icegrams: Any, contexts: list[Query], few: int, target: str
) -> Iterator[Row]:
    calls = [(10, *context) for context in contexts[:100_000]]
    sides = [each_call(ngrams.succ, calls)]
    if icegrams:
        for context in contexts[:few]:
            ours, theirs = (
                [side.freq(*context, word) for word, _ in side.succ(10, *context)]
                for side in (ngrams, icegrams)
            )
            assert ours == theirs
        sides.append(each_call(icegrams.succ, calls[:few]))
    ours, *peer = ([time / 1000 for time in times] for times in interleave(*sides))
    work = f"succ(10) after {('one word', 'two words')[len(contexts[0]) - 1]}"
    yield Row(work, name, "µs", ours, "Icegrams", peer[0] if peer else [], target)


def _threads(name: str, ngrams: Ngrams, queries: list[Query]) -> Iterator[Row]:
    ids = ngrams.ids(chain.from_iterable(queries))
    assert ngrams.freq_ids(ids, 3) == ngrams.freq_batch(queries)

    def timer(call: Callable[[Any], object], parts: Sequence[Any]) -> Callable[[], float]:
        return lambda: nanoseconds(lambda: list(pool.map(call, parts)), len(queries))

    half = len(queries) // 2
    with ThreadPoolExecutor(2) as pool:
        for work, call, items, cut in (
            ("freq_batch", ngrams.freq_batch, queries, half),
            ("freq_ids", lambda part: ngrams.freq_ids(part, 3), ids, 3 * half),
        ):
            two, one = interleave(timer(call, [items[:cut], items[cut:]]), timer(call, [items]))
            yield Row(f"{work}, two threads", name, "ns", two, "one thread", one)


def _beside_dict(name: str, tables: Tables) -> Iterator[Row]:
    ids, counts = tables.level(3)
    table = dict(zip(zip(*tables.words[ids.T], strict=True), counts.tolist(), strict=True))
    queries, expected = tables.draw(3, QUERIES, 1, by_count=False)
    assert (
        [table[words] for words in queries] == [tables.ngrams.freq(*w) for w in queries] == expected
    )
    ours, theirs = interleave(
        each_call(tables.ngrams.freq, queries),
        each_call(lambda *words: table.get(words, 0), queries),
    )
    yield Row("freq, uniform", name, "ns", ours, "dict", theirs)
    size = sum(map(sys.getsizeof, chain([table], table, tables.words))) / 1e6
    yield Row("memory", name, "MB", [megabytes(tables.path)], "dict of trigrams", [size])
