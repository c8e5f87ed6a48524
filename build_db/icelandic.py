"""Builds the full Icelandic database from Miðeind's ``icegrams-data`` package. It needs pip."""

import argparse
import tempfile
from pathlib import Path

from downloads import icegrams_model

import fanograms

REQUIREMENT = "icegrams-data==2026.11.0"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default="icelandic.fgm")
    parser.add_argument("--counts-only", action="store_true", help="leave out Kneser-Ney")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        summary = fanograms.build(
            icegrams_model(REQUIREMENT, Path(folder, "trigrams.bin")),
            options.output,
            format="icegrams",
            counts_only=options.counts_only,
            metadata={"language": "is", "sources": f"{REQUIREMENT}, by Miðeind ehf."},
        )
    print(summary)


if __name__ == "__main__":
    main()
