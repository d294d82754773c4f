"""`lexdb demo`."""

import shlex
import sys
from importlib.resources import files
from typing import Annotated

import typer

from lexdb.cli import options as opt
from lexdb.cli.output import notice

_QUERY = "select verb, head, count from argument_heads where slot = 'obj' order by count desc, verb, head limit 5"


def demo(
    corpus: Annotated[str, typer.Option(metavar="NAME", help="The corpus to create.")] = "demo",
    db: opt.Db = None,
) -> None:
    """Ingest the bundled examples, build, and type an article, showing each command.

    Example: lexdb demo
    """
    from lexdb.cli import run

    examples = files("lexdb.examples")
    for command in (
        ["ingest", str(examples / "finance"), "--replace"],
        ["build"],
        ["show", "raise"],
        ["sql", _QUERY],
        ["type-text", str(examples / "article.txt")],
    ):
        command += ["--corpus", corpus]
        typer.secho(
            "\n$ lexdb " + " ".join(f'"{word}"' if word == _QUERY else shlex.quote(word) for word in command),
            bold=True,
        )
        sys.stdout.flush()
        if status := run(command + (["--db", db] if db else [])):
            raise typer.Exit(status)
    notice(f"\nNext: lexdb serve --corpus {shlex.quote(corpus)}, or lexdb ingest YOUR-TEXTS.")
