"""Tables into and out of PostgreSQL."""

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
import psycopg
import pyarrow
from psycopg import sql

from lexdb.base.columns import as_arrow, lists_of
from lexdb.store.connection import Connection

_KINDS: dict[str, Any] = {
    "bool": pl.Boolean,
    "bytea": pl.Binary,
    "int2": pl.Int16,
    "int4": pl.Int32,
    "int8": pl.Int64,
    "float4": pl.Float32,
    "float8": pl.Float64,
    "text": pl.String,
}
_BY_OID = {psycopg.postgres.types[name].oid: kind for name, kind in _KINDS.items()}
_BY_OID |= {psycopg.postgres.types[name].array_oid: pl.List(kind) for name, kind in _KINDS.items()}
_BY_OID[psycopg.postgres.types["jsonb"].oid] = pl.Binary
_STORED: dict[tuple[str, ...], pyarrow.Schema] = {}  # the types of a table's columns, asked for once


def _schema(columns: Iterable[psycopg.Column] | None) -> dict[str, Any]:
    return {column.name: _BY_OID[column.type_code] for column in columns or ()}


@dataclass(frozen=True)
class Encoded:
    """A binary COPY, ready to be sent."""

    statement: sql.Composed
    data: list[bytes]

    def send(self, connection: Connection) -> None:
        with connection.cursor().copy(self.statement) as copy:
            for part in self.data:
                copy.write(memoryview(part))


def encoded(connect: Callable[[], Connection], table: str, rows: pl.DataFrame, **constants: int) -> Encoded:
    """`constants` are further columns, the same in every row. The connection is needed only at first, for the types."""
    import pgpq

    arrow = as_arrow(rows)
    for name, value in constants.items():
        arrow = arrow.append_column(name, pyarrow.repeat(value, len(rows)))
    columns = sql.Identifier(table), sql.SQL(", ").join(map(sql.Identifier, arrow.column_names))
    if (key := (table, *arrow.column_names)) not in _STORED:
        described = connect().execute(sql.SQL("select {1} from {0} limit 0").format(*columns)).description
        _STORED[key] = as_arrow(pl.Schema(_schema(described)).to_frame()).schema
    arrow = arrow.cast(_STORED[key])
    encoder = pgpq.ArrowToPostgresBinaryEncoder(arrow.schema)
    return Encoded(
        sql.SQL("copy {} ({}) from stdin (format binary)").format(*columns),
        [encoder.write_header(), *map(encoder.write_batch, arrow.to_batches(10_000)), encoder.finish()],
    )


def as_jsonb(texts: pl.Expr) -> pl.Expr:
    """JSON as a binary COPY takes it: after the number of its format."""
    return ("\x01" + texts).cast(pl.Binary)


def copy_into(connection: Connection, table: str, rows: pl.DataFrame, **constants: int) -> None:
    if len(rows):
        encoded(lambda: connection, table, rows, **constants).send(connection)


def fetch(connection: Connection, query: str | sql.Composed, values: Any = None) -> pl.DataFrame:
    """The rows of a query, arrays included."""
    cursor = connection.execute(query, values, binary=True)
    return _frame(cursor.description, cursor.fetchall())


def fetch_in_parts(connection: Connection, query: str, values: Any, size: int) -> Iterator[pl.DataFrame]:
    """The same, so many rows at a time. Within a transaction."""
    with connection.cursor("parts", binary=True) as cursor:
        cursor.execute(query, values)
        while rows := cursor.fetchmany(size):
            yield _frame(cursor.description, rows)


def _frame(described: Iterable[psycopg.Column] | None, rows: list[Any]) -> pl.DataFrame:
    schema = _schema(described)
    columns = list(zip(*rows, strict=True)) or [()] * len(schema)
    return pl.DataFrame(
        _series(name, kind, column) for (name, kind), column in zip(schema.items(), columns, strict=True)
    )


def _series(name: str, kind: Any, values: tuple[Any, ...]) -> pl.Series:
    if not isinstance(kind, pl.List) or not values:
        return pl.Series(name, values, dtype=kind)
    # Polars builds a list column row by row, which is a hundred times slower than slicing a flat one.
    flat = pl.Series([item for value in values for item in value], dtype=kind.inner)
    return lists_of(flat, np.array([len(value) for value in values])).alias(name)


def fetch_millions(connection: Connection, query: str, values: Any) -> pl.DataFrame:
    """The rows of a query that has no arrays, by COPY."""
    schema = _schema(connection.execute(f"select * from ({query}) q limit 0", values).description)
    text = io.BytesIO()
    with connection.cursor().copy(f"copy ({query}) to stdout (format csv, header)", values) as copy:
        text.writelines(copy)
    flags = [name for name, kind in schema.items() if kind == pl.Boolean]
    frame = pl.read_csv(text.getvalue(), schema=schema | dict.fromkeys(flags, pl.String))
    return frame.with_columns(pl.col(flags) == "t")
