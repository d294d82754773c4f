"""`lexdb export` and `import`."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import lexdb
from lexdb.cli import options as opt
from lexdb.cli.output import notice
from lexdb.export import cells, tree
from lexdb.export.files import replacing
from lexdb.lookup import free_sql
from lexdb.session import DEFAULT_CORPUS, Session


class Exported(StrEnum):
    lexicon = "lexicon"
    tsv = "tsv"
    json = "json"
    newick = "newick"


_BY_SUFFIX = {".tsv": "tsv", ".json": "json", ".jsonl": "json", ".nwk": "newick", ".newick": "newick"}


def export(
    file: Annotated[Path | None, Argument(help="Default: standard output, except for a whole lexicon.")] = None,
    table: Annotated[str | None, Option(help="One view, such as verb_patterns.")] = None,
    format: Annotated[
        Exported | None, Option(help="lexicon, tsv, json or newick. Default: by the file's ending.")
    ] = None,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Write the whole lexicon without its sentences, one view as TSV or JSON lines, or the dendrogram as Newick.

    Example: lexdb export finance.lexdb
    """
    chosen = format or _BY_SUFFIX.get(file.suffix.lower() if file else "", "tsv" if table else "lexicon")
    session = Session(db, corpus)
    scope = session.scope()
    if chosen == "newick":
        _write(file, [tree.newick(tree.tree_of(scope.ask("tree", run=scope.run("slots")))) + "\n"])
    elif chosen == "lexicon":
        if file is None or table:
            raise lexdb.LexdbError("A whole lexicon needs a file and no --table: lexdb export FILE.lexdb")
        lexdb.Lexicon(session).export(file)
    else:
        views = [row["name"] for row in scope.ask("views")]
        if table not in views:
            raise lexdb.LexdbError(f"Give --table one of: {', '.join(views)}.")
        with free_sql.select(session, f"select * from {table}") as (columns, rows):
            _write(file, cells.lines(chosen, columns, rows))
    if file:
        notice(f"Wrote {file}.")


def _write(path: Path | None, lines: Iterable[str]) -> None:
    if path is None:
        sys.stdout.writelines(lines)
    else:
        with replacing(path) as file:
            file.writelines(line.encode() for line in lines)


def import_(file: Path, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Create a corpus from an exported lexicon.

    Example: lexdb import finance.lexdb --corpus finance
    """
    lexdb.connect(db, corpus).import_file(file)
    notice(f"Imported {file} as '{corpus}'.")
