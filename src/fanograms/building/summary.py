"""What a build reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BuildSummary:
    """What was read and what was written."""

    path: str
    size: int  #: Bytes.
    order: int
    words: int  #: Distinct ones.
    ngrams: tuple[int, ...]  #: How many are stored, by order from 1 up.
    sentences: int  #: Read from text.
    tokens: int  #: In those sentences.
    rows: int  #: Of counts.
    skipped: int  #: Bad records, under ``errors="skip"``.
    oversized_words: int  #: Too long to store, and counted as ``[UNK]``.
    notes: tuple[str, ...]  #: How ambiguous input was read.
    scratch: int  #: The most bytes of scratch space in use at once, not counting a cluster's.
    seconds: float

    def __str__(self) -> str:
        read = []
        if self.tokens:
            read.append(f"{self.tokens:,} tokens in {self.sentences:,} sentences")
        if self.rows:
            read.append(f"{self.rows:,} counts")
        lines = [f"Read {' and '.join(read)}.", *self.notes]
        if self.skipped:
            lines.append(f"Bad records skipped: {self.skipped:,}.")
        if self.oversized_words:
            lines.append(f"Words over 1,024 bytes, counted as [UNK]: {self.oversized_words:,}.")
        stored = [f"{count:,} {n}-grams" for n, count in enumerate(self.ngrams[1:], 2)]
        lines.append(
            f"Wrote {self.path}: {', '.join([f'{self.words:,} words', *stored])}; "
            f"{self.size:,} bytes in {self.seconds:.1f} s."
        )
        return "\n".join(lines)
