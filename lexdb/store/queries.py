"""The named queries of sql/. They are written with psql's variables, so that users can paste them."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from psycopg.rows import dict_row

from lexdb.base.results import Row as Row
from lexdb.store.connection import Connection


@cache
def named_in(file: str) -> dict[str, str]:
    _, *parts = re.split(r"^-- name: (\w+)\n", (files("lexdb.sql") / f"{file}.sql").read_text("utf-8"), flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@cache
def statement(name: str) -> str:
    """The query called `file.name`, with psycopg's placeholders."""
    file, _, query = name.partition(".")
    text = re.sub(r"^--.*\n", "", named_in(file)[query], flags=re.M).strip().removesuffix(";")
    return re.sub(r":'(\w+)'", r"%(\1)s", text.replace("%", "%%"))


def run(connection: Connection, query: str, /, **values: Any) -> list[Row]:
    with connection.cursor(row_factory=dict_row) as cursor:
        cursor.execute(statement(query), values)
        return cursor.fetchall() if cursor.description else []
