"""Writes character_table.inc and folding_table.inc, so that every platform treats text alike.

Run it with the release of the ``regex`` package named below. Another Unicode version changes how
some texts are cut, and so belongs with a new tokenizer version.
"""

import textwrap
import unicodedata
from importlib.metadata import version
from itertools import groupby
from pathlib import Path

import regex

REGEX_VERSION = "2026.12.32"  # Unicode 18.0

# The first that matches wins. The order of the names is that of CharKind in characters.h.
KINDS = {
    "kNewline": r"[\n\r\x85\u2028\u2029]",
    "kSpace": r"[\p{White_Space}\p{Cc}\p{Cs}\u200b]",
    "kMark": r"[\p{M}\p{Emoji_Modifier}\u200c\u200d\U000e0020-\U000e007f]",
    "kInvisible": r"[\xad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]",
    "kIdeograph": r"[\p{Ideographic}\p{Hiragana}々]",
    "kKatakana": r"\p{Word_Break=Katakana}",
    "kFlagLetter": r"\p{Regional_Indicator}",
    "kDigit": r"\p{Nd}",
    "kLower": r"[\p{Ll}--\p{Georgian}]",  # Georgian has capitals, but starts no sentence with one
    "kUpper": r"[\p{Lu}\p{Lt}]",
    "kLetter": r"[\p{L}\p{Nl}]",
    "kEmoji": r"\p{Extended_Pictographic}",
    "kStop": r"[\p{Sentence_Terminal}…]",
    "kQuote": r"[[\p{Quotation_Mark}`]--[「」『』]]",
    "kOpening": r"[\p{Ps}¿¡]",
    "kClosing": r"\p{Pe}",
    "kSymbol": r"(?s:.)",
}
# Letters that people type without their stroke, though Unicode does not decompose them.
STROKED = dict(zip("øłđðħıς", "olddhiσ", strict=True))
# What spelling_rules.normalize may change.
UNSTABLE = r"[\P{NFC_QC=Yes}\P{ccc=0}’]|" + KINDS["kInvisible"]


def main() -> None:
    if version("regex") != REGEX_VERSION:
        raise SystemExit(f"install regex=={REGEX_VERSION}")
    kinds = regex.compile("|".join(f"({pattern})" for pattern in KINDS.values()), regex.V1)
    unstable = regex.compile(UNSTABLE, regex.V1)

    def properties(code: int) -> int:
        return kinds.match(chr(code)).lastindex - 1 | 0x80 * bool(unstable.match(chr(code)))

    runs = [f"{next(run) << 8 | found:#x}," for found, run in groupby(range(0x110000), properties)]
    write(
        "character_table.inc",
        "A run's first code point, then a byte: its CharKind, plus 0x80 if it is unstable.",
        runs,
    )
    folds = (fold(chr(code)) for code in range(0x80, 0x110000))
    write(
        "folding_table.inc",
        "A character, its lower case, and that without accents.",
        [f"{{{a:#x},{b:#x},{c:#x}}}," for a, b, c in folds if not a == b == c],
    )


def fold(character: str) -> tuple[int, int, int]:
    """Only matching uses this, so the Python's own Unicode version will do."""
    lower = character.lower()[0]
    base, *marks = unicodedata.normalize("NFD", lower)
    if not all("\u0300" <= mark <= "\u036f" for mark in marks):
        base = lower
    return ord(character), ord(lower), ord(STROKED.get(base, base))


def write(name: str, legend: str, items: list[str]) -> None:
    lines = [
        "// Written by make_character_table.py from the Unicode Character Database.",
        f"// {legend}",
        *textwrap.wrap(" ".join(items), 100),
    ]
    Path(__file__).with_name(name).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
