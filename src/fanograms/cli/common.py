"""What the subcommands share."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ..ngrams import Ngrams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import _SubParsersAction

    Commands = _SubParsersAction[ArgumentParser]


def add_command(
    commands: Commands, name: str, run: Callable[[Namespace], None], summary: str, json: bool = True
) -> ArgumentParser:
    parser = commands.add_parser(
        name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
    )
    parser.set_defaults(run=run)
    if json:
        parser.add_argument("--json", action="store_true", help="write the result as JSON")
    return parser


def add_database_option(parser: ArgumentParser) -> None:
    parser.add_argument("-d", "--database", metavar="DB", help="default: $FANOGRAMS_DB")


def open_database(path: str | None) -> Ngrams:
    return Ngrams() if path is None else Ngrams(path)


def report(options: Namespace, data: object, text: object) -> None:
    """Prints ``data`` under ``--json``, and else ``text`` unless it is empty."""
    if options.json:
        import json

        print(json.dumps(data))
    elif text != "":
        print(text)
