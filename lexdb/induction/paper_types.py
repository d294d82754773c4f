"""The semantic types of Liakata & Pulman (2008): classes of verb slots, found by AutoClass."""

from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.errors import LexdbError
from lexdb.clustering.autoclass import autoclass
from lexdb.clustering.vectors import shares
from lexdb.induction import type_tables, wordnet
from lexdb.induction.evidence import Evidence, TooLittleError
from lexdb.induction.matrices import row_lists, strongest
from lexdb.induction.slot_counts import SlotCounts
from lexdb.model.ontology import ROOT, no_evidence, ontology_rows
from lexdb.model.preferences import ANY_SLOT, ANY_VERB

_RARE = 5
_MEMBERS = 15
_SMOOTHING = 0.1  # the paper gives no probabilities; this share of P(head) keeps them above zero


def paper_pairs(evidence: Evidence) -> pl.DataFrame:
    """The paper's three slots: subject, object, and a third that pools all other arguments."""
    slot = pl.when(pl.col("slot").is_in(["subj", "obj"])).then("slot").otherwise(pl.lit(ANY_SLOT))
    telling = ~pl.col("adjunct") & pl.col("filler").is_not_null()
    return evidence.tallied(lambda batch: batch.arguments.filter(telling).group_by("verb", slot, "filler").len("count"))


def boosts(pairs: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    """The fillers that each verb seen fewer than 5 times borrows from the commonest member of its synset."""
    frequency = dict(uses.group_by("verb").agg(pl.col("count").sum()).rows())
    lenders = []
    for verb in (verb for verb, count in frequency.items() if count < _RARE):
        commonest = (max(synset, key=lambda other: frequency.get(other, 0)) for synset in wordnet.synsets(verb))
        if lender := next((other for other in commonest if frequency.get(other, 0) > frequency[verb]), None):
            lenders.append((verb, lender))
    borrowers = pl.DataFrame(lenders, {"borrower": pl.String, "verb": pl.String}, orient="row")
    return pairs.join(borrowers, "verb").with_columns(verb="borrower").drop("borrower")


def attributes(matrix: sparse.csr_array, count: int, selection: str) -> np.ndarray:
    """The columns to cluster on: those highest by frequency, or by frequency × idf."""
    if selection not in ("frequency", "idf"):
        raise LexdbError(f"There is no selection '{selection}'. Choose frequency or idf.")
    score = matrix.sum(axis=0)
    if selection == "idf":
        score = score * matrix.shape[0] / np.maximum((matrix > 0).sum(axis=0), 1)
    return np.argsort(-score, kind="stable")[:count]


def paper_types(
    evidence: Evidence,
    seed: int,
    classes: int | None,
    *,
    columns: int,
    selection: str,
    tries: int,
) -> tuple[dict[str, pl.DataFrame], dict[str, Any]]:
    """The tables, and the attributes' influence. The vocabulary is the same as for the default."""
    totals = evidence.pairs.group_by("filler").agg(pl.col("count").sum()).sort("filler")
    heads, pairs = totals["filler"], paper_pairs(evidence).join(totals, "filler", "semi")
    if pairs.select("verb", "slot").n_unique() < max(6, classes or 0):
        raise TooLittleError("The corpus has too few verb slots, which is too little to cluster. Ingest more text.")
    borrowed = boosts(pairs, evidence.frames)
    counts = SlotCounts.of(pl.concat([pairs, borrowed]), heads)
    observed = SlotCounts.of(pl.concat([pairs, borrowed.with_columns(pl.col("count") * 0)]), heads).matrix
    observed.eliminate_zeros()
    chosen = attributes(observed, columns, selection)
    mixture = autoclass(counts.matrix[:, chosen].toarray(), seed, tries, classes)

    labels = mixture.members.argmax(axis=1)
    kept = np.unique(labels[observed.sum(axis=1) > 0])
    assigned = np.eye(kept.size, dtype=np.float32)[mixture.members[:, kept].argmax(axis=1)]
    frequency, membership = type_tables.tf_ipf(observed, assigned)
    shown = frequency * (strongest(membership.T, _MEMBERS).toarray().T > 0)
    ids, members = pl.Series(np.arange(1, kept.size + 1)), row_lists(strongest(shown.T, _MEMBERS), heads)[0]
    types = pl.DataFrame(
        {"type_id": ids, "share": frequency.sum(axis=0) / frequency.sum(), "members": members}
    ).with_columns(
        label=pl.Series(_labels(members.to_list())),
        parent=ROOT,
        origin=pl.lit("corpus"),
        wordnet=pl.lit([], pl.List(pl.String)),
        weight=mixture.weight[kept],
        strength=mixture.strength[kept],
        cross_entropy=mixture.cross_entropy[kept],
    )
    share = (totals["count"] / totals["count"].sum()).to_numpy()
    nothing = {name: pl.lit([], pl.List(pl.Float32)) for name in ("vector", "similarities")}
    fillers = type_tables.filler_table(heads, frequency, ids).with_columns(
        own_types=type_tables.own_types(observed, assigned, ids),
        count=totals["count"],
        share=share,
        prior=share,
        neighbours=pl.lit([], pl.List(pl.String)),
        **nothing,
    )
    influence = mixture.influence.sum(axis=0) / mixture.influence.sum(axis=0).max().clip(1e-12)
    report: dict[str, Any] = {"score": round(mixture.score, 1), "boosted verbs": borrowed["verb"].n_unique()}
    report |= {"influence": [[heads[int(chosen[n])], round(float(influence[n]), 3)] for n in np.argsort(-influence)]}
    types = pl.concat([ontology_rows().head(1), types.with_columns(name="label")], how="diagonal_relaxed")
    tables = {"semantic_type": types, "filler": fillers, "type_node": type_tables.tree_table(frequency > 0, ids)}
    return no_evidence() | tables | {"verb_slot": _slot_table(counts, observed, assigned, ids)}, report


def _labels(members: list[list[str]]) -> list[str]:
    """The commonest three of the 15 members that rank highest by tf-ipf."""
    labels = ["_".join(head.strip("<>") for head in heads[:3]) for heads in members]
    return [
        f"{label} {labels[:n].count(label) + 1}" if label in labels[:n] else label for n, label in enumerate(labels)
    ]


def _slot_table(counts: SlotCounts, observed: sparse.csr_array, assigned: np.ndarray, ids: pl.Series) -> pl.DataFrame:
    sizes = observed.sum(axis=1)
    generic = counts.pooled(assigned * sizes[:, None]) + 1e-6
    kinds = counts.slots["slot"].unique().sort().to_list()
    if ANY_SLOT not in kinds:
        generic, kinds = np.vstack([generic, generic.sum(axis=0)]), [*kinds, ANY_SLOT]
    types, weights = row_lists(shares(sparse.csr_array(np.vstack([assigned, generic]))), ids)
    padding = np.zeros(len(kinds))
    return pl.concat([counts.slots, pl.DataFrame({"verb": ANY_VERB, "slot": kinds})]).with_columns(
        type_ids=types,
        weights=weights,
        count=np.append(sizes, padding).astype(int),
        boosted=np.append(counts.matrix.sum(axis=1) - sizes, padding).astype(int),
        heads=pl.lit([], pl.List(pl.String)),
        seen=pl.lit([], pl.List(pl.Float32)),
        vector=pl.lit([], pl.List(pl.Float32)),
        type_mass=1 - _SMOOTHING,
        scale=_SMOOTHING,
    )
