"""A given list of words, outside which everything counts as ``[UNK]``."""

import os
from collections.abc import Iterable

from .._native import encode_word, reject_text
from ..pieces import PieceReader
from ..sources import Source
from ..spelling_rules import PLACEHOLDERS, UNKNOWN_WORD, lower_words, normalize


class WordList:
    def __init__(self, words: Iterable[str] | os.PathLike[str], lowercase: bool) -> None:
        self.source = None
        if isinstance(words, os.PathLike):
            self.source = Source(words)
            pieces = PieceReader("utf-8", "strict").whole_pieces(self.source)
            words = [word for piece in pieces for word in piece.text.split()]
        reject_text(words, "vocabulary as a list of words, or the pathlib.Path of a file of them")
        listed = [word for word in words if encode_word(word)]
        if not listed:
            raise ValueError("the vocabulary lists no words")
        listed += map(normalize, listed[:])
        self._words = {"", *PLACEHOLDERS, *(lower_words(listed) if lowercase else listed)}

    def restrict(self, words: list[str]) -> list[str]:
        return [word if word in self._words else UNKNOWN_WORD for word in words]
