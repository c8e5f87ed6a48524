"""File sizes"""

from collections.abc import Iterator

from .bench import ICELANDIC, Bench, megabytes
from .harness import Row

TARGETS = {"english": "30 MB", "is2019": "38.5 MB", "is2026": "190 MB"}


def run(bench: Bench) -> Iterator[Row]:
    for name, target in TARGETS.items():
        ours, peers = megabytes(bench.database(name)), {}
        if bench.has("tongrams"):
            peers["tongrams trie"] = bench.tongrams_file(name)
        if name in ICELANDIC:
            peers["Icegrams"] = bench.data / f"{name}.bin"
        for peer, path in peers.items():
            yield Row("counts only", name, "MB", [ours], peer, [megabytes(path)], target)
        if not peers:
            yield Row("counts only", name, "MB", [ours], target=target)
    ours, theirs = megabytes(bench.database("english", counts_only=False)), bench.kenlm_files()
    sizes = [megabytes(theirs["trie"])] if theirs else []
    yield Row("with Kneser-Ney", "english", "MB", [ours], "KenLM trie", sizes, "33 MB")
