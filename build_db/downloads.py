"""Fetches the public data that the recipes read. What is already there is not fetched again."""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path


def wheel_files(requirement: str, ending: str) -> dict[str, bytes]:
    """The files in a wheel whose names have this ending. The package is not installed."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--dest", folder]
        subprocess.run([sys.executable, "-m", "pip", "download", *options, requirement], check=True)
        with zipfile.ZipFile(next(Path(folder).iterdir())) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist() if name.endswith(ending)}


def icegrams_model(requirement: str, path: Path) -> Path:
    if not path.exists():
        (model,) = wheel_files(requirement, "/trigrams.bin").values()
        path.write_bytes(model)
    return path


def nltk_corpora(folder: Path) -> Path:
    prefix = folder / "nltk"
    if not prefix.exists():
        options = ["--yes", "--no-deps", "--channel", "conda-forge", "--prefix", str(prefix)]
        subprocess.run(["micromamba", "create", *options, "nltk_data=2022.05.27"], check=True)
    return prefix / "lib/nltk_data/corpora"
