"""Whether types are true, by people's word senses and by their classes of mentions."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np
import polars as pl

from lexdb.base.errors import InputError
from lexdb.base.results import Passage
from lexdb.model.classifier import classifier
from lexdb.model.ontology import ONTOLOGY, Tree
from lexdb.readers import tables

StrPath = str | os.PathLike[str]
_BINS, _FOLDS = 10, 5
_GENES, _NOT_GENES = ("Gene", "Protein"), ("Person", "Human Group", "Place")


@dataclass(frozen=True)
class Score:
    measure: str
    arguments: int
    value: float
    baseline: float | None
    baseline_is: str | None


def matched(
    passages: Iterable[Passage], gold: StrPath, columns: dict[str, tables.Converter], at: str = "end"
) -> pl.DataFrame:
    """The typed arguments whose head, or verb, ends where a gold word does in the file of that name."""
    columns = {"source": str, "start": tables.whole_number, "end": tables.whole_number, **columns}
    rows = pl.DataFrame(tables.read_table(gold, columns), list(columns), orient="row").unique(maintain_order=True)
    fields = ["type_id", "supersense", "confidence", "sense", "pattern", "verb", "adjunct", "head"]
    typed = [
        (PurePath(a.source).name, getattr(a, at), a.slot, *(getattr(a, name) for name in fields))
        for passage in passages
        for a in passage.arguments
    ]
    found = pl.DataFrame(typed, ["source", "end", "slot", *fields], orient="row", infer_schema_length=None)
    rows = rows.filter(pl.len().over("source", "end") == 1).rename({"supersense": "gold_supersense"}, strict=False)
    if not typed or (found := found.join(rows, ["source", "end"], maintain_order="left")).is_empty():
        raise InputError(f"No row of {gold} ends where a word of these files does. Give the raw texts that it names.")
    return found


def _ontology_nodes(rows: pl.DataFrame, tree: Tree) -> np.ndarray:
    """The last on each argument's path."""
    own = tree.nodes(rows["type_id"].fill_null(tree.ids[0]).to_numpy())
    return np.where((found := ONTOLOGY.nodes(tree.ids[own])) >= 0, found, ONTOLOGY.nodes(tree.ids[tree.parents[own]]))


def by_senses(passages: Iterable[Passage], gold: StrPath, tree: Tree) -> list[Score]:
    """The baseline takes the first sense that WordNet has for the gold lemma, and is sure of it."""
    rows = matched(passages, gold, {"lemma": str.lower, "supersense": str.lower, "ancestors": str})
    anchors = [set(own) for own in ONTOLOGY.table["wordnet"]]
    anchored = np.array([[not own.isdisjoint(above.split()) for own in anchors] for above in rows["ancestors"]])
    true_of = anchored @ ONTOLOGY.under > 0
    bits = -np.log2(true_of.mean(axis=0).clip(1e-9))

    def scores(supersenses: np.ndarray, nodes: np.ndarray, confidence: np.ndarray) -> list[float]:
        true = true_of[np.arange(rows.height), nodes]
        gaps = np.bincount((confidence * _BINS).astype(int).clip(0, _BINS - 1), true - confidence)
        right = supersenses == rows["gold_supersense"].to_numpy()
        return [
            100 * right.mean(),
            100 * true.mean(),
            (true * bits[nodes]).mean(),
            100 * np.abs(gaps).sum() / rows.height,
        ]

    known = classifier()
    first = known.first_kinds(rows["lemma"])
    own = scores(rows["supersense"].to_numpy(), _ontology_nodes(rows, tree), rows["confidence"].fill_null(1).to_numpy())
    plain = scores(known.supersenses[known.supersense_of[first]], known.node_of[first], np.ones(rows.height))
    names = "supersense", "true", "information", "calibration error"
    return [
        Score(name, rows.height, float(a), float(b), "first sense")
        for name, a, b in zip(names, own, plain, strict=True)
    ]


def by_classes(passages: Iterable[Passage], gold: StrPath, tree: Tree) -> list[Score]:
    """Each type stands for its commonest class in other documents. A class called "gene" is also scored by name."""
    rows = matched(passages, gold, {"class": str.casefold})
    types, folds = rows["type_id"].rank("dense").fill_null(0).to_numpy(), rows["source"].rank("dense").to_numpy()
    answers = rows["class"].rank("dense").to_numpy()
    scores = [
        Score("mapped", rows.height, mapped(types, answers, folds), mapped(0 * types, answers, folds), "one answer"),
        Score("types in use", rows.height, rows["type_id"].n_unique(), None, None),
    ]
    nodes, genes = _ontology_nodes(rows, tree), (rows["class"] == "gene").to_numpy()
    for names in (_GENES, _NOT_GENES) if genes.any() else ():
        under = ONTOLOGY.below(*names)[nodes]
        others = 100 * float(under[~genes].mean()) if (~genes).any() else None
        scores.append(
            Score(
                f"genes under {' or '.join(names)}",
                int(genes.sum()),
                100 * float(under[genes].mean()),
                others,
                "other mentions",
            )
        )
    return scores


def mapped(types: np.ndarray, answers: np.ndarray, documents: np.ndarray) -> float:
    """The percentage right, if each type stands for its commonest answer in the other folds. Type 0 is no type."""
    table, fold = np.zeros((_FOLDS, types.max() + 1, answers.max() + 1)), documents % _FOLDS
    np.add.at(table, (fold, types, answers), 1)
    others = table.sum(axis=0) - table
    others[:, 0] = 0
    others += (table.sum(axis=(0, 1)) - table.sum(axis=1))[:, None] * 1e-6
    return float(100 * (others.argmax(axis=2)[fold, types] == answers).mean())
