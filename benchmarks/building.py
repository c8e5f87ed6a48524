"""Building"""

from collections.abc import Iterator

from .bench import SOURCES, Bench
from .harness import Commands, Row, fanograms_command, interleave


def run(bench: Bench) -> Iterator[Row]:
    corpus = bench.data / "english.txt"
    kenlm = Commands(*bench.kenlm_build(corpus)) if bench.has("kenlm") else None
    yield from _compare(bench, "english", "KenLM", kenlm, "5x", rounds=3)
    tongrams = Commands(bench.tongrams_build("is2026", "trie")) if bench.has("tongrams") else None
    yield from _compare(bench, "is2026", "tongrams trie", tongrams, "1x", rounds=1)


def _compare(
    bench: Bench, name: str, peer: str, theirs: Commands | None, target: str, rounds: int
) -> Iterator[Row]:
    source, format = SOURCES[name]
    path = bench.work / "built.fgm"
    ours = Commands(fanograms_command("build", bench.data / source, "-o", path, "--format", format))
    times = interleave(*filter(None, (ours, theirs)), rounds=rounds)
    assert path.read_bytes() == bench.database(name).read_bytes()
    yield Row(format, name, "s", times[0], peer, times[1] if theirs else [], target)
    yield Row(
        f"{format}, peak memory", name, "MB", ours.peaks, peer, theirs.peaks if theirs else []
    )
