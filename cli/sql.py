"""`lexdb sql`."""

import sys
from typing import Annotated

from typer import Argument

from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.lexicon import DEFAULT_CORPUS, connect


def sql(
    query: Annotated[str, Argument(help="One query, or - to read it from standard input.")],
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Run a read-only query. The views show one corpus, unless the query uses their corpus column.

    Example: lexdb sql "select pattern, count from verb_patterns where verb = 'raise'"
    """
    with connect(db, corpus).select(sys.stdin.read() if query == "-" else query) as (columns, rows):
        output.listing(format, columns, rows)
