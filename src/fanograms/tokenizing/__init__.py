"""The ways of cutting text into sentences and words. Building and querying share them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._core import lib
from ..errors import DatabaseError, Error
from .base import LINE_BREAKS, Token, Tokenizer
from .custom import CustomTokenizer, TokenizerFunction
from .native import ALL_PLACEHOLDERS, NativeTokenizer

__all__ = [
    "LINE_BREAKS",
    "NativeTokenizer",
    "Token",
    "Tokenizer",
    "TokenizerFunction",
    "chosen_tokenizer",
    "stored_tokenizer",
]

# Raised whenever some text would be cut differently, so that unlike databases are not merged.
_VERSION = 1


def chosen_tokenizer(choice: str | TokenizerFunction, placeholders: bool = True) -> Tokenizer:
    if choice == "default":
        settings = {"name": choice, "placeholders": bool(placeholders), "version": _VERSION}
        return NativeTokenizer(settings, lib.FG_PROSE, ALL_PLACEHOLDERS if placeholders else 0)
    if not placeholders:
        raise ValueError("placeholders can be turned off only for the default tokenizer")
    if callable(choice):
        return CustomTokenizer(choice)
    if choice == "characters":
        return NativeTokenizer({"name": choice, "version": _VERSION}, lib.FG_CHARACTERS)
    if choice == "icelandic":
        from .icelandic import IcelandicTokenizer

        return IcelandicTokenizer(_VERSION)
    raise ValueError(
        f"tokenizer must be default, characters, icelandic or a function, not {choice!r}"
    )


def stored_tokenizer(
    settings: Mapping[str, Any] | None, function: TokenizerFunction | None, path: str
) -> Tokenizer:
    """The one that a database's settings describe. It cannot store a ``function``."""
    name = settings and settings.get("name")
    if function is not None and name in (None, "function"):
        return CustomTokenizer(function)
    if function is not None:
        raise ValueError(f"{path} was built with the {name} tokenizer, and takes no other")
    if settings is None:
        return NativeTokenizer(None, lib.FG_PLAIN)
    if name == "function":
        raise Error(
            f"{path} was built with the Python function {settings.get('function')} as its "
            "tokenizer; pass that again as tokenizer=, or give words that are already cut"
        )
    known = name in ("default", "characters", "icelandic") and settings.get("version") == _VERSION
    if not known:
        raise DatabaseError(f"{path}: it was built with a newer tokenizer; upgrade fanograms")
    return chosen_tokenizer(settings["name"], settings.get("placeholders", True))
