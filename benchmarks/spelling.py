"""Spelling correction"""

import random
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from pathlib import Path

from fanograms import Ngrams, Speller, build

from .bench import Bench
from .harness import Row

sys.path.insert(0, str(Path(__file__).parent.parent / "build_db"))
from reference_data import with_slips

Corrector = Callable[[str], str]


def run(bench: Bench) -> Iterator[Row]:
    english, rng = bench.data / "english.txt", random.Random(1)
    clean, noisy = (
        (bench.data / f"typos.{kind}").read_text().splitlines() for kind in ("clean", "noisy")
    )
    sides = _sides(bench, english, lowercase=True)
    yield from _rows("slips", "English", sides, clean, noisy, ("2.6 %", "0.6 %", "10x"))
    yield from _calibration(sides["fanograms"](), clean, noisy)

    brown = (bench.data / "brown.train").read_text().splitlines()[::10]
    plain = [" ".join(word.lower() for word in line.split() if word.isalpha()) for line in brown]
    if human := human_misspellings(bench, plain, rng):
        yield from _rows("misspellings", "English", sides, plain, human, ("1.0 %", "", ""))

    cased = (bench.data / "brown.test").read_text().splitlines()
    yield from _rows("slips", "English, cased", _sides(bench, english), cased, slipped(cased, rng))
    german, corpus = bench.europarl("german"), bench.work / "german.txt"
    corpus.write_text("\n".join(german[:-3000]), "utf-8")
    yield from _rows(
        "slips",
        "German, cased",
        _sides(bench, corpus),
        german[-3000:],
        slipped(german[-3000:], rng),
    )


def slipped(lines: list[str], rng: random.Random) -> list[str]:
    return [
        " ".join(with_slips(w, rng) if w.isalpha() else w for w in line.split()) for line in lines
    ]


def human_misspellings(bench: Bench, lines: list[str], rng: random.Random) -> list[str]:
    """6% of the words, replaced from the list of real misspellings that codespell has gathered."""
    codespell = bench.module("codespell_lib")
    if not codespell:
        return []
    wrong = defaultdict(list)
    listed = (Path(codespell.__file__).parent / "data/dictionary.txt").read_text("utf-8")
    for typed, meant in re.findall(r"^([a-z]+)->([a-z]+)$", listed, re.MULTILINE):
        wrong[meant].append(typed)
    words = " ".join(lines).split()
    rate = 0.06 * len(words) / sum(word in wrong for word in words)
    return [
        " ".join(
            rng.choice(wrong[w]) if w in wrong and rng.random() < rate else w for w in line.split()
        )
        for line in lines
    ]


def _sides(bench: Bench, corpus: Path, lowercase: bool = False) -> dict[str, Callable[[], object]]:
    """Each makes a new corrector, so that no run starts with another's memory of words."""
    path = bench.work / f"spelling-{corpus.stem}-{lowercase}.fgm"
    build(corpus, path, format="tokens", lowercase=lowercase)
    ngrams = Ngrams(path)
    sides: dict[str, Callable[[], object]] = {"fanograms": lambda: Speller(ngrams)}
    if lowercase and (jamspell := bench.module("jamspell")):
        model, alphabet = bench.work / "jamspell.bin", bench.work / "alphabet.txt"
        if not model.exists():
            alphabet.write_text("abcdefghijklmnopqrstuvwxyz")
            assert jamspell.TSpellCorrector().TrainLangModel(*map(str, (corpus, alphabet, model)))
        corrector = jamspell.TSpellCorrector()  # the one that trained would divide by zero
        assert corrector.LoadLangModel(str(model))
        sides["JamSpell"] = lambda: corrector.FixFragment
    elif symspellpy := bench.module("symspellpy"):
        index = symspellpy.SymSpell()
        for (word,), count in ngrams.ngrams(1):
            if word.isalpha():
                index.create_dictionary_entry(word, count)

        def fix(word: str) -> str:
            found = word.isalpha() and index.lookup(word, symspellpy.Verbosity.TOP)
            return found[0].term if found else word

        sides["symspellpy"] = lambda: lambda line: " ".join(map(fix, line.split()))
    return sides


def judge(corrector, clean: list[str], noisy: list[str]) -> tuple[float, float, float]:
    """The percentage of words left wrong, that of right ones broken, and microseconds a word."""
    correct: Corrector = getattr(corrector, "correct", corrector)
    start = time.perf_counter()
    results = [*map(correct, noisy)]
    seconds = time.perf_counter() - start
    words = wrong = right = broken = 0
    for truth, given, result in zip(
        *([line.split() for line in text] for text in (clean, noisy, results)), strict=True
    ):
        if len(result) == len(truth):
            good = {i for i, word in enumerate(truth) if result[i] == word}
        else:
            blocks = SequenceMatcher(None, truth, result, autojunk=False).get_matching_blocks()
            good = {first + i for first, _, size in blocks for i in range(size)}
        for i, word in enumerate(truth):
            if word.isalpha():
                words, wrong = words + 1, wrong + (i not in good)
                right, broken = (
                    right + (given[i] == word),
                    broken + (given[i] == word and i not in good),
                )
    return 100 * wrong / words, 100 * broken / right, 1e6 * seconds / words


def _rows(
    errors: str,
    data: str,
    sides: dict,
    clean: list[str],
    noisy: list[str],
    targets: tuple[str, ...] = ("", "", ""),
) -> Iterator[Row]:
    ours, *theirs = (judge(make(), clean, noisy) for make in sides.values())
    for i, (work, unit) in enumerate(
        (("words left wrong", "%"), ("right words broken", "%"), ("time for a word", "µs"))
    ):
        yield Row(
            f"{errors}, {work}",
            data,
            unit,
            [ours[i]],
            [*sides][-1],
            [t[i] for t in theirs],
            targets[i],
        )


def _calibration(speller: Speller, clean: list[str], noisy: list[str]) -> Iterator[Row]:
    """How often the first suggestion is right, beside the confidence that it was given."""
    bands = defaultdict(list)
    for truth, given in zip(clean, noisy, strict=True):
        for start, _, _, suggestions in speller.check(given):
            for word, confidence in suggestions[:1]:
                band = next(b for b in (0.5, 0.7, 0.9, 0.99, 1) if confidence <= b or b == 1)
                bands[band].append((word == truth.split()[given.count(" ", 0, start)], confidence))
    for band, cases in sorted(bands.items()):
        right, claimed = (100 * sum(column) / len(cases) for column in zip(*cases, strict=True))
        yield Row(
            f"right at confidence up to {band}", "English", "%", [right], "claimed", [claimed]
        )
