"""Sentence ends on which we and Punkt agree (F1)"""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from fanograms import Builder, Ngrams

from .bench import Bench
from .harness import Row

# Punkt's name for a language, and that of its Universal Declaration of Human Rights.
LANGUAGES = {
    "english": "eng",
    "german": "deu",
    "french": "fra",
    "spanish": "spa",
    "italian": "ita",
    "dutch": "nld",
    "swedish": "swe",
    "finnish": "fin",
}
BOOKS = ["carroll-alice", "austen-emma", "chesterton-brown", "melville-moby_dick"]


def run(bench: Bench) -> Iterator[Row]:
    nltk = bench.module("nltk")
    if not nltk:
        return
    with Builder(bench.work / "prose.fgm") as builder:
        builder.add_text("Any text.")
    ngrams = Ngrams(bench.work / "prose.fgm")
    for corpus, language, paragraphs in texts(bench.corpora):
        both = ours = theirs = 0
        punkt = load_punkt(bench.corpora, language)
        for paragraph in paragraphs:
            a, b = ends(ngrams, punkt, paragraph)
            both, ours, theirs = both + len(a & b), ours + len(a), theirs + len(b)
        yield Row(corpus, language, "%", [200 * both / (ours + theirs)])


def load_punkt(corpora: Path, language: str) -> Any:
    import pickle

    return pickle.loads((corpora.parent / f"tokenizers/punkt/PY3/{language}.pickle").read_bytes())


def texts(corpora: Path) -> Iterator[tuple[str, str, list[str]]]:
    """Paragraphs, since Punkt knows nothing of line breaks."""
    books = "\n\n".join((corpora / f"gutenberg/{b}.txt").read_text("latin-1") for b in BOOKS)
    yield "Gutenberg", "english", [" ".join(part.split()) for part in re.split(r"\n\s*\n", books)]
    for language in LANGUAGES:
        # Its sentences are one a line, with spaces around punctuation: put both back as typed.
        files = sorted((corpora / "europarl_raw" / language).iterdir())[:3]
        debates = [" ".join(path.read_text("utf-8").split()) for path in files]
        yield "Europarl", language, [re.sub(r" (?=[.,;:?!)])|(?<=\() ", "", d) for d in debates]
    for language, code in LANGUAGES.items():
        yield (
            "UDHR",
            language,
            [" ".join((corpora / f"udhr2/{code}.txt").read_text("utf-8").split())],
        )


def ends(ngrams: Ngrams, punkt: Any, paragraph: str) -> tuple[set[int], set[int]]:
    """Inner sentence ends by the letters before them, so that stray quotes do not count."""
    letters = [0, *accumulate(map(str.isalnum, paragraph))]
    ours = {letters[sentence[-1].end] for sentence in ngrams.tokenize_spans(paragraph)}
    theirs = {letters[end] for _, end in punkt.span_tokenize(paragraph)}
    return ours - {0, letters[-1]}, theirs - {0, letters[-1]}
