"""How a database spells the words of its corpus."""

UNKNOWN_WORD = "[UNK]"

PLACEHOLDERS = frozenset({UNKNOWN_WORD, "[NUMBER]", "[EMAIL]", "[URL]"})


def lower_words(words: list[str]) -> list[str]:
    return [word if word in PLACEHOLDERS else word.lower() for word in words]
