"""Perplexity and classification"""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from fanograms import Builder, Classifier, LanguageModel, Mixture, Ngrams, build

from .bench import Bench
from .harness import Commands, Row

PASSAGE_WORDS = 500
# Each author's last book is held out whole, so that no character's name gives a passage away.
AUTHORS = {
    "Austen": ["austen-emma", "austen-persuasion"],
    "Chesterton": ["chesterton-ball", "chesterton-brown", "chesterton-thursday"],
}


def run(bench: Bench) -> Iterator[Row]:
    yield from _beside_kenlm(bench)
    yield from _alice(bench)
    yield from _authors(bench)
    yield from _reviews(bench)


def _beside_kenlm(bench: Bench) -> Iterator[Row]:
    """Checks every token's score against lmplz's model, and against KenLM on our ARPA file."""
    train, lines = bench.data / "brown.train", (bench.data / "brown.test").read_text().splitlines()
    kenlm = bench.has("kenlm") and bench.module("kenlm")
    for order, min_count in ((3, 1), (5, 1), (3, 2), (5, 3)):
        build(train, bench.work / "brown.fgm", format="tokens", order=order, min_count=min_count)
        model, theirs = LanguageModel(Ngrams(bench.work / "brown.fgm")), []
        if kenlm:
            arpa = bench.work / "theirs.arpa", bench.work / "ours.arpa"
            options = ["-o", order, "-S", "500M", "--prune", 0, min_count - 1]
            Commands([bench.kenlm / "lmplz", *options, "--text", train, "--arpa", arpa[0]])()
            model.to_arpa(arpa[1])
            ours = [token.logprob for line in lines for token in model.score_tokens(line)]
            for path, tolerance in zip(arpa, (1e-3, 1e-4), strict=True):
                peer = kenlm.Model(str(path))
                scores = [s[0] * math.log(10) for line in lines for s in peer.full_scores(line)]
                assert max(abs(a - b) for a, b in zip(ours, scores, strict=True)) < tolerance
                theirs = theirs or [math.exp(-math.fsum(scores) / len(scores))]
        work = f"perplexity, order {order}" + f", min_count {min_count}" * (min_count > 1)
        yield Row(work, "Brown", "", [model.perplexity(lines)], "KenLM", theirs, "equal")


def _database(path: Path, sentences: list[list[str]], **options: object) -> Ngrams:
    with Builder(path, **options) as builder:
        builder.add_sentences(sentences)
    return Ngrams(path)


def _alice(bench: Bench) -> Iterator[Row]:
    text = (bench.data / "alice.txt").read_text("latin-1")
    stream = re.findall("[a-z0-9]+", re.sub("[-']", "", text.lower().replace("&", "and")))
    found = LanguageModel(_database(bench.work / "a.fgm", [stream]), "mle").succ(99, "must", "be")
    assert [round(19 * math.exp(score), 9) for _, score in found] == [2] * 3 + [1] * 13
    assert {word for word, _ in found[:3]} == {"getting", "a", "the"}

    sentences = Ngrams().tokenize(text)
    tenth = len(sentences) // 10
    train, tune, test = (
        sentences[: 8 * tenth],
        sentences[8 * tenth : 9 * tenth],
        sentences[9 * tenth :],
    )
    brown = [line.split() for line in (bench.data / "brown.train").read_text().splitlines()]
    models = [
        LanguageModel(_database(bench.work / f"{name}.fgm", corpus))
        for name, corpus in (("a", train), ("b", brown), ("c", train + brown))
    ]
    mixture = Mixture(models[:2])
    mixture.fit(tune)
    mixed, added = ([m.evaluate(test).perplexity_without_unknown] for m in (mixture, models[2]))
    yield Row("known words, mixed with Brown", "alice", "", mixed, "added counts", added)


def _accuracy(
    bench: Bench, train: dict[str, list], test: dict[str, list], **options: dict
) -> float:
    """The mean over the classes, in percent."""
    classifier = Classifier(
        {
            name: _database(bench.work / f"{name}.fgm", text, **options.get(name, {}))
            for name, text in train.items()
        }
    )
    right = [
        sum(classifier.classify(text) == name for text in texts) / len(texts)
        for name, texts in test.items()
    ]
    return 100 * sum(right) / len(right)


def _passages(sentences: list[list[str]], words: int) -> list[list[list[str]]]:
    passages, size = [[]], 0
    for sentence in sentences:
        passages[-1].append(sentence)
        if (size := size + sum(word[0].isalnum() for word in sentence)) >= words:
            passages.append([])
            size = 0
    return passages[:-1]


def _authors(bench: Bench) -> Iterator[Row]:
    books = {
        name: [
            Ngrams().tokenize((bench.corpora / f"gutenberg/{t}.txt").read_text("latin-1"))
            for t in titles
        ]
        for name, titles in AUTHORS.items()
    }
    test = {name: _passages(texts[-1], PASSAGE_WORDS) for name, texts in books.items()}
    corpora = {name: [s for text in texts[:-1] for s in text] for name, texts in books.items()}
    for work, small, options in (
        ("equal texts", None, {}),
        *((f"a fifth for {name}", name, {}) for name in AUTHORS),
        *((f"[UNK] for {name}", None, {name: {"min_count": [3, 1, 1]}}) for name in AUTHORS),
    ):
        train = {
            name: _passages(text, 30_000 if name == small else 150_000)[0]
            for name, text in corpora.items()
        }
        yield Row(
            f"classify, {work}",
            "Gutenberg",
            "%",
            [_accuracy(bench, train, test, **options)],
            target="95 %",
        )


def _reviews(bench: Bench) -> Iterator[Row]:
    train, test = {}, {}
    for name in ("pos", "neg"):
        files = sorted((bench.corpora / "movie_reviews" / name).iterdir())
        reviews = [[line.split() for line in file.read_text().splitlines()] for file in files]
        train[name], test[name] = [s for review in reviews[:800] for s in review], reviews[800:]
    yield Row(
        "classify, positive or negative", "film reviews", "%", [_accuracy(bench, train, test)]
    )
