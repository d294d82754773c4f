"""The `lexdb` command. All printing happens in this package."""

import gc
import logging
import os
import re
import sys
from itertools import pairwise

import typer

from lexdb.base.errors import LexdbError, printable
from lexdb.cli import (
    build,
    corpora,
    db,
    demo,
    edits,
    evaluate,
    events,
    export,
    ingest,
    lookups,
    patterns,
    plot,
    runs,
    serve,
    show,
    sql,
    type_text,
    types,
)
from lexdb.cli.output import Notices
from lexdb.lexicon import explained

app = typer.Typer(
    name="lexdb",
    help="Build a verb lexicon from your corpus, and type the verb arguments of new text. Start with: lexdb demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    demo.demo, ingest.ingest, ingest.parse, ingest.extract, ingest.reanalyse, build.build, type_text.type_text,
    show.show,
    events.events,
    lookups.examples, lookups.compare, lookups.similar, lookups.search, sql.sql, export.export, serve.serve,
):  # fmt: skip
    app.command()(command)
app.command("import")(export.import_)
for group in (build.cluster, types.app, patterns.app, edits.app, evaluate.app, plot.app, corpora.app, runs.app, db.app):
    app.add_typer(group)


def run(arguments: list[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    logger = logging.getLogger("lexdb")
    logger.handlers, logger.propagate = [Notices()], False
    logger.setLevel(logging.INFO)
    try:
        with explained():
            _refuse_empty(sys.argv[1:] if arguments is None else arguments)
            try:
                app(arguments, prog_name="lexdb")
            finally:
                sys.stdout.flush()
    except SystemExit as done:
        return int(done.code or 0)
    except LexdbError as error:
        typer.echo(f"lexdb: {error}", err=True)
    except BrokenPipeError:  # whoever was reading, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 1


def _refuse_empty(arguments: list[str]) -> None:
    """An unset shell variable must not stand for the default corpus, the embedded server or the present folder."""
    for before, argument in pairwise(["lexdb", *arguments]):
        if not argument.strip() or re.fullmatch(r"--[\w-]+=\s*", argument):
            place = printable(argument.strip() or before)
            raise LexdbError(f"The name after '{place}' is empty. Is a shell variable unset? Give a name.")


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    logging.getLogger("psycopg").setLevel(logging.ERROR)  # it would add its own account of an interrupted query
    gc.set_threshold(50_000)  # importing NumPy, Polars and spaCy makes many objects and frees none
    status = run()
    gc.freeze()  # nor is there any use in searching them for cycles on the way out
    sys.exit(status)
