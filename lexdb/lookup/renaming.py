"""A user's name for a type."""

from lexdb.base.errors import LexdbError, printable
from lexdb.base.results import SemanticType
from lexdb.lookup.scope import Scope, type_among
from lexdb.model.templates import render
from lexdb.store import queries, runs

_LONGEST_NAME = 60


def rename(scope: Scope, old: str | int, name: str) -> None:
    """Rename a type of the current run, and reword the patterns that have it."""
    name = " ".join(name.split())
    if not name or len(name) > _LONGEST_NAME or name.isdigit() or printable(name) != name or set(name) & set("[]|"):
        raise LexdbError(
            f"A type's name is 1 to {_LONGEST_NAME} printable characters, not all digits, and without [, ] or |."
        )
    connection = scope.connection
    with connection.transaction():
        runs.lock(connection, scope.corpus)
        run = scope.run("slots")
        types = scope.records(SemanticType, "types", run=run)
        type_id = type_among(types, old).type_id
        if any(other.name.casefold() == name.casefold() and other.type_id != type_id for other in types):
            raise LexdbError(f"Another type is called {name}. Choose a different name, or rename that one first.")
        queries.run(connection, "runs.rename_type", run=run, type=type_id, name=name)
        names = {other.type_id: other.name for other in types} | {type_id: name}
        rows = queries.run(connection, "runs.templates", run=run, type=type_id)
        patterns = [render(row["template"], names) for row in rows]
        queries.run(
            connection,
            "runs.reword_patterns",
            run=run,
            numbers=[row["number"] for row in rows],
            patterns=patterns,
        )
