"""`lexdb export` and `import`."""

import sys
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import lexdb
from lexdb.base.files import opening, replacing
from lexdb.cli import options as opt
from lexdb.cli.output import notice
from lexdb.export import cells, tree
from lexdb.export.endings import DICTIONARIES, format_for
from lexdb.lexicon import DEFAULT_CORPUS


class Exported(StrEnum):
    lexicon = "lexicon"
    tsv = "tsv"
    csv = "csv"
    json = "json"
    newick = "newick"
    tei = "tei"
    ontolex = "ontolex"
    html = "html"


def export(
    file: Annotated[Path | None, Argument(help="Default: standard output, except for a whole lexicon.")] = None,
    table: Annotated[str | None, Option(help="One view, such as verb_patterns.")] = None,
    format: Annotated[
        Exported | None,
        Option(help="lexicon; tei, ontolex or html; tsv, csv or json; or newick. Default: by the file's ending."),
    ] = None,
    examples: Annotated[bool, Option("--examples", help="In a dictionary, quote a sentence for each pattern.")] = False,
    min_count: Annotated[int, Option(min=1, help="In a dictionary, only verbs with so many uses.")] = 1,
    force: opt.Force = False,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Write the whole lexicon without its sentences, a dictionary, one view, or the dendrogram.

    A dictionary is TEI Lex-0 (.xml), OntoLex-Lemon (.ttl) or a page (.html). A view is TSV, CSV or JSON lines.

    Example: lexdb export finance.lexdb
    """
    chosen = format_for(file, format, "tsv" if table else "lexicon")
    lexicon = lexdb.connect(db, corpus)
    if table and chosen in ("lexicon", "newick", *DICTIONARIES):
        raise lexdb.LexdbError(f"The format {chosen} takes no --table. A view is written as tsv, csv or json.")
    if (examples or min_count > 1) and chosen not in DICTIONARIES:
        raise lexdb.LexdbError("--examples and --min-count are for a dictionary. Give --format tei, ontolex or html.")
    if chosen in DICTIONARIES and file:
        lexicon.export(file, format=chosen, examples=examples, min_count=min_count, force=force)
    elif chosen in DICTIONARIES:
        from lexdb.export.dictionary import lines

        sys.stdout.writelines(lines(chosen, lexicon.dictionary(examples=examples, min_count=min_count)))
    elif chosen == "newick":
        text = tree.newick(tree.tree_of(lexicon.dendrogram())) + "\n"
        _write(file, [text], "a dendrogram", tree.is_newick, force)
    elif chosen == "lexicon":
        if file is None:
            raise lexdb.LexdbError("A whole lexicon needs a file: lexdb export FILE.lexdb")
        lexicon.export(file, force=force)
    else:
        views = lexicon.views()
        if table not in views:
            raise lexdb.LexdbError(f"Give --table one of: {', '.join(views)}.")
        with lexicon.select(f"select * from {table}") as (columns, rows):
            is_view = partial(cells.lists_one_of, chosen, list(views.values()))
            _write(file, cells.lines(chosen, columns, rows), f"a {chosen} export", is_view, force)
    if file:
        notice(f"Wrote {file}.")


def _write(path: Path | None, lines: Iterable[str], kind: str, is_kind: Callable[[str], bool], force: bool) -> None:
    if path is None:
        sys.stdout.writelines(lines)
    else:
        with replacing(path, kind, lambda old: is_kind(opening(old)), force) as file:
            file.writelines(line.encode() for line in lines)


def import_(file: Path, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Create a corpus from an exported lexicon.

    Example: lexdb import finance.lexdb --corpus finance
    """
    lexdb.connect(db, corpus).import_file(file)
    notice(f"Imported {file} as '{corpus}'.")
