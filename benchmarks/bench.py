"""The data, databases and peers that the suites share."""

import gzip
import importlib
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import fanograms

from .harness import Commands
from .tables import Tables

ICELANDIC = ("is2019", "is2026")
SOURCES = {
    "alice": ("alice.txt", "tokens"),
    "english": ("english.txt", "tokens"),
    "is2019": ("is2019.bin", "icegrams"),
    "is2026": ("is2026.bin", "icegrams"),
}


def megabytes(path: Path) -> float:
    return path.stat().st_size / 1e6


@dataclass
class Bench:
    data: Path
    tongrams: Path | None
    kenlm: Path | None
    skipped: set[str] = field(default_factory=set)
    _built: set[Path] = field(default_factory=set)

    @property
    def work(self) -> Path:
        """Holds our databases, rebuilt in each run, and the peers', which are kept."""
        (self.data / "work").mkdir(exist_ok=True)
        return self.data / "work"

    @property
    def corpora(self) -> Path:
        return self.data / "nltk/lib/nltk_data/corpora"

    def europarl(self, language: str) -> list[str]:
        """Its sentences, cut into tokens."""
        files = sorted((self.corpora / "europarl_raw" / language).iterdir())
        return [
            " ".join(words)
            for f in files
            for line in f.read_text("utf-8").splitlines()
            if (words := line.split())
        ]

    def skip(self, peer: str, reason: str) -> None:
        if peer not in self.skipped:
            self.skipped.add(peer)
            print(f"Skipping {peer}: {reason}.")

    def module(self, name: str) -> Any:
        try:
            return importlib.import_module(name)
        except ImportError:
            self.skip(name, "it is not installed")
            return None

    def has(self, peer: str) -> bool:
        if getattr(self, peer) is None:
            self.skip(peer, f"--{peer} was not given")
        return getattr(self, peer) is not None

    def database(self, name: str, counts_only: bool = True) -> Path:
        path = self.work / f"{name}{'' if counts_only else '-kn'}.fgm"
        if path not in self._built:
            source, format = SOURCES[name]
            fanograms.build(self.data / source, path, format=format, counts_only=counts_only)
            self._built.add(path)
        return path

    def tables(self, name: str) -> Tables:
        return Tables(self.database(name))

    def icegrams(self, name: str) -> Any:
        os.environ["ICEGRAMS_MODEL_FILE"] = str(self.data / f"{name}.bin")
        icegrams = self.module("icegrams")
        return icegrams and icegrams.Ngrams()

    def tongrams_build(self, name: str, kind: str) -> list[object]:
        """The command that makes its smallest ``trie``, or its ``hash`` table, from our counts."""
        counts = self.work / f"tongrams-{name}"
        if not (counts / "3-grams.sorted.gz").exists():
            counts.mkdir(exist_ok=True)
            tables = self.tables(name)
            for n in (1, 2, 3):
                with gzip.open(counts / "partial", "wt", 1, "utf-8") as out:
                    out.write(f"{len(tables.level(n)[1])}\n")
                    out.writelines(tables.lines_by_frequency(n))
                (counts / "partial").rename(counts / f"{n}-grams.sorted.gz")
        shape = "pef_trie 3 count --remapping 1" if kind == "trie" else "3 8 count"
        program = self.tongrams / f"build_{kind}"
        return [program, *shape.split(), "--dir", counts, "--out", self.work / f"{name}.{kind}"]

    def tongrams_file(self, name: str, kind: str = "trie") -> Path:
        path = self.work / f"{name}.{kind}"
        if not path.exists():
            Commands(self.tongrams_build(name, kind))()
        return path

    def kenlm_build(self, corpus: Path, memory: str = "1G") -> list[list[object]]:
        arpa = self.work / f"{corpus.stem}.arpa"
        options = ["-o", 3, "-S", memory, "-T", self.work, "--text", corpus, "--arpa", arpa]
        return [
            [self.kenlm / "lmplz", *options],
            [self.kenlm / "build_binary", "-S", memory, "trie", arpa, arpa.with_suffix(".klm")],
        ]

    def kenlm_files(self) -> dict[str, Path]:
        """Its two kinds of model of english.txt, or nothing if it is missing."""
        if not self.has("kenlm"):
            return {}
        files = {"trie": self.work / "english.klm", "probing": self.work / "english.probing"}
        if not files["probing"].exists():
            probing = [self.kenlm / "build_binary", self.work / "english.arpa", files["probing"]]
            Commands(*self.kenlm_build(self.data / "english.txt"), probing)()
        return files

    def program(self, name: str, with_core: bool = False) -> Path:
        """One of the C++ files here, compiled as the package compiles its core."""
        program, here = self.work / name, Path(__file__).parent
        if program not in self._built:
            core = here.parent / "cpp"
            flags = ["-std=c++17", "-O3", "-pthread", f"-I{core}", "-o", program]
            sources = [here / f"{name}.cpp", *(core.glob("*/*.cpp") if with_core else ())]
            subprocess.run([os.environ.get("CXX", "c++"), *flags, *sources], check=True)
            self._built.add(program)
        return program
