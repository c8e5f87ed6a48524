"""``freq``, ``prob`` and ``succ``."""

from __future__ import annotations

from argparse import Namespace
from math import exp

from .common import add_command, add_database_option, explain_unknown, open_database, report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ngrams import Ngrams
    from .common import Commands


def add_commands(commands: Commands) -> None:
    parsers = [
        add_command(commands, "freq", _freq, "print the count of an n-gram"),
        add_command(commands, "prob", _prob, "print the ranking probability of the last word"),
        add_command(commands, "succ", _succ, "list the commonest next words, with log scores"),
    ]
    for parser in parsers:
        add_database_option(parser)
        parser.add_argument(
            "words",
            nargs="+",
            metavar="WORD",
            help="one argument each; '' is the sentence boundary",
        )
    parsers[-1].add_argument("-n", type=int, default=10, help="how many (default: 10)")


def _asked(options: Namespace) -> Ngrams:
    ngrams = open_database(options.database)
    explain_unknown(ngrams, options.words)
    return ngrams


def _freq(options: Namespace) -> None:
    count = _asked(options).freq(*options.words)
    report(options, {"words": options.words, "freq": count}, count)


def _prob(options: Namespace) -> None:
    score = _asked(options).logprob(*options.words)
    report(options, {"words": options.words, "prob": exp(score), "logprob": score}, exp(score))


def _succ(options: Namespace) -> None:
    found = _asked(options).succ(options.n, *options.words)
    report(
        options,
        [{"word": word, "logprob": score} for word, score in found],
        "\n".join(f"{word}\t{score:.4f}" for word, score in found),
    )
