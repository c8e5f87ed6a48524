"""Building"""

import json
from collections.abc import Iterator
from pathlib import Path

from fanograms import Ngrams

from .bench import Bench, megabytes
from .harness import Commands, Row, fanograms_command, interleave


def run(bench: Bench) -> Iterator[Row]:
    corpus, built = bench.data / "english.txt", bench.work / "built.fgm"

    def ours(source: Path, format: str, *flags: str) -> Commands:
        return Commands(fanograms_command("build", source, "-o", built, "--format", format, *flags))

    sides = {
        "with Kneser-Ney": ours(corpus, "tokens"),
        "counts only": ours(corpus, "tokens", "--counts-only"),
    }
    kenlm = Commands(*bench.kenlm_build(corpus)) if bench.has("kenlm") else None
    times = interleave(*filter(None, (*sides.values(), kenlm)), rounds=3)
    assert built.read_bytes() == bench.database("english").read_bytes()
    for (work, side), seconds, target in zip(sides.items(), times, ("4x", "5x"), strict=False):
        yield Row(
            f"tokens, {work}", "english", "s", seconds, "KenLM", times[2] if kenlm else [], target
        )
        yield Row(
            "its peak memory",
            "english",
            "MB",
            side.peaks,
            "KenLM",
            kenlm.peaks if kenlm else [],
            "1x",
        )

    for format, source in _in_other_formats(bench, corpus):
        seconds, tokens = interleave(ours(source, format), ours(corpus, "tokens"), rounds=3)
        work = f"{format}, {megabytes(source):.0f} MB"
        yield Row(
            work, "english", "s", seconds, "our tokens", tokens, "0.67x" if format == "text" else ""
        )

    importer = ours(bench.data / "is2026.bin", "icegrams")
    tongrams = Commands(bench.tongrams_build("is2026", "trie")) if bench.has("tongrams") else None
    times = interleave(*filter(None, (importer, tongrams)), rounds=1)
    yield Row(
        "icegrams", "is2026", "s", times[0], "tongrams trie", times[1] if tongrams else [], "1x"
    )
    yield Row(
        "its peak memory",
        "is2026",
        "MB",
        importer.peaks,
        "tongrams trie",
        tongrams.peaks if tongrams else [],
    )


def _in_other_formats(bench: Bench, corpus: Path) -> Iterator[tuple[str, Path]]:
    yield "text", corpus
    counts, other = bench.work / "english.counts", bench.work / "english.other"
    with corpus.open(encoding="utf-8") as lines, other.open("w", encoding="utf-8") as out:
        while record := "".join(lines.readlines(2000)):
            print(json.dumps({"text": record}), file=out)
    yield "jsonl", other

    Ngrams(bench.database("english")).export(counts)
    yield "counts", counts
    for format, row in (("counts-first", "{1}\t{0}\n"), ("google-books", "{0}\t2000,{1},1\n")):
        with counts.open(encoding="utf-8") as lines, other.open("w", encoding="utf-8") as out:
            out.writelines(row.format(*line[:-1].split("\t")) for line in lines)
        yield format, other
