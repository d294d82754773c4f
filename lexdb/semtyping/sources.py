"""Where a model's rows come from: a stored run, a lexicon file, or the bundled lexicon."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import polars as pl

from lexdb.base.errors import InputError, NotFoundError, printable
from lexdb.base.results import Row
from lexdb.base.slots import slot_named
from lexdb.grammar.fillers import filler_of_word
from lexdb.model.archive import read_archive
from lexdb.model.bundle import bundled, part_of
from lexdb.model.edited_types import MERGED
from lexdb.model.listed import LISTED
from lexdb.model.preferences import ANY_VERB, Model, rows_for
from lexdb.model.replay import Replay, edits_in
from lexdb.store import bulk, edits, queries, runs
from lexdb.store.connection import Connection, snapshot

_TYPE = ["type_id", "name", "share", "parent", "origin", "wordnet"]
_NEEDED = ["semantic_type", "term", "lesson", "type_node", "filler", "verb_slot", "pattern"]
_FILLER = ["head", "count", "share", "prior", "type_ids", "weights", "own_types", "vector"]


class ModelSource(Protocol):
    def model(self, verbs: pl.Series, slots: pl.Series, heads: pl.Series) -> Model:
        """At least the rows for these fillers or terms and these pairs of verb and slot, and the verbs' patterns.

        Its `semantic_type` is as built. Edits show in its `shown_type`, `merged_type`, `listed_term` and `pattern`.
        """

    def table(self, name: str) -> pl.DataFrame:
        """The whole of `semantic_type` or `verb_member`."""


@dataclass(frozen=True)
class Stored:
    connection: Connection
    run: int
    verb_run: int | None = None

    def table(self, name: str) -> pl.DataFrame:
        return runs.read(self.connection, (self.verb_run or 0) if name == "verb_member" else self.run, name)

    def model(self, verbs: pl.Series, slots: pl.Series, heads: pl.Series) -> Model:
        with snapshot(self.connection):
            if runs.read(self.connection, self.run, "type_node").is_empty():
                raise NotFoundError(f"Run {self.run} or its corpus was removed meanwhile. Build, and run this again.")
            return self._model(verbs, slots, heads)

    def _model(self, verbs: pl.Series, slots: pl.Series, heads: pl.Series) -> Model:
        connection, run = self.connection, self.run
        built = -run if edits.is_edited(connection, run) else run
        own_verbs, own_heads = [*verbs.unique(), ANY_VERB], heads.drop_nulls().unique().to_list()
        # The general rows list every noun of the corpus, so only those that are needed are opened.
        known = runs.read(connection, run, "verb_slot", "verb", own_verbs, ["verb", "slot"])
        needed = known[np.unique(rows_for(verbs, slots, known))]
        wanted = {"run": run, "verbs": needed["verb"].to_list(), "slots": needed["slot"].to_list(), "heads": own_heads}
        return Model(
            {
                "semantic_type": runs.read(connection, built, "semantic_type", columns=_TYPE),
                "shown_type": runs.read(connection, run, "semantic_type", columns=["type_id", "name", "parent"]),
                "merged_type": runs.read(connection, run, "merged_type"),
                "listed_term": runs.read(connection, run, "listed_term"),
                "term": runs.read(connection, run, "term", "term", own_heads),
                "lesson": runs.read(connection, run, "lesson"),
                "type_node": runs.read(connection, built, "type_node"),
                "filler": runs.read(connection, run, "filler", "head", own_heads, _FILLER),
                "verb_slot": bulk.fetch(connection, queries.statement("runs.slots_for"), wanted),
                "pattern": runs.read(
                    connection, run, "pattern", "verb", own_verbs, ["number", "verb", "keys", "pattern", "sense"]
                ),
            }
        )

    def fit(self, verb: str, slot: str, head: str) -> float | None:
        verbs, slots, heads = (
            pl.Series([verb]),
            pl.Series([slot_named(slot)]),
            pl.Series([filler_of_word(head)]),
        )
        model = self.model(verbs, slots, heads)
        found = model.find_heads(heads)
        return float(model.fit(model.find_slots(verbs, slots)[0], found)[0]) if found[0] >= 0 else None


class FromFile:
    """An exported lexicon, held in memory."""

    def __init__(self, tables: dict[str, pl.DataFrame], made: Sequence[Row] = ()) -> None:
        no_senses = pl.Schema({"sense": pl.Int32}).to_frame()  # as in older files
        tables = tables | {"pattern": pl.concat([tables["pattern"], no_senses], how="diagonal_relaxed")}
        shown = tables | {"listed_term": LISTED.to_frame(), "merged_type": MERGED.to_frame()}
        if made:
            replay, retyped = Replay(tables, made, 0), tables.get("retyped")
            shown |= replay.type_tables(retyped) | replay.pattern_tables(retyped)
        self._tables = tables | {name: shown[name] for name in ("pattern", "listed_term", "merged_type")}
        self._tables["shown_type"] = shown["semantic_type"]

    def model(self, verbs: pl.Series, slots: pl.Series, heads: pl.Series) -> Model:
        return part_of(self._tables, verbs, heads)

    def table(self, name: str) -> pl.DataFrame:
        return self._tables.get("shown_type" if name == "semantic_type" else name, pl.DataFrame())


class Bundled(FromFile):
    def __init__(self) -> None:
        super().__init__(bundled())


def opened(path: Path) -> FromFile:
    if not path.is_file():
        raise InputError(f"{printable(str(path))}: no such file. Name one made by: lexdb export FILE.lexdb")
    manifest, tables = read_archive(path)
    with suppress(KeyError, TypeError, ValueError, pl.exceptions.PolarsError):
        if tables.keys() >= set(_NEEDED):
            return FromFile(tables, edits_in(manifest, tables["semantic_type"]))
    raise InputError(f"{printable(str(path))} lacks part of a lexicon, or is damaged. Export it again.")
