"""The one place where edits take effect: a run's tables as built, and a list of edits, give the tables to show.

Making an edit, undoing one, building and importing all replay the list as it then stands. An edit has a `kind` and a
`change`, which names types by their ids, and a pattern by its verb and first key.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from lexdb.base.edits import StaleError
from lexdb.base.results import Row
from lexdb.model.edited_patterns import Patterns
from lexdb.model.edited_types import Types
from lexdb.model.ontology import ROOT

EDITED = ("semantic_type", "type_node", "pattern", "pattern_slot", "alternation")


class Replay:
    """`problems` has the reason for each edit that does not apply."""

    def __init__(self, built: Mapping[str, pl.DataFrame], edits: Sequence[Row], run: int) -> None:
        self._dendrogram, self.types = built["type_node"], Types(built["semantic_type"])
        self.patterns = Patterns(built, self.types)
        self.patterns.open(edit["change"]["verb"] for edit in edits if "verb" in edit["change"])
        self.problems: dict[int, str] = {}
        for edit in edits:
            try:
                if edit["run_id"] not in (None, run):
                    raise StaleError("its type belongs to another run")
                self._apply(edit["kind"], edit["change"])
            except StaleError as error:
                self.problems[edit["id"]] = str(error)

    def _apply(self, kind: str, change: Mapping[str, Any]) -> None:
        types, patterns = self.types, self.patterns
        match kind:
            case "add_type" | "move_word" | "import_terms":
                types.add(change["types"], change["terms"])
            case "rename_type":
                types.rename(change["type"], change["name"])
            case "merge_types":
                gone = types.now(change["type"])
                types.merge(gone, change["into"])
                patterns.follow_merge(gone)
            case "gloss_pattern":
                patterns.annotate(change["verb"], change["key"], gloss=change["gloss"])
            case "pin_example":
                patterns.annotate(change["verb"], change["key"], pinned=change["text"], example_id=change["use"])
            case "merge_patterns":
                patterns.merge(change["verb"], change["key"], change["into"])
            case "move_pattern":
                patterns.move(change["verb"], change["key"], change["beside"])
            case "hide_pattern":
                patterns.hide(change["verb"], change["key"])
            case _:
                raise StaleError("this lexdb does not know its kind")

    # Each of these is asked once. `retyped` counts the stored arguments whose types edits bear on.

    def type_tables(self, retyped: pl.DataFrame | None) -> dict[str, pl.DataFrame]:
        if retyped is not None:
            self.types.recount(retyped)
        return self.types.tables(self._dendrogram)

    def pattern_tables(self, retyped: pl.DataFrame | None) -> dict[str, pl.DataFrame]:
        if retyped is not None:
            self.patterns.recount(retyped)
        return self.patterns.tables()


def edits_in(manifest: Mapping[str, Any], types: pl.DataFrame) -> list[Row]:
    """Those of a lexicon file, whose run counts as number 0. A file of format 1 has only its types' new names."""
    renames = [
        {
            "kind": "rename_type",
            "change": {"type": type_id, "name": name},
            "description": f"rename the type {label} to {name}",
            "run_id": 0 if type_id < ROOT else None,
        }
        for type_id, name, label in types.filter("renamed").select("type_id", "name", "label").rows()
    ]
    return [edit | {"id": n} for n, edit in enumerate(manifest.get("edits", renames))]
