"""Users' own SQL, which can read the database and nothing else."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg import sql

from lexdb.base.errors import LexdbError, printable
from lexdb.lookup.scope import Scope
from lexdb.lookup.session import DEFAULT_CORPUS, Session
from lexdb.store import corpora, embedded, queries, runs
from lexdb.store.connection import Connection
from lexdb.store.queries import Row

Values = Sequence[Any] | Mapping[str, Any] | None
_DERIVED_VIEWS = {
    "heads": "sp_classes",
    "verbs": "verb_classes",
    "slots": "types|semantic_types|type_tree|verb_alternations|verb_patterns|pattern_slots",
}
_NO_QUERY = re.compile(r"(?:\s|--[^\n]*\n|/\*.*?\*/)*+(?:explain|show)\b", re.DOTALL | re.IGNORECASE)

log = logging.getLogger(__name__)


@contextmanager
def select(session: Session, query: str, values: Values = None) -> Iterator[tuple[list[str], Iterator[Row]]]:
    """The columns and rows of one query. The views show the session's corpus, unless the query chooses.

    The transaction is read-only and always rolled back. A cursor can be declared for nothing but a
    single query, which rules out COPY, DO and the like.
    """
    if isinstance(values, str | bytes) or not isinstance(values, Sequence | Mapping | None):
        raise LexdbError(
            "A query's parameters are a list for %s, or a dictionary for %(name)s. Put one value in a list."
        )
    if values is not None and ("%(" in query) != isinstance(values, Mapping) and values:
        raise LexdbError("The parameters do not suit the query. Give a list for %s, or a dictionary for %(name)s.")
    connection, explains = session.connection, bool(_NO_QUERY.match(query))
    try:
        with connection.transaction(force_rollback=True):
            _give_up_rights(connection)
            chooses = _uses_corpus_column(connection, query, values, explains)
            if chooses and len(names := queries.run(connection, "corpus.names")) > 1:
                log.warning("The query uses the corpus column, so the views show all %d corpora.", len(names))
            # Before anything is ingested, the default corpus is simply empty.
            if not chooses and (session.corpus != DEFAULT_CORPUS or corpora.find(connection, session.corpus)):
                _check_runs(session.scope(), query)
            scope = sql.Literal("" if chooses else session.corpus).as_string(connection)
            connection.execute(f"set local lexdb.corpus = {scope}; set local cursor_tuple_fraction = 1")
            with connection.cursor() if explains else connection.cursor("lexdb") as cursor:
                cursor.execute(query, values, binary=explains)  # a binary result also admits only one statement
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


def _give_up_rights(connection: Connection) -> None:
    """A superuser becomes a reader who cannot change back. The rollback undoes that."""
    (rights,) = queries.run(connection, "schema.rights")
    if rights["superuser"]:
        queries.run(connection, "schema.only_read")
    elif rights["signals"] and embedded.listens_at(connection.info.host):
        embedded.administer(connection.info.dbname, queries.statement("schema.forbid_signals"))
    connection.execute("set transaction read only")


def _uses_corpus_column(connection: Connection, query: str, values: Values, explains: bool) -> bool:
    """PostgreSQL decides: only then does the query break if the word is changed wherever it stands."""
    changed = re.sub(r"(?<!%\()\bcorpus\b", r"\g<0>_", query, flags=re.IGNORECASE)
    if changed == query:
        return False
    try:
        with connection.transaction(force_rollback=True):
            connection.execute(changed if explains else f"declare probe cursor for {changed}", values, binary=True)
    except psycopg.Error as error:
        return isinstance(error, psycopg.errors.UndefinedColumn)
    return False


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
