"""Stores what some jobs found, in one transaction."""

from collections.abc import Sequence
from dataclasses import replace

from lexdb.base.errors import LexdbError
from lexdb.base.results import Run
from lexdb.induction import type_names
from lexdb.induction.recipe import recipe
from lexdb.store import corpora, edits, queries, runs
from lexdb.store.connection import Connection


def store(connection: Connection, corpus: corpora.Corpus, results: Sequence[runs.Result], use: bool) -> list[Run]:
    """`corpus` is the state that the jobs saw. With `use`, their runs become current."""
    stored = []
    with connection.transaction():
        runs.lock(connection, corpus)
        if corpora.require(connection, corpus.name).id != corpus.id:
            raise LexdbError(f"The corpus '{corpus.name}' was replaced during the build. Run it again.")
        for result in results:
            slots = result.kind == "slots"
            tables = type_names.named(result.tables) if slots else result.tables
            run_id = runs.write(
                connection, corpus, replace(result, tables=tables, parameters={**result.parameters, **recipe()})
            )
            if use:
                runs.make_current(connection, corpus, run_id)
            if use and slots:
                edits.apply_and_report(connection, corpus)
            stored.append(Run(run_id, result.kind, result.method, use, dict(result.summary)))
    queries.run(connection, "runs.analyse")
    return stored
