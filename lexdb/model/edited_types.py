"""A run's types, as edits change them. An ontology may add tens of thousands, so nothing here is a matrix."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from lexdb.base.edits import StaleError
from lexdb.base.results import Row
from lexdb.model.listed import LISTED, identity
from lexdb.model.ontology import ONTOLOGY

MERGED = pl.Schema({"type_id": pl.Int32(), "into_id": pl.Int32()})
_MEMBERS = 15
_LONGEST_ACRONYM = 5
_NAMED = {int(ONTOLOGY.ids[ONTOLOGY.node(name)]) for name in ("Agent", "Place")}  # where a capital makes a name


def path_in(parents: Mapping[int, int | None], type_id: int | None) -> list[int]:
    """From a type up to the root."""
    path = []
    while type_id is not None:
        path.append(type_id)
        type_id = parents[type_id]
    return path


class Types:
    def __init__(self, built: pl.DataFrame) -> None:
        self._schema = built.schema
        self.rows: dict[int, Row] = {
            row["type_id"]: row | {"name": row["label"], "renamed": False} for row in built.to_dicts()
        }
        self.built_parents = {type_id: row["parent"] for type_id, row in self.rows.items()}
        self.parents = dict(self.built_parents)
        self._merged: dict[int, int] = {}
        self._terms: dict[tuple[str, bool], tuple[str, int]] = {}
        self._found = Counter[str]()

    def now(self, type_id: int) -> int:
        """The type itself, or the one that it was merged into."""
        while type_id in self._merged:
            type_id = self._merged[type_id]
        if type_id not in self.rows:
            raise StaleError(f"there is no type {type_id}")
        return type_id

    def path(self, type_id: int) -> list[int]:
        return path_in(self.parents, self.now(type_id))

    def displaced(self) -> list[int]:
        """The types, as built, that are merged away or lay under one that is."""
        return [n for n in self.built_parents if not self._merged.keys().isdisjoint(path_in(self.built_parents, n))]

    def type_of(self, term: str | None) -> int | None:
        listed = self._terms.get(identity(term)) if term else None
        return self.now(listed[1]) if listed else None

    def is_elsewhere(self, word: str, types: Iterable[int]) -> bool:
        """Whether a head is listed, and under none of these types."""
        key, capital = identity(word)
        listed = self._terms.get((key, capital)) or self._terms.get((key, not capital))
        if not listed or word.startswith("<") or (not capital and self._is_cased(*listed)):
            return False
        return self.now(listed[1]) not in types

    # Edits

    def add(self, types: list[list[Any]], terms: list[list[Any]]) -> None:
        """Types as (id, name, parent, gloss), parents first, and terms as (term, type). What can be added is."""
        failures = []
        for type_id, name, parent, gloss in types:
            try:
                self.parents[type_id] = self.now(parent)
            except StaleError as error:
                failures.append(error)
                continue
            named = {"type_id": type_id, "name": name, "label": name, "gloss": gloss, "renamed": False}
            self.rows[type_id] = named | {"origin": "user", "wordnet": [], "members": [], "count": 0, "share": 0.0}
        for term, type_id in terms:
            try:
                self._terms[identity(term)] = term, self.now(type_id)
            except StaleError as error:
                failures.append(error)
        if failures:
            whole = len(types) + len(terms)
            raise StaleError(f"{failures[0]}" + f", so {len(failures)} of its {whole} entries are idle" * (whole > 1))

    def rename(self, type_id: int, name: str) -> None:
        if self.now(type_id) != type_id:
            raise StaleError(f"the type {type_id} is merged into another")
        self.rows[type_id] |= {"name": name, "renamed": True}

    def merge(self, type_id: int, into: int) -> None:
        """Its words and its subtypes go to the other."""
        type_id, into = self.now(type_id), self.now(into)
        if type_id in self.path(into):
            raise StaleError(f"the type {into} lies within the type {type_id}")
        gone, kept = self.rows.pop(type_id), self.rows[into]
        larger, smaller = sorted((kept, gone), key=lambda row: -row["count"])
        members = [*larger["members"][: _MEMBERS * 2 // 3], *smaller["members"], *larger["members"]]
        kept |= {"members": members, **{column: kept[column] + gone[column] for column in ("count", "share")}}
        self._merged[type_id] = into
        self.parents = {n: into if parent == type_id else parent for n, parent in self.parents.items() if n != type_id}

    def recount(self, retyped: pl.DataFrame) -> None:
        """Move the counts of the stored arguments that are listed terms."""
        total = sum(row["count"] for row in self.rows.values())
        for term, built, count in retyped.group_by("term", "type_id").agg(pl.col("count").sum()).sort(pl.all()).rows():
            if listed := self.type_of(term):
                old, new = self.rows[self.now(built)], self.rows[listed]
                share = min(count / total, old["share"])
                old |= {"count": old["count"] - count, "share": old["share"] - share}
                new |= {"count": new["count"] + count, "share": new["share"] + share}
                self._found[self._terms[identity(term)][0]] += count

    # Results

    def names(self) -> dict[int, str]:
        """A name that a person chose stands; any other type that has it gets its number too."""
        chosen = {n: row["name"] for n, row in self.rows.items() if row["renamed"] or row["origin"] == "user"}
        owners = {name.casefold(): n for n, name in chosen.items()}
        return {
            n: row["name"] if owners.get(row["name"].casefold(), n) == n else f"{row['name']} ({n})"
            for n, row in self.rows.items()
        }

    def _is_cased(self, term: str, type_id: int) -> bool:
        """Whether its capital matters: "Apple" the company, "CAT" the gene, but not "Aspirin" from a spreadsheet."""
        key, capital = identity(term)
        acronym = term.isupper() and term.isalpha() and len(term) <= _LONGEST_ACRONYM
        return capital and (acronym or (key, False) in self._terms or not _NAMED.isdisjoint(self.path(type_id)))

    def listed(self) -> pl.DataFrame:
        rows = [(term, self._is_cased(term, n), self.now(n), self._found[term]) for term, n in self._terms.values()]
        return pl.DataFrame(rows, LISTED, orient="row")

    def tables(self, dendrogram: pl.DataFrame) -> dict[str, pl.DataFrame]:
        listed, names = self.listed(), self.names()
        terms = listed.sort(-pl.col("count"), "term").select("type_id", "term", "count").rows_by_key("type_id")

        def members(row: Row) -> list[str]:
            own = terms.get(row["type_id"], [])
            kept = [word for word in row["members"] if not self.is_elsewhere(word, [row["type_id"]])]
            words = [*(term for term, count in own if count and term not in kept), *kept, *(term for term, _ in own)]
            return list(dict.fromkeys(words))[: max(_MEMBERS, len(row["members"]) * (not own))]

        rows = [
            row | {"name": names[n], "parent": self.parents[n], "members": members(row)} for n, row in self.rows.items()
        ]
        return {
            "semantic_type": pl.DataFrame(rows, self._schema),
            "type_node": self._pruned(dendrogram),
            "listed_term": listed,
            "merged_type": pl.DataFrame([(n, self.now(n)) for n in self._merged], MERGED, orient="row"),
        }

    def _pruned(self, dendrogram: pl.DataFrame) -> pl.DataFrame:
        """A merged type's leaf goes, and its sibling takes their parent's place; unless its heir has no leaf."""
        nodes = {row["node"]: row for row in dendrogram.to_dicts()}
        for leaf in [row for row in nodes.values() if row["type_id"] in self._merged]:
            if all(row["type_id"] != self.now(leaf["type_id"]) for row in nodes.values()):
                leaf["type_id"] = self.now(leaf["type_id"])
                continue
            del nodes[leaf["node"]]
            joint = nodes.pop(leaf["parent"])
            for row in nodes.values():
                row["parent"] = joint["parent"] if row["parent"] == joint["node"] else row["parent"]
        return pl.DataFrame(list(nodes.values()), dendrogram.schema)
