"""A Python function as the tokenizer."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from .._native import reject_text
from ..errors import Error
from .base import Token, Tokenizer, passages

#: Takes a line or a paragraph. Returns its words, or its sentences as lists of words.
TokenizerFunction = Callable[[str], Iterable[str] | Iterable[Iterable[str]]]

_RESULT = "the tokenizer to return a list of words, or a list of such lists"


class CustomTokenizer(Tokenizer):
    def __init__(self, function: TokenizerFunction) -> None:
        self._function = function
        name = getattr(function, "__qualname__", type(function).__qualname__)
        self.settings = {"name": "function", "function": name.rpartition("<locals>.")[2]}

    def words(self, text: str, line_breaks: str) -> list[list[str]]:
        return [words for _, part in passages(text, line_breaks) for words in self._cut(part)]

    def tokens(self, text: str, line_breaks: str) -> list[list[Token]]:
        sentences: list[list[Token]] = []
        for offset, part in passages(text, line_breaks):
            end = 0
            for words in self._cut(part):
                sentences.append([])
                for word in words:
                    if (start := part.find(word, end)) < 0:
                        raise Error(f"the tokenizer gave {word!r}, which has no span in the text")
                    end = start + len(word)
                    sentences[-1].append(Token(word, offset + start, offset + end))
        return sentences

    def _cut(self, passage: str) -> list[list[str]]:
        result = self._function(passage)
        reject_text(result, _RESULT)
        items: list[Any] = [*result]
        sentences = [items] if items and isinstance(items[0], str) else items
        for words in sentences:
            reject_text(words, _RESULT)
        return [kept for words in sentences if (kept := [word for word in words if word != ""])]
