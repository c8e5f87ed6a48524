import itertools
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from fanograms import Builder, BuildSummary, InputError, Ngrams, build
from fanograms.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_default_database(monkeypatch):
    monkeypatch.delenv("FANOGRAMS_DB", raising=False)


@pytest.fixture(params=["fastest", "portable"])
def cpu_path(request, monkeypatch):
    monkeypatch.setenv("FANOGRAMS_CPU", request.param)


@pytest.fixture
def make(tmp_path):
    """Builds a database from sentences and counts, and opens it."""
    numbers = itertools.count()

    def make(sentences=(), counts=(), **options):
        path = tmp_path / f"made{next(numbers)}.fgm"
        with Builder(path, **options) as builder:
            builder.add_sentences(s.split() if isinstance(s, str) else s for s in sentences)
            builder.add_counts(counts)
        return Ngrams(path)

    return make


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def command(tmp_path):
    """Runs the command in a process of its own, and checks its exit status."""

    def command(*arguments, status=0, stdin=b"", **options):
        done = subprocess.run(
            [sys.executable, "-m", "fanograms", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            **options,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return command


@pytest.fixture(params=["python", "command"])
def build_from(request, write, tmp_path, capsys):
    """Builds from a file with this content, in both ways, and keeps the ``summary``."""
    path = tmp_path / "built.fgm"

    def build_from(content, name="input", **options):
        source = write(name, content)
        if request.param == "python" or not all(
            isinstance(v, str | int | Path) for v in options.values()
        ):
            build_from.summary = build(source, path, **options)
            return Ngrams(path)
        flags = [
            f"--{k.replace('_', '-')}{'' if v is True else f'={v}'}" for k, v in options.items()
        ]
        if main(["build", str(source), "-o", str(path), "--json", *flags]) != 0:
            raise InputError(capsys.readouterr().err.strip())
        summary = json.loads(capsys.readouterr().out)
        build_from.summary = BuildSummary(**summary | {"notes": tuple(summary["notes"])})
        return Ngrams(path)

    return build_from


def pytest_runtest_setup(item):
    plain = sys.platform == "linux" and sys.implementation.name == "cpython"
    if item.get_closest_marker("memory") and not plain:
        pytest.skip("its figures are those of CPython on Linux")
