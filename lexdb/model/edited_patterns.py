"""A run's patterns, as edits change them. Only the verbs that an edit touches are taken apart.

A pattern that absorbs another takes its keys too, so it is found under them, and new text is matched to it. To hide a
pattern is to have its verb's catch-all absorb it; that keeps every use counted.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from lexdb.base.edits import StaleError
from lexdb.base.results import Row
from lexdb.model.cells import Cell, cell_of, with_cell
from lexdb.model.edited_types import Types, path_in
from lexdb.model.matching import CATCH_ALL
from lexdb.model.ontology import ROOT
from lexdb.model.templates import render, template_of

_LEAST_SHARE, _LEXICAL_SET = 0.15, 8  # of a slot, for a type to be shown; and its heads that are listed
_UNSAID = dict.fromkeys(("sense", "gloss", "pinned", "example_id"))  # columns that a lexicon file may lack


@dataclass
class _Draft:
    """A row of `pattern`, and for each slot its rows of `pattern_slot` by their types."""

    row: Row
    slots: dict[str, dict[int, Row]] = field(default_factory=dict)

    @property
    def key_slot(self) -> str:
        return self.row["keys"][0].split("/")[2] if self.row["keys"][0] else ""

    def cell(self, slot: str) -> Cell | None:
        if self.row["idiom"] and slot == self.key_slot:
            return Cell([self.row["keys"][0].partition("'")[2]], [])
        return cell_of(self.row["template"], self.row["verb"], slot)

    def reword(self, slot: str, cell: Cell) -> None:
        if cell != self.cell(slot) and not (self.row["idiom"] and slot == self.key_slot):
            self.row["template"] = with_cell(self.row["template"], self.row["verb"], slot, cell)


class Patterns:
    def __init__(self, built: Mapping[str, pl.DataFrame], types: Types) -> None:
        self._built, self._types = built, types
        self._verbs: dict[str, list[_Draft]] = {}
        self._hidden: set[int] = set()
        self.numbers: dict[int, int] = {}  # of each absorbed pattern, that of the one which has it now

    def open(self, verbs: Iterable[str]) -> None:
        if not (new := list(set(verbs) - self._verbs.keys())):
            return
        self._verbs |= {verb: [] for verb in new}
        patterns, slots = (self._built[name].filter(pl.col("verb").is_in(new)) for name in ("pattern", "pattern_slot"))
        drafts = {row["number"]: _Draft(_UNSAID | row) for row in patterns.sort("number").to_dicts()}
        for row in slots.sort(-pl.col("count"), "type_id").to_dicts():
            drafts[row["number"]].slots.setdefault(row["slot"], {})[row["type_id"]] = row
        for draft in drafts.values():
            self._verbs[draft.row["verb"]].append(draft)

    def _find(self, verb: str, key: str) -> _Draft:
        self.open([verb])
        for draft in sorted(self._verbs[verb], key=lambda draft: draft.row["keys"][0] != key):
            if key in draft.row["keys"]:
                return draft
        raise StaleError(f"'{verb}' has no such pattern")

    # Edits

    def annotate(self, verb: str, key: str, **columns: Any) -> None:
        self._find(verb, key).row.update(columns)

    def move(self, verb: str, key: str, beside: str | None) -> None:
        """To the sense of another pattern, or to one of its own."""
        own, senses = self._find(verb, key).row, [draft.row["sense"] for draft in self._verbs[verb]]
        if None in senses:
            raise StaleError("this run has no senses")
        own["sense"] = max(senses) + 1 if beside is None else self._find(verb, beside).row["sense"]

    def merge(self, verb: str, key: str, into: str) -> None:
        if (gone := self._find(verb, key)) is not (kept := self._find(verb, into)):
            self._absorb(kept, gone)

    def hide(self, verb: str, key: str) -> None:
        own, drafts = self._find(verb, key), self._verbs[verb]
        rest = next((draft for draft in drafts if draft.row["keys"][0] == CATCH_ALL), None)
        if rest is own:
            self._hidden.add(own.row["number"])
        elif rest:
            self._absorb(rest, own)
        else:
            own.slots, main = {}, max(drafts, key=lambda draft: (draft is not own, draft.row["count"]))
            own.row |= dict.fromkeys(("gloss", "pinned", "pattern_id")) | {"idiom": False, "sense": main.row["sense"]}
            own.row |= {"keys": [CATCH_ALL, *own.row["keys"]], "template": template_of(verb, CATCH_ALL, [], None, None)}

    def _absorb(self, kept: _Draft, gone: _Draft) -> None:
        """The slots that both show take the words and types of both."""
        own, other = kept.row, gone.row
        self._verbs[own["verb"]] = [draft for draft in self._verbs[own["verb"]] if draft is not gone]
        self.numbers = {n: own["number"] if to == other["number"] else to for n, to in self.numbers.items()}
        self.numbers[other["number"]] = own["number"]
        own |= {column: own[column] + other[column] for column in ("count", "share", "keys")}
        if own["keys"][0] == CATCH_ALL:
            return
        own["gloss"] = own["gloss"] or other["gloss"]
        if other["pinned"] and not own["pinned"]:
            own |= {"pinned": other["pinned"], "example_id": other["example_id"]}
        for slot in kept.slots.keys() & gone.slots.keys():
            first, second = kept.cell(slot), gone.cell(slot)
            self._describe(kept, slot, [*kept.slots[slot].values(), *gone.slots[slot].values()])
            if first and second:
                words = list(dict.fromkeys(first.words + second.words))
                kept.reword(slot, Cell(words, self._outermost(first.types + second.types)))

    def _outermost(self, type_ids: Iterable[int]) -> list[int]:
        present = dict.fromkeys(map(self._types.now, type_ids))
        return [n for n in present if present.keys().isdisjoint(self._types.path(n)[1:])]

    def _describe(self, draft: _Draft, slot: str, rows: list[Row]) -> None:
        """Make these the slot's rows. One whose type is, or is under, another's is added to that."""
        outer, optional = self._outermost(row["type_id"] for row in rows), rows[0]["optional"]
        joined: dict[int, Row] = {}
        for row in sorted(rows, key=lambda row: -row["count"]):
            type_id = next(n for n in self._types.path(row["type_id"]) if n in outer)
            own = {"type_id": type_id, "number": draft.row["number"], "optional": optional, "count": 0, "heads": []}
            own = joined.setdefault(type_id, row | own)
            own["count"] += row["count"]
            own["heads"] = list(dict.fromkeys(own["heads"][: _LEXICAL_SET - 3] + row["heads"] + own["heads"]))
            del own["heads"][_LEXICAL_SET:]
        draft.slots[slot] = joined

    def follow_merge(self, gone: int) -> None:
        """Once a type is merged away. Two patterns that only it told apart become one."""
        self.open(self._built["pattern_slot"].filter(type_id=gone)["verb"])
        for drafts in list(self._verbs.values()):
            for draft in drafts:
                for slot, rows in draft.slots.items():
                    if gone in rows:
                        self._describe(draft, slot, list(rows.values()))
                    if f"{{{gone}}}" in draft.row["template"] and (cell := draft.cell(slot)):
                        draft.reword(slot, Cell(cell.words, self._outermost(cell.types)))
                draft.row["template"] = draft.row["template"].replace(f"{{{gone}}}", f"{{{self._types.now(gone)}}}")
            firsts: dict[str, _Draft] = {}
            for draft in sorted(drafts, key=lambda draft: self._now(draft.row["keys"][0]) != draft.row["keys"][0]):
                if (twin := firsts.setdefault(self._now(draft.row["keys"][0]), draft)) is not draft:
                    self._absorb(twin, draft)

    def _now(self, key: str) -> str:
        return re.sub(r"^((?:[^/]*/){3})(\d+)$", lambda found: f"{found[1]}{self._types.now(int(found[2]))}", key)

    def recount(self, retyped: pl.DataFrame) -> None:
        """Describe again the slots whose stored arguments have changed their types. Uses stay in their patterns."""
        self.open(retyped["verb"])
        retyped = retyped.drop_nulls("filler").with_columns(pl.col("number").replace(self.numbers)).sort(pl.all())
        moves = retyped.select("number", "slot", "term", "filler", "type_id", "count").rows_by_key(["number", "slot"])
        for drafts in self._verbs.values():
            for draft in drafts:
                for slot in draft.slots:
                    if own := moves.get((draft.row["number"], slot)):
                        self._recount_slot(draft, slot, own)

    def _recount_slot(self, draft: _Draft, slot: str, moves: list[tuple[Any, ...]]) -> None:
        types, rows = self._types, draft.slots[slot]
        model, before = next(iter(rows.values())), {n: row["count"] for n, row in rows.items()}
        least = _LEAST_SHARE * sum(before.values())
        strays: dict[int, Counter[str]] = {}
        for term, filler, built, count in moves:
            was = [types.now(n) for n in path_in(types.built_parents, built)]
            path = types.path(types.type_of(term) or built)
            old, new = (next((rows[n] for n in own if n in rows), None) for own in (was, path))
            if old is not new and old:
                old["count"] -= count
                old["heads"] = [head for head in old["heads"] if head != filler or not types.is_elsewhere(head, was)]
            if old is not new and new:
                new |= {"count": new["count"] + count, "heads": [*new["heads"], filler]}
            elif old is not new or (not new and path[0] != was[0]):
                for above in path:
                    strays.setdefault(above, Counter())[filler] += count
        if not strays and all(row["count"] == before[n] for n, row in rows.items()):
            return
        kept = [row for n, row in rows.items() if row["count"] >= min(before[n], least)]
        shown = {above for row in kept for above in types.path(row["type_id"])} | {ROOT}
        for type_id, heads in sorted(strays.items(), key=lambda item: -len(types.path(item[0]))):
            if type_id not in shown and heads.total() >= least:
                listed = [head for head, _ in heads.most_common()]
                kept.append(model | {"type_id": type_id, "count": heads.total(), "heads": listed})
                shown |= set(types.path(type_id))
        if not kept:
            heads = sum((Counter(dict.fromkeys(row["heads"], 0)) for row in rows.values()), strays.get(ROOT, Counter()))
            kept = [
                model | {"type_id": ROOT, "count": sum(before.values()), "heads": [h for h, _ in heads.most_common()]}
            ]
        self._describe(draft, slot, kept)
        if draft.slots[slot].keys() != before.keys() and (cell := draft.cell(slot)) and not cell.words:
            draft.reword(slot, Cell([], list(draft.slots[slot])))

    # Results

    def tables(self) -> dict[str, pl.DataFrame]:
        drafts = [draft for own in self._verbs.values() for draft in self._finished(own)]
        opened = pl.col("verb").is_in(list(self._verbs))

        def replaced(name: str, rows: list[Row]) -> pl.DataFrame:
            return pl.concat([self._built[name].filter(~opened), pl.DataFrame(rows, self._built[name].schema)])

        patterns, names = replaced("pattern", [draft.row for draft in drafts]), self._types.names()
        worded = pl.Series([render(template, names) for template in patterns["template"]], dtype=pl.String)
        slots = [row for draft in drafts for rows in draft.slots.values() for row in rows.values()]
        pair = pl.col("number", "other_number")
        plain = patterns.filter(pl.col("keys").list.first() != CATCH_ALL)["number"].implode()
        alternations = self._built["alternation"].with_columns(pair.replace(self.numbers))
        return {
            "pattern": patterns.with_columns(pattern=worded),
            "pattern_slot": replaced("pattern_slot", slots),
            "alternation": alternations.filter(
                ~opened | pl.all_horizontal(pair.is_in(plain)) & (pl.col("number") != pl.col("other_number"))
            ),
        }

    def _finished(self, drafts: list[_Draft]) -> list[_Draft]:
        """Senses keep their order, without gaps. A pattern gains a key for each type that it now shows."""
        drafts = [draft for draft in drafts if draft.row["number"] not in self._hidden]
        senses = sorted({draft.row["sense"] for draft in drafts} - {None})
        taken = {key for draft in drafts for key in draft.row["keys"]}
        for draft in drafts:
            row, cell = draft.row, draft.cell(draft.key_slot)
            view = "/".join(row["keys"][0].split("/")[:3])
            shown = [f"{view}/{n}" for n in cell.types if n != ROOT] if cell and row["keys"][0][-1:].isdigit() else []
            gained = [key for key in dict.fromkeys([*map(self._now, row["keys"]), *shown]) if key not in taken]
            taken.update(gained)
            row |= {"keys": row["keys"] + gained, "sense": row["sense"] and senses.index(row["sense"]) + 1}
        return drafts
