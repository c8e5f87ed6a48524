"""What the subcommands share."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ..ngrams import STARTER_PATH, Ngrams, default_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import _ActionsContainer, _SubParsersAction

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


DEFAULT_DATABASE = "default: $FANOGRAMS_DB, or else the English starter"


def add_database_option(parser: ArgumentParser) -> None:
    parser.add_argument("-d", "--database", metavar="DB", help=DEFAULT_DATABASE)


def add_line_breaks_option(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--line-breaks",
        choices=("auto", "lines", "wrapped"),
        help="whether every line break ends a sentence, or only blank lines do (default: auto)",
    )


def open_database(path: str | None) -> Ngrams:
    if path is not None:
        return Ngrams(path)
    if default_path() == STARTER_PATH:
        print("fanograms: using the English starter database", file=sys.stderr)
    return Ngrams()


def report(options: Namespace, data: object, text: object) -> None:
    """Prints ``data`` under ``--json``, and else ``text`` unless it is empty."""
    if options.json:
        import json

        print(json.dumps(data))
    elif text != "":
        print(text)
