"""Users' own SQL, which can read and nothing else."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from lexdb.errors import LexdbError, printable
from lexdb.lookup.scope import Scope
from lexdb.session import DEFAULT_CORPUS, Session
from lexdb.store import corpora, runs
from lexdb.store.queries import Row

_DERIVED_VIEWS = {
    "heads": "sp_classes",
    "verbs": "verb_classes",
    "slots": "semantic_types|type_tree|verb_patterns|pattern_slots",
}
_NOT_NAMES = re.compile(r"'[^']*'|--[^\n]*|/\*.*?\*/", re.DOTALL)

log = logging.getLogger(__name__)


def names_corpus(query: str) -> bool:
    """Whether a query uses the `corpus` column, and so chooses its corpora for itself.

    >>> names_corpus("select corpus, count(*) from verbs group by 1"), names_corpus("select 'corpus'")
    (True, False)
    """
    return re.search(r"\bcorpus\b", _NOT_NAMES.sub(" ", query), re.IGNORECASE) is not None


@contextmanager
def select(session: Session, query: str) -> Iterator[tuple[list[str], Iterator[Row]]]:
    """The columns and rows of one query. The views show the session's corpus, unless the query chooses.

    The transaction is read-only and always rolled back. A cursor can be declared for nothing but a
    single query, which rules out COPY, DO and the like.
    """
    connection, corpus = session.connection, "" if names_corpus(query) else session.corpus
    # Before anything is ingested, the default corpus is simply empty.
    if corpus and (corpus != DEFAULT_CORPUS or corpora.find(connection, corpus)):
        _check_runs(session.scope(), query)
    explains = _NOT_NAMES.sub(" ", query).lstrip().lower().startswith(("explain", "show"))
    try:
        with connection.transaction(force_rollback=True):
            connection.execute("set transaction read only")
            connection.execute("select set_config('lexdb.corpus', %s, true)", [corpus])
            connection.execute("set local cursor_tuple_fraction = 1")
            with connection.cursor() if explains else connection.cursor("lexdb") as cursor:
                cursor.execute(query, binary=explains)  # a binary result also admits only one statement
                if isinstance(cursor, psycopg.ServerCursor):
                    cursor.itersize = 10_000
                columns = _distinct([column.name for column in cursor.description or ()])
                yield columns, (dict(zip(columns, row, strict=True)) for row in cursor)
    except psycopg.Error as error:
        if connection.broken:
            raise
        cause = printable(error.diag.message_primary or str(error))
        hint = printable(error.diag.message_hint or "lexdb sql takes one read-only query; docs/sql.md lists the views.")
        raise LexdbError(f"The query failed: {cause}. {hint}") from error


def _check_runs(scope: Scope, query: str) -> None:
    """Say so if a view that the query reads is empty for want of a build, or out of date."""
    for kind, views in _DERIVED_VIEWS.items():
        if re.search(rf"\b({views})\b", query, re.IGNORECASE):
            run = runs.current(scope.connection, scope.corpus, kind)
            scope.note_if_outdated(run)
            if run is None:
                log.warning("The corpus '%s' has no run of %s yet. Run: lexdb build", scope.corpus.name, kind)


def _distinct(names: list[str]) -> list[str]:
    return [f"{name}_{names[:n].count(name) + 1}" if name in names[:n] else name for n, name in enumerate(names)]
