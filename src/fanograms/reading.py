"""The way from raw text to the words of one database."""

from __future__ import annotations

from typing import Any

from .spelling_rules import lower_words
from .tokenizing import LINE_BREAKS, Token, Tokenizer


class TextReader:
    def __init__(self, tokenizer: Tokenizer, lowercase: bool) -> None:
        self.tokenizer = tokenizer
        self.lowercase = lowercase

    def words(self, text: str, line_breaks: str = "auto") -> list[list[str]]:
        sentences = self.tokenizer.words(*checked_text(text, line_breaks))
        return [*map(lower_words, sentences)] if self.lowercase else sentences

    def tokens(self, text: str, line_breaks: str = "auto") -> list[list[Token]]:
        sentences = self.tokenizer.tokens(*checked_text(text, line_breaks))
        if not self.lowercase:
            return sentences
        return [
            [Token(lower_words([word])[0], start, end) for word, start, end in s] for s in sentences
        ]


def checked_text(text: Any, line_breaks: str) -> tuple[str, str]:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    if line_breaks not in LINE_BREAKS:
        raise ValueError(f"line_breaks must be auto, lines or wrapped, not {line_breaks!r}")
    return text, line_breaks
