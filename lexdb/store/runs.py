"""Runs: the immutable results of clustering jobs, of which each corpus has one current of each kind."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import xxhash
from psycopg import sql
from psycopg.types.json import Jsonb

from lexdb.base.errors import LexdbError, NotFoundError
from lexdb.store import queries
from lexdb.store.connection import Connection
from lexdb.store.corpora import Corpus
from lexdb.store.ids import PATTERN_BITS

if TYPE_CHECKING:
    import polars as pl

TABLES = {
    "heads": ("sp_class",),
    "verbs": ("verb_class", "verb_member"),
    "slots": (
        "semantic_type",
        "type_node",
        "filler",
        "verb_slot",
        "term",
        "lesson",
        "pattern",
        "pattern_slot",
        "alternation",
        "typed_use",
    ),
}
_CONTENTS = {"heads": "head classes", "verbs": "verb classes", "slots": "semantic types"}


@dataclass(frozen=True)
class Result:
    """What a job found, before it is stored."""

    kind: str
    method: str
    seed: int
    tables: Mapping[str, "pl.DataFrame"]
    parameters: Mapping[str, Any] = field(default_factory=dict)
    summary: Mapping[str, Any] = field(default_factory=dict)
    spooled: Mapping[str, Iterable["pl.DataFrame"]] = field(default_factory=dict)  # tables that come in parts


def write(connection: Connection, corpus: Corpus, result: Result, used_runs: Sequence[int] = ()) -> int:
    """Store a run, within a transaction. `corpus` is the state that the job saw."""
    from lexdb.store import bulk

    facts = {"kind": result.kind, "method": result.method, "seed": result.seed, "used_runs": list(used_runs)}
    details = {"parameters": Jsonb(dict(result.parameters)), "summary": Jsonb(dict(result.summary))}
    run_id = queries.run(connection, "runs.create", corpus=corpus.id, revision=corpus.revision, **facts, **details)[0][
        "id"
    ]
    for table in dict.fromkeys([*TABLES[result.kind], *result.spooled]):
        for rows in result.spooled.get(table) or [result.tables[table]]:
            ids = {"pattern_id": pattern_ids(corpus.id, rows)} if table == "pattern" else {}
            bulk.copy_into(connection, table, rows.with_columns(**ids), run_id=run_id)
    return run_id


def pattern_ids(corpus_id: int, patterns: "pl.DataFrame") -> "pl.Series":
    """Each from its corpus, its verb and its first key, so that it lasts as long as those do."""
    import polars as pl

    ids: dict[int, None] = {}
    for verb, keys in patterns.select("verb", "keys").iter_rows():
        found = (corpus_id << PATTERN_BITS) + xxhash.xxh3_64_intdigest(f"{verb} {keys[0]}".encode()) % 2**PATTERN_BITS
        while found in ids:
            found += 1
        ids[found] = None
    return pl.Series(list(ids), dtype=pl.Int64)


def read(
    connection: Connection,
    run_id: int,
    table: str,
    key: str = "run_id",
    among: Sequence[Any] | None = None,
    columns: Sequence[str] = (),
) -> "pl.DataFrame":
    """A run's rows of one table, or only those whose `key` is among some values."""
    from lexdb.store import bulk

    wanted = sql.SQL(", ").join(map(sql.Identifier, columns)) if columns else sql.SQL("*")
    query = sql.SQL("select {} from {} where run_id = %s and {} = any(%s)").format(
        wanted, sql.Identifier(table), sql.Identifier(key)
    )
    return bulk.fetch(connection, query, [run_id, [run_id] if among is None else list(among)]).drop(
        "run_id", strict=False
    )


def lock(connection: Connection, corpus: Corpus) -> None:
    """Changes to a corpus's runs take turns, without waiting for an ingest."""
    connection.execute("select pg_advisory_xact_lock(hashtext('lexdb runs'), %s)", [corpus.id])


def make_current(connection: Connection, corpus: Corpus, run_id: int) -> None:
    """Within a transaction."""
    lock(connection, corpus)
    queries.run(connection, "runs.retire", run=run_id)
    queries.run(connection, "runs.promote", run=run_id)


def numbered(connection: Connection, corpus: Corpus, number: int, kind: str | None = None) -> queries.Row:
    for run in queries.run(connection, "runs.all", corpus=corpus.id):
        if run["run"] == number and kind in (None, run["kind"]):
            return run
    raise NotFoundError(f"The corpus '{corpus.name}' has no {kind + ' ' if kind else ''}run {number}. See: lexdb runs")


def use(connection: Connection, corpus: Corpus, number: int) -> None:
    with connection.transaction():
        lock(connection, corpus)
        make_current(connection, corpus, numbered(connection, corpus, number)["run"])


def remove(connection: Connection, corpus: Corpus, number: int) -> None:
    with connection.transaction():
        lock(connection, corpus)
        if numbered(connection, corpus, number)["current"]:
            raise LexdbError(
                f"Run {number} is current. Make another current first, with lexdb runs use or lexdb build."
            )
        delete(connection, [number])


def current(connection: Connection, corpus: Corpus, kind: str) -> queries.Row | None:
    return next(iter(queries.run(connection, "runs.current", corpus=corpus.id, kind=kind)), None)


def require_current(connection: Connection, corpus: Corpus, kind: str) -> queries.Row:
    if run := current(connection, corpus, kind):
        return run
    option = "" if corpus.name == "default" else f" --corpus {corpus.name}"
    raise NotFoundError(f"The corpus '{corpus.name}' has no {_CONTENTS[kind]} yet. Run: lexdb build{option}")


def delete(connection: Connection, run_ids: Sequence[int]) -> None:
    for table in (table for tables in TABLES.values() for table in tables):
        connection.execute(sql.SQL("delete from {} where run_id = any(%s)").format(sql.Identifier(table)), [run_ids])
    connection.execute("delete from run where id = any(%s)", [run_ids])
