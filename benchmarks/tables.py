"""The n-grams of a database as NumPy arrays, and query sets drawn from them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fanograms import Ngrams
from fanograms._core import ffi, lib

Query = tuple[str, ...]


class Tables:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.ngrams = Ngrams(path)
        self._levels: dict[int, tuple[NDArray[np.uint32], NDArray[np.uint64]]] = {}

    def level(self, n: int) -> tuple[NDArray[np.uint32], NDArray[np.uint64]]:
        """Ids and counts, through the C interface: 77 million tuples would take minutes."""
        if n not in self._levels:
            size = self.ngrams.info["ngrams"][n - 1]
            ids, counts = np.empty((size, n), np.uint32), np.empty(size, np.uint64)
            db, cursor = ffi.new("fg_db**"), ffi.new("fg_cursor**")
            assert lib.fg_open(bytes(self.path), 0, db) == lib.fg_cursor_open(db[0], n, cursor) == 0
            buffers = ffi.from_buffer("uint32_t[]", ids), ffi.from_buffer("uint64_t[]", counts)
            assert lib.fg_cursor_read(cursor[0], size, *buffers) == size
            lib.fg_cursor_close(cursor[0])
            lib.fg_close(db[0])
            self._levels[n] = ids, counts
        return self._levels[n]

    @cached_property
    def words(self) -> NDArray[np.object_]:
        return np.array([word for (word,), _ in self.ngrams.ngrams(1)], object)

    def spell(self, ids: NDArray[np.uint32]) -> list[Query]:
        """Each word is an object of its own, as it is when a program has just cut up a text."""
        return [tuple("\0".join(row).split("\0")) for row in self.words[ids].tolist()]

    def draw(self, n: int, size: int, seed: int, by_count: bool) -> tuple[list[Query], list[int]]:
        """Stored n-grams and their counts."""
        ids, counts = self.level(n)
        rng = np.random.default_rng(seed)
        if by_count:
            totals = np.cumsum(counts)
            picks = np.searchsorted(totals, rng.integers(0, totals[-1], size, np.uint64), "right")
        else:
            picks = rng.integers(0, len(counts), size)
        return self.spell(ids[picks]), counts[picks].tolist()

    def misses(self, size: int, seed: int) -> list[Query]:
        """Absent trigrams that cost a whole search, since both of their bigrams are stored."""
        trigrams, _ = self.level(3)
        bigrams, _ = self.level(2)
        rng = np.random.default_rng(seed)
        begins = np.searchsorted(bigrams[:, 0], np.arange(len(self.words) + 1))
        ids = trigrams[rng.integers(0, len(trigrams), 4 * size)]
        first, last = begins[ids[:, 1]], begins[ids[:, 1] + 1]
        ids[:, 2] = bigrams[rng.integers(first, last), 1]
        return self.spell(ids[np.asarray(self.ngrams.freq_ids(ids, 3)) == 0][:size])

    def unknown(self, size: int, seed: int) -> list[Query]:
        """Stored trigrams with one word misspelt."""
        queries, _ = self.draw(3, size, seed, by_count=False)
        return [(*q[: i % 3], q[i % 3] + "qx", *q[i % 3 + 1 :]) for i, q in enumerate(queries)]

    def running_text(self, corpus: Path, size: int) -> tuple[list[Query], list[int]]:
        """The first trigrams of the database's own corpus, in order."""
        with corpus.open(encoding="utf-8") as lines:
            sentences = (["", *line.split(), ""] for line in lines)
            queries = list(
                islice((q for s in sentences for q in zip(s, s[1:], s[2:], strict=False)), size)
            )
        counts = self.ngrams.freq_batch(queries)
        assert min(counts) > 0
        return queries, list(counts)

    def lines_by_frequency(self, n: int) -> Iterator[str]:
        """``words<TAB>count`` lines in trie order, with words ranked by falling count."""
        ranks = np.argsort(np.argsort(-self.level(1)[1].astype(np.int64), kind="stable"))
        ids, counts = self.level(n)
        keys = np.zeros(len(ids), np.int64)
        for column in ids.T:
            keys = keys * len(ranks) + ranks[column]
        order = np.argsort(keys)
        words = np.where(self.words == "", BOUNDARY, self.words)
        for picks in np.array_split(order, len(order) // 100_000 + 1):
            rows = zip(
                map(" ".join, words[ids[picks]].tolist()), counts[picks].tolist(), strict=True
            )
            yield "".join([f"{ngram}\t{count}\n" for ngram, count in rows])


BOUNDARY = "<s>"  # for programs that separate words by spaces


def write_queries(path: Path, queries: Iterable[Query], counts: Iterable[int]) -> None:
    """One ``words<TAB>count`` a line, which tongrams and lookup.cpp both read."""
    with path.open("w", encoding="utf-8") as out:
        for words, count in zip(queries, counts, strict=True):
            out.write(f"{' '.join(word or BOUNDARY for word in words)}\t{count}\n")
