"""Kneser-Ney from Python"""

import math
import random
import time
from collections.abc import Callable, Iterator
from statistics import quantiles

from fanograms import LanguageModel, Ngrams

from .bench import Bench
from .harness import Row, each_call, interleave, nanoseconds


def run(bench: Bench) -> Iterator[Row]:
    model = LanguageModel(Ngrams(bench.database("english", counts_only=False)))
    kenlm = bench.module("kenlm")
    peers = {kind: kenlm.Model(str(path)) for kind, path in bench.kenlm_files().items() if kenlm}
    corpus = (bench.data / "english.txt").read_text("utf-8").splitlines()
    texts = {
        "unseen text": (bench.data / "brown.train").read_text("utf-8").splitlines(),
        "corpus lines": random.Random(1).sample(corpus, 50_000),
    }
    for label, lines in texts.items():
        for line, score in zip(lines, model.score_batch(lines), strict=True):
            assert math.isclose(score, model.score(line.split(" ")))
            if peers:
                assert math.isclose(score, peers["trie"].score(line) * math.log(10), rel_tol=1e-4)
        lists = [line.split(" ") for line in lines]
        tokens = sum(map(len, lists)) + len(lists)

        def timer(
            call: Callable[..., object], items: list, tokens: int = tokens
        ) -> Callable[[], float]:
            return lambda: nanoseconds(lambda: [call(item) for item in items], tokens)

        for work, ours, kind, target in (
            ("score", timer(model.score, lines), "trie", "2x"),
            ("score_batch", timer(model.score_batch, [lines]), "probing", "1.2x"),
            ("score_batch of word lists", timer(model.score_batch, [lists]), "probing", ""),
        ):
            times = interleave(ours, *([timer(peers[kind].score, lines)] if peers else []))
            yield Row(
                f"{work}, {label}",
                "english",
                "ns",
                times[0],
                f"KenLM {kind}",
                times[1] if peers else [],
                target,
            )
    yield from _top_ten(model, texts["unseen text"])


def _top_ten(model: LanguageModel, lines: list[str]) -> Iterator[Row]:
    sentences = (["", *line.split(" ")] for line in lines[::10])
    trigrams = [words for s in sentences for words in zip(s, s[1:], s[2:], strict=False)]
    random.Random(1).shuffle(trigrams)
    del trigrams[50_000:]
    tails = []

    def median_top() -> float:
        times = []
        for first, second, _ in trigrams:
            start = time.perf_counter_ns()
            model.succ(10, first, second)
            times.append(time.perf_counter_ns() - start)
        percentiles = quantiles(times, n=100)
        tails.append(percentiles[98])
        return percentiles[49]

    medians, single = interleave(median_top, each_call(model.logprob, trigrams))
    yield Row("succ(10), median", "english", "ns", medians, "our logprob", single, "0.05x")
    yield Row("succ(10), 99th percentile", "english", "ns", tails, "our logprob", single)
