"""One user's words and habits, in SQLite."""

from __future__ import annotations

import os
import sqlite3
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from .._core import lib
from ..errors import DatabaseError

#: Its words, its weight, the time of its last use, and whether it is offered.
Habit = tuple[tuple[str, ...], float, int, bool]

_APPLICATION_ID = int.from_bytes(b"FGMU", "big")
_VERSION = 1
# Words are blobs, since SQLite's text cannot hold every str. Time is counted in words learnt.
_SCHEMA = """
    CREATE TABLE habits (
        length INTEGER, first BLOB, second BLOB, word BLOB,
        weight REAL NOT NULL, time INTEGER NOT NULL, uses INTEGER NOT NULL, added INTEGER NOT NULL,
        PRIMARY KEY (length, first, second, word)
    ) WITHOUT ROWID;
    CREATE TABLE blocked (word BLOB PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE clock (time INTEGER NOT NULL, tidied INTEGER NOT NULL);
    INSERT INTO clock VALUES (0, 0)
"""
_KEY = "length = ? AND first = ? AND second = ? AND word = ?"
_COLUMNS = "length, first, second, word, weight, time, uses > 1 OR added"
# By length. Whenever this many words have been learnt, the faintest rows beyond these are dropped.
_MOST_ROWS = {1: 20_000, 2: 40_000, 3: 40_000}
_TIDY_WORDS = 20_000
_MOST_PENDING = 200_000  # rows in memory, while a long text is learnt


def _blob(word: str) -> bytes:
    return word.encode("utf-8", "surrogatepass")


def _word(blob: bytes) -> str:
    return blob.decode("utf-8", "surrogatepass")


def _key(words: tuple[str, ...]) -> tuple[Any, ...]:
    return len(words), *map(_blob, ("", "", *words)[-3:])


def _faded(weight: float, since: int, now: int) -> float:
    return float(weight * 0.5 ** ((now - since) / lib.FG_HABIT_HALF_LIFE))


class UserStore:
    """Not thread-safe. Each change is one transaction, so processes can share a file."""

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self._path = None if path is None else os.path.abspath(path)  # noqa: PTH100
        if self._path:
            os.close(os.open(self._path, os.O_CREAT | os.O_RDWR, 0o600))
        self._db = sqlite3.connect(
            self._path or ":memory:", timeout=60, isolation_level=None, check_same_thread=False
        )
        self.close = weakref.finalize(self, self._db.close)
        self._db.create_function("faded", 3, _faded, deterministic=True)
        self._db.create_function("folded", 1, lambda blob: _blob(_word(blob).lower()))
        self._seen: object = None
        with self._transaction():
            self._check_version()
        self._one("PRAGMA secure_delete = ON")
        if self._path:
            os.chmod(self._path, 0o600)  # noqa: PTH101

    def _check_version(self) -> None:
        owner, version = (
            self._one(f"PRAGMA {name}") for name in ("application_id", "user_version")
        )
        if owner == 0 and self._one("SELECT count(*) FROM sqlite_master") == 0:
            for statement in _SCHEMA.split(";"):
                self._db.execute(statement)
            self._db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self._db.execute(f"PRAGMA user_version = {_VERSION}")
        elif owner != _APPLICATION_ID:
            raise DatabaseError(f"{self._path}: this SQLite file is another program's")
        elif version > _VERSION:
            raise DatabaseError(
                f"{self._path}: it has the newer format {version}; upgrade fanograms"
            )

    def _one(self, query: str) -> Any:
        return self._row(query)[0]

    def _row(self, query: str, values: tuple[Any, ...] = ()) -> tuple[Any, ...]:
        """Or nothing. It reads to the end, since under PyPy an unfinished query keeps its lock."""
        rows: list[tuple[Any, ...]] = self._db.execute(query, values).fetchall()
        return rows[0] if rows else ()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            self._seen = None
            raise DatabaseError(f"{self._path}: cannot use the user's file: {error}") from None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._reporting(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def needs_loading(self) -> bool:
        """Whether it has changed since :meth:`load` in a way that :meth:`learn` did not return."""
        if self._seen is None or not self._path:
            return self._seen is None
        with self._reporting():
            return bool(self._seen != self._one("PRAGMA data_version"))

    def load(self) -> tuple[list[Habit], list[str]]:
        """Every habit, and the blocked words."""
        with self._reporting():
            self._seen = self._one("PRAGMA data_version")
            habits = [*map(self._habit, self._db.execute(f"SELECT {_COLUMNS} FROM habits"))]
            return habits, [_word(word) for (word,) in self._db.execute("SELECT word FROM blocked")]

    @staticmethod
    def _habit(row: tuple[Any, ...]) -> Habit:
        return tuple(map(_word, row[4 - row[0] : 4])), row[4], row[5], bool(row[6])

    def learn(self, sentences: Iterable[list[str]], added: bool = False) -> list[Habit]:
        """Returns the habits that changed, unless it tidied. ``added`` words have no context."""
        with self._transaction():
            time, tidied = self._row("SELECT time, tidied FROM clock")
            uses: dict[tuple[str, ...], list[int]] = {}
            for sentence in sentences:
                words = ("", *sentence)
                for end in range(2, len(words) + 1):
                    time += 1
                    for start in range(end - 1 if added else max(end - 3, 0), end):
                        uses.setdefault(words[start:end], []).append(time)
                    if len(uses) >= _MOST_PENDING:
                        self._record(uses, added)
                        self._tidy(time)
                        uses.clear()
            changed = self._record(uses, added)
            if time - tidied >= _TIDY_WORDS:
                self._tidy(tidied := time)
            self._db.execute("UPDATE clock SET time = ?, tidied = ?", (time, tidied))
        return changed

    def _record(self, uses: dict[tuple[str, ...], list[int]], added: bool) -> list[Habit]:
        rows, changed = [], []
        for ngram, times in uses.items():
            key, last = _key(ngram), times[-1]
            old = self._row(f"SELECT weight, time, uses, added FROM habits WHERE {_KEY}", key)
            old = old or (0, last, 0, False)
            weight = _faded(old[0], old[1], last) + sum(_faded(1, when, last) for when in times)
            count, is_added = old[2] + len(times), bool(old[3] or added)
            rows.append((*key, weight, last, count, is_added))
            changed.append((ngram, weight, last, count > 1 or is_added))
        self._db.executemany("REPLACE INTO habits VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        return changed

    def _tidy(self, now: int) -> None:
        for length, most in _MOST_ROWS.items():
            self._db.execute(
                """DELETE FROM habits WHERE (length, first, second, word) IN (
                    SELECT length, first, second, word FROM habits WHERE length = ? AND NOT added
                    ORDER BY faded(weight, time, ?) DESC LIMIT -1 OFFSET ?)""",
                (length, now, most),
            )
        self._seen = None

    def forget(self, word: str) -> None:
        with self._transaction():
            self._db.execute(
                "DELETE FROM habits WHERE ? IN (folded(first), folded(second), folded(word))",
                (_blob(word.lower()),),
            )
        self._seen = None
        with self._reporting():
            self._db.execute("VACUUM")  # pages that were split can hold stale copies

    def set_blocked(self, word: str, blocked: bool) -> None:
        with self._transaction():
            change = (
                "REPLACE INTO blocked VALUES (?)"
                if blocked
                else "DELETE FROM blocked WHERE word = ?"
            )
            self._db.execute(change, (_blob(word.lower()),))
        self._seen = None
