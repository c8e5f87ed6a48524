"""Predictive typing"""

import ctypes
import random
import shutil
import time
from collections.abc import Iterator
from ctypes.util import find_library
from pathlib import Path
from statistics import quantiles

from fanograms import Builder, Ngrams, Predictor

from .bench import Bench
from .harness import Commands, Row

SUGGESTIONS = 5


def run(bench: Bench) -> Iterator[Row]:
    brown = [line.split() for line in (bench.data / "brown.train").read_text().splitlines()]
    plain = [[word.lower() for word in words if word.isalpha()] for words in brown]
    ngrams = _database(bench.work / "typing.fgm", plain)
    lines = (bench.data / "typos.clean").read_text().splitlines()
    for learns, target in ((False, "51.2 %"), (True, "55 %")):
        saved, seconds = keystrokes(Predictor(ngrams), lines, learns)
        peer = Presage.trained(bench, plain, learns)
        theirs = [[figure] for figure in keystrokes(peer, lines, learns)] if peer else [[], []]
        way = "learning" if learns else "no learning"
        yield Row(f"keystrokes saved, {way}", "Brown", "%", [saved], "presage", theirs[0], target)
        yield Row(f"suggest, {way}", "Brown", "µs", [seconds], "presage", theirs[1], "150x")
    for first in (7, 13):
        without, learnt = (
            keystrokes(Predictor(ngrams), lines, way, first)[0] for way in (False, True)
        )
        yield Row(
            f"gain from learning, from line {first}", "Brown", "%", [learnt - without], target="3 %"
        )

    cased = (bench.data / "brown.test").read_text().splitlines()
    german = [line.split() for line in bench.europarl("german")]
    for name, train, test in (
        ("Brown, cased", brown, cased),
        ("German", german[:-3000], [" ".join(words) for words in german[-3000:]]),
    ):
        other = _database(bench.work / "typing-other.fgm", train)
        for learns in (False, True):
            work = f"keystrokes saved, {'learning' if learns else 'no learning'}"
            yield Row(work, name, "%", [keystrokes(Predictor(other), test, learns)[0]])
    yield _tail(bench)


def _database(path: Path, sentences: list[list[str]]) -> Ngrams:
    with Builder(path) as builder:
        builder.add_sentences(sentences)
    return Ngrams(path)


def keystrokes(predictor, lines: list[str], learns: bool, first: int = 0) -> tuple[float, float]:
    """The percentage saved on every 20th line, and the microseconds of a call.

    Taking a suggestion costs a key and gives the space. The first word may get a capital.
    """
    keys = letters = calls = nanoseconds = 0
    for number, line in enumerate(lines):
        typed = ""
        for word in line.split() if number % 20 == first else ():
            for size in range(len(word) if word[0].isalpha() else 0):
                text, start = typed + word[:size], time.perf_counter_ns()
                found = predictor.suggest(text, SUGGESTIONS)
                nanoseconds += time.perf_counter_ns() - start
                calls += 1
                if any(w == word or (not typed and w.lower() == word) for w, _ in found):
                    keys -= len(word) - size
                    break
            keys += len(word) + 1
            letters += len(word) + 1
            typed += f"{word} "
        if learns:
            predictor.learn(line)
    return 100 * (1 - keys / letters), nanoseconds / calls / 1000


def _tail(bench: Bench) -> Row:
    """Every prefix of words in their contexts, and each letter after the commonest words."""
    predictor = Predictor(Ngrams(bench.database("is2026", counts_only=False)))
    trigrams, _ = bench.tables("is2026").draw(3, 5000, 1, by_count=True)
    texts = [f"{a} {b} {c[:size]}" for a, b, c in trigrams if c.isalpha() for size in range(len(c))]
    texts += [
        f"{word} {letter}"
        for word, _ in predictor.suggest("xq ", 30)
        for letter in "abdefghiklmnorstuvþ"
    ]
    random.Random(1).shuffle(texts)
    times = []
    for text in texts:
        start = time.perf_counter_ns()
        predictor.suggest(text)
        times.append((time.perf_counter_ns() - start) / 1000)
    percentiles = quantiles(times, n=100)
    return Row(
        "suggest, 99th percentile",
        "is2026",
        "µs",
        [percentiles[98]],
        "our median",
        [percentiles[49]],
        "0.05x",
    )


class Presage:
    """Its trigram predictor through its C interface, with a user model of the same kind."""

    @classmethod
    def trained(cls, bench: Bench, sentences: list[list[str]], learns: bool) -> "Presage | None":
        if not (find_library("presage") and shutil.which("text2ngram")):
            bench.skip("presage", "it is not installed")
            return None
        corpus, counts, user = (bench.work / f"presage.{name}" for name in ("txt", "db", "user"))
        user.unlink(missing_ok=True)
        if not counts.exists():
            corpus.write_text("".join(" ".join(words) + "\n" for words in sentences))
            Commands(
                *(
                    ["text2ngram", "-n", n, "-l", "-f", "sqlite", "-a", "-o", counts, corpus]
                    for n in (1, 2, 3)
                )
            )()
        names = "DefaultSmoothedNgramPredictor" + " UserSmoothedNgramPredictor" * learns
        return cls(
            {
                "Predictors.DefaultSmoothedNgramPredictor.DBFILENAME": counts,
                "Predictors.UserSmoothedNgramPredictor.DBFILENAME": user,
                "PredictorRegistry.PREDICTORS": names,
                "ContextTracker.ONLINE_LEARNING": "no",
                "Selector.SUGGESTIONS": SUGGESTIONS,
                "Selector.REPEAT_SUGGESTIONS": "yes",
            }
        )

    def __init__(self, settings: dict[str, object]) -> None:
        self._library = ctypes.CDLL(find_library("presage"))
        self._past, self._future = (
            ctypes.create_string_buffer(1 << 16),
            ctypes.create_string_buffer(1),
        )
        stream = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
        self._same = stream(lambda address: address)
        self._handle = ctypes.c_void_p()
        assert (
            self._library.presage_new(
                self._same, self._past, self._same, self._future, ctypes.byref(self._handle)
            )
            == 0
        )
        for name, value in settings.items():
            assert (
                self._library.presage_config_set(
                    self._handle, f"Presage.{name}".encode(), str(value).encode()
                )
                == 0
            )

    def suggest(self, typed: str, n: int) -> list[tuple[str, None]]:
        self._past.value, found = typed.encode(), ctypes.POINTER(ctypes.c_char_p)()
        assert self._library.presage_predict(self._handle, ctypes.byref(found)) == 0
        words = []
        while len(words) < n and found[len(words)]:
            words.append((found[len(words)].decode(), None))
        self._library.presage_free_string_array(found)
        return words

    def learn(self, line: str) -> None:
        self._library.presage_learn(self._handle, f"{line} ".encode())
