"""Edits as rows, and their effect on the current run of types and patterns.

That run's tables hold the lexicon as edited, so views and look-ups need know nothing of edits. Before the first edit
its rows are copied under the negative of its number, and `apply` works from that copy every time.
"""

import logging
from collections.abc import Mapping
from typing import Any

import polars as pl
from psycopg import sql
from psycopg.types.json import Jsonb

from lexdb.base.errors import printable
from lexdb.base.results import Row
from lexdb.model.edited_types import Types
from lexdb.model.ontology import ONTOLOGY, ontology_rows
from lexdb.model.replay import EDITED, Replay
from lexdb.store import bulk, queries, retyping, runs
from lexdb.store.connection import Connection
from lexdb.store.corpora import Corpus

# The column by which `apply` replaces a table's rows, where that is not `verb`.
_KEYS = {"semantic_type": "type_id", "type_node": "node", "listed_term": "term", "merged_type": "type_id"}
_COPIED = (*EDITED, "typed_head")

log = logging.getLogger(__name__)


def stored(connection: Connection, corpus: Corpus) -> list[Row]:
    return queries.run(connection, "edits.changes", corpus=corpus.id)


def add(connection: Connection, corpus: Corpus, kind: str, change: Mapping[str, Any], **facts: Any) -> int:
    """`facts` are its `description`; the `run_id` that it is bound to, if any; and its `created_at`, if not now."""
    facts = {"run_id": None, "created_at": None} | facts
    return queries.run(connection, "edits.add", corpus=corpus.id, kind=kind, change=Jsonb(change), **facts)[0]["id"]


def is_edited(connection: Connection, run: int) -> bool:
    return queries.run(connection, "edits.is_edited", run=run)[0]["edited"]


def as_built(connection: Connection, run: int, table: str, **which: Any) -> pl.DataFrame:
    """What `runs.read` would give, had there been no edits."""
    return runs.read(connection, -run if table in _COPIED and is_edited(connection, run) else run, table, **which)


def _types(connection: Connection, built: pl.DataFrame, edits: list[Row], run: int) -> Types:
    """The types alone, as edited."""
    nothing = {table: runs.read(connection, 0, table) for table in EDITED}
    return Replay(nothing | {"semantic_type": built}, edits, run).types


def listed_terms(connection: Connection, corpus: Corpus) -> pl.DataFrame:
    """Each imported or moved `term`, whether it is `cased`, and the `type_id` of the nearest node of the ontology."""
    run = (runs.current(connection, corpus, "slots") or {"id": 0})["id"]
    own = as_built(connection, run, "semantic_type").filter(pl.col("origin") != "ontology")
    built = pl.concat([ontology_rows(), own], how="diagonal_relaxed")
    types = _types(connection, built, stored(connection, corpus), run)
    listed, general = types.listed(), set(ONTOLOGY.ids.tolist())
    above = {n: next(m for m in types.path(n) if m in general) for n in listed["type_id"].unique()}
    return listed.select("term", "cased", pl.col("type_id").replace(above))


def apply(connection: Connection, corpus: Corpus, change: Row | None = None) -> dict[int, str]:
    """Bring the current run into line with the edits, under `runs.lock`. Returns why some do not apply.

    If only one `change` has come or gone since the last time, only the verbs that it bears on are replayed.
    """
    current, edits = runs.current(connection, corpus, "slots"), stored(connection, corpus)
    if current is None or not (edits or change or is_edited(connection, current["id"])):
        return {}
    if not is_edited(connection, run := current["id"]):
        _keep_as_built(connection, run)
    if change and "verb" in change:
        return _replay(connection, corpus, run, edits, [change["verb"]], with_types=False)
    types = _types(connection, runs.read(connection, -run, "semantic_type"), edits, run)
    difference = retyping.Difference.of(connection, run, types)
    differing = retyping.retype(connection, corpus.id, run, types, difference)
    showing = queries.run(connection, "edits.verbs_showing", run=run, types=difference.reworded)
    showing += [edit["change"] for edit in edits if edit["kind"] == "merge_patterns"]  # worded from two sets of slots
    verbs = list({*differing["verb"], *(row["verb"] for row in showing)}) if change else None
    problems = _replay(connection, corpus, run, edits, verbs, with_types=True)
    retyping.recount_heads(connection, run, difference, differing)
    return problems


def _replay(
    connection: Connection, corpus: Corpus, run: int, edits: list[Row], verbs: list[str] | None, with_types: bool
) -> dict[int, str]:
    """Write the patterns of some verbs, or of all."""

    def read(run_id: int, table: str) -> pl.DataFrame:
        return runs.read(
            connection, run_id, table, *(("verb", verbs) if verbs is not None and table not in _KEYS else ())
        )

    edits = [edit for edit in edits if verbs is None or edit["change"].get("verb") in (None, *verbs)]
    built = {table: read(-run, table) for table in EDITED}
    replay = Replay(built, [_with_its_use(connection, corpus, edit) for edit in edits], run)
    retyped = runs.read(connection, run, "retyped") if with_types else read(run, "retyped")
    tables = replay.pattern_tables(retyped if verbs is None else retyped.filter(pl.col("verb").is_in(verbs)))
    patterns, new = tables["pattern"], tables["pattern"]["pattern_id"].is_null()
    ids = patterns["pattern_id"].scatter(new.arg_true(), runs.pattern_ids(corpus.id, patterns.filter(new)))
    tables |= {"pattern": patterns.with_columns(ids)} | (replay.type_tables(retyped) if with_types else {})
    for table, rows in tables.items():
        _rewrite(connection, run, table, read(run, table), rows)
    retyping.regroup(connection, run, replay.patterns.numbers, built["pattern"]["number"].to_list())
    problems = {edit["id"]: replay.problems.get(edit["id"]) for edit in edits}
    queries.run(connection, "edits.note_problems", edits=list(problems), problems=list(problems.values()))
    return replay.problems


def apply_and_report(connection: Connection, corpus: Corpus) -> None:
    """Once another run is current."""
    if problems := apply(connection, corpus):
        for edit in queries.run(connection, "edits.all", corpus=corpus.id):
            if edit["edit"] in problems:
                said = printable(f"({edit['description']}) no longer applies: {edit['problem']}")
                log.warning("Edit %d %s. It is kept. To drop it: lexdb edits undo %d", edit["edit"], said, edit["edit"])


def use_run(connection: Connection, corpus: Corpus, number: int) -> None:
    with connection.transaction():
        runs.use(connection, corpus, number)
        if runs.numbered(connection, corpus, number)["kind"] == "slots":
            apply_and_report(connection, corpus)


def _keep_as_built(connection: Connection, run: int) -> None:
    for table in _COPIED:
        columns = sql.SQL(", ").join(map(sql.Identifier, runs.read(connection, 0, table).columns))
        copy = sql.SQL("insert into {0} (run_id, {1}) select -run_id, {1} from {0} where run_id = %s")
        connection.execute(copy.format(sql.Identifier(table), columns), [run])


def _with_its_use(connection: Connection, corpus: Corpus, edit: Row) -> Row:
    """A pinned sentence is known by its text, as a use's identifier lasts only until its file is stored again."""
    if edit["kind"] != "pin_example":
        return edit
    return edit | {
        "change": edit["change"] | queries.run(connection, "edits.pinned", corpus=corpus.id, **edit["change"])[0]
    }


def _rewrite(connection: Connection, run: int, table: str, old: pl.DataFrame, new: pl.DataFrame) -> None:
    """Only the rows that differ."""
    key, new = _KEYS.get(table, "verb"), new.select(old.columns).cast(old.schema)
    rows = pl.concat([old, new])
    differing = rows.filter(~rows.is_duplicated())[key].unique()
    delete = sql.SQL("delete from {} where run_id = %s and {} = any(%s)")
    connection.execute(delete.format(sql.Identifier(table), sql.Identifier(key)), [run, differing.to_list()])
    bulk.copy_into(connection, table, new.filter(pl.col(key).is_in(differing.implode())), run_id=run)
