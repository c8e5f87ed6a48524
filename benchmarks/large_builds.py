"""Large builds"""

import json
import random
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median

from fanograms import Ngrams

from .bench import Bench, megabytes
from .harness import Commands, Row, fanograms_command, interleave


def run(bench: Bench) -> Iterator[Row]:
    built = bench.work / "large.fgm"

    def ours(corpus: Path, *flags: object) -> Commands:
        arguments = ["build", corpus, "-o", built, "--format", "tokens", "--json", *flags]
        return Commands(fanograms_command(*arguments))

    english = bench.data / "english.txt"
    tight, free = ours(english, "--memory", "128M"), ours(english, "--memory", "16G")
    seconds, unbounded = interleave(tight, free, rounds=3)
    yield Row("--memory 128M", "english", "s", seconds, "unbounded", unbounded, "0.5x")
    yield Row("its peak memory", "english", "MB", tight.peaks, "unbounded", free.peaks, "268 MB")
    english_pace = median(unbounded) * 1e9 / json.loads(free.printed)["tokens"]

    for millions in (5, 50, 500):
        corpus, data = _generate(bench, millions), f"{millions}M"
        side = ours(corpus)
        kenlm = Commands(*bench.kenlm_build(corpus)) if bench.has("kenlm") else None
        times = interleave(*filter(None, (side, kenlm)), rounds=3 if millions < 50 else 1)
        _check_samples(built, corpus)
        summary, is_largest = json.loads(side.printed), millions == 500
        work = f"{sum(summary['ngrams']) / 1e6:.0f}M n-grams, {summary['words'] / 1e6:.1f}M words"
        yield Row(work, data, "s", times[0], "KenLM", times[1] if kenlm else [], "3x" * is_largest)
        pace = [median(times[0]) * 1e3 / millions]
        yield Row("for a token", data, "ns", pace, "english", [english_pace], "0.5x" * is_largest)
        yield Row("peak memory", data, "MB", side.peaks, "KenLM", kenlm.peaks if kenlm else [])
        yield Row("scratch space", data, "MB", [summary["scratch"] / 1e6])
        theirs = [megabytes(bench.work / f"{corpus.stem}.klm")] if kenlm else []
        yield Row("the file", data, "MB", [megabytes(built)], "KenLM", theirs)
        for leftover in bench.work.glob(f"{corpus.stem}.*"):
            if leftover != corpus:
                leftover.unlink()

    if bench.module("distributed"):
        expected = Ngrams(built).info["fingerprint"]
        for workers in (1, 2):
            with _cluster(workers) as address:
                client = ours(corpus, "--scheduler", address)
                seconds = [client()]
            assert Ngrams(built).info["fingerprint"] == expected
            work = f"{workers} worker{'s' * (workers > 1)} of one thread"
            yield Row(work, data, "s", seconds, "no cluster", times[0][-1:])
        shared, alone = [client.processor_seconds], [side.processor_seconds]
        yield Row("its client's processor time", data, "s", shared, "no cluster", alone)
        yield Row("its client's peak memory", data, "MB", client.peaks)


def _generate(bench: Bench, millions: int) -> Path:
    path = bench.work / f"generated-{millions}.txt"
    with path.open("wb") as out:
        subprocess.run([bench.program("generate"), str(millions * 10**6)], stdout=out, check=True)
    return path


def _check_samples(database: Path, corpus: Path) -> None:
    """Counts afresh every n-gram that holds one of some sampled words, common and rare."""
    with corpus.open() as lines:
        ranked = [word for word, _ in Counter("".join(islice(lines, 50_000)).split()).most_common()]
    sampled = {ranked[60], ranked[300], *random.Random(1).sample(ranked[1000:], 200)}
    grep = ["grep", "-wF", "\n".join(sampled), corpus]
    counts: Counter[tuple[str, ...]] = Counter()
    for line in subprocess.check_output(grep, text=True, env={"LC_ALL": "C"}).splitlines():
        words = ("", *line.split(), "")
        spans = {
            (start, start + n)
            for at, word in enumerate(words)
            if word in sampled
            for n in (1, 2, 3)
            for start in range(max(at - n + 1, 0), min(at, len(words) - n) + 1)
        }
        counts.update(words[start:end] for start, end in spans)
    mirrored = [ngram[::-1] for ngram in counts]  # most of which are absent
    with Ngrams(database) as ngrams:
        assert list(ngrams.freq_batch(counts)) == list(counts.values())
        assert list(ngrams.freq_batch(mirrored)) == [counts[ngram] for ngram in mirrored]


@contextmanager
def _cluster(workers: int) -> Iterator[str]:
    """The address of a scheduler on the loopback interface."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        yield cluster.scheduler_address
