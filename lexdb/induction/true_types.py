"""The default semantic types: the ontology as this corpus uses it, and the corpus's own subtypes."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import as_lists, index_in
from lexdb.clustering.vectors import nearest, shares
from lexdb.induction import type_tables
from lexdb.induction.adaptation import adapt
from lexdb.induction.matrices import row_lists, strongest, tallied
from lexdb.induction.nouns import Nouns
from lexdb.induction.preferences import preference_tables
from lexdb.induction.samples import Sample
from lexdb.induction.slot_counts import SlotCounts
from lexdb.induction.subtypes import subtypes
from lexdb.model.beliefs import believed
from lexdb.model.decision import most_specific
from lexdb.model.ontology import ONTOLOGY, Tree, no_evidence, ontology_rows

_NODES_KEPT, _LEAST_NODE = 12, 0.003  # of what is believed of a term
_MEMBER_LIFT = 4
_NEIGHBOURS = 12
_HEADS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Material:
    """`arguments` are as `described`. `earlier` has the last build's subtypes and their `terms`; None makes none."""

    arguments: pl.DataFrame
    pairs: pl.DataFrame
    nouns: Nouns
    sample: Sample
    explanations: pl.DataFrame
    earlier: pl.DataFrame | None


def true_types(material: Material, seed: int, lent: float) -> dict[str, pl.DataFrame]:
    """The tables of a model. Each slot is `lent` so many arguments' worth of its types in the bundled lexicon."""
    arguments, sample, nouns = material.arguments, material.sample, material.nouns
    adapted = adapt(sample, material.explanations)
    told = adapted.told
    read = arguments[sample.rows].group_by("term").agg(shown=pl.col("head").mode().min())
    terms = sample.terms.join(read, "term", maintain_order="left").with_columns(
        node=most_specific(told @ ONTOLOGY.under)
    )
    own = subtypes(terms, sample.features, tallied(arguments, "term", "verb", "slot"), material.earlier)
    induced = own.drop("terms").with_columns(
        name="label", origin=pl.lit("corpus"), renamed=False, wordnet=pl.lit([], pl.List(pl.String))
    )
    tree = Tree(pl.concat([ontology_rows(), induced.sort("type_id")], how="diagonal_relaxed"))
    terms = terms.join(
        own.select(term="terms", subtype="type_id").explode("term"), "term", "left", maintain_order="left"
    )
    type_ids, weights = row_lists(strongest(adapted.told, _NODES_KEPT, _LEAST_NODE), pl.Series(ONTOLOGY.ids))

    counts = SlotCounts.of(material.pairs, nouns.heads)
    frequency, in_slots = _typed_counts(arguments, counts, nouns, tree, terms, told)
    prior, vectors, slots, slot_types = preference_tables(counts, nouns, frequency, in_slots, tree, seed, lent)
    ids, by_slot = pl.Series(tree.ids), slot_types[: counts.slots.height]
    # As in the paper, a word's own types are those of the slots that it fills.
    fillers = type_tables.filler_table(nouns.heads, frequency, ids).with_columns(
        count=nouns.counts,
        prior=prior,
        vector=as_lists(vectors),
        own_types=type_tables.own_types(counts.matrix, by_slot, ids),
    )
    # For the dendrogram, a word is a member of the types whose slots it favours.
    used = np.flatnonzero(frequency.sum(axis=0) >= 1)
    favoured = (counts.matrix.T.tocsr()[nouns.trusted] @ by_slot).toarray()[:, used]
    kin = favoured * favoured.sum() >= _MEMBER_LIFT * favoured.sum(axis=0) * favoured.sum(axis=1, keepdims=True)
    return no_evidence() | {
        "semantic_type": tree.table.with_columns(share=frequency.sum(axis=0) / frequency.sum()),
        "type_node": type_tables.tree_table(kin, ids.gather(used)),
        "filler": fillers.join(_neighbours(nouns), "head", "left", maintain_order="left").with_columns(
            pl.col("neighbours", "similarities").fill_null([])
        ),
        "verb_slot": slots,
        "term": terms.select("term", "subtype", say=pl.Series(adapted.say), type_ids=type_ids, weights=weights),
        "lesson": adapted.lessons,
    }


def unread_beliefs(heads: pl.DataFrame) -> sparse.csr_array:
    """What the words alone suggest, for nouns of which no sentence was read."""
    parts = (
        strongest(believed(part, None).nodes, _NODES_KEPT, _LEAST_NODE) for part in heads.iter_slices(_HEADS_AT_ONCE)
    )
    return sparse.vstack([sparse.csr_array((0, len(ONTOLOGY))), *parts], format="csr")


def _typed_counts(
    arguments: pl.DataFrame, counts: SlotCounts, nouns: Nouns, tree: Tree, terms: pl.DataFrame, told: np.ndarray
) -> tuple[np.ndarray, sparse.csr_array]:
    """Fillers × types and slots × types, by what is believed of each head before its slot has a say."""
    arguments = arguments.filter(pl.col("filler").is_in(nouns.heads.implode())).join(
        terms.select("term", read=pl.int_range(pl.len())), "term", "left"
    )
    unread = pl.col("noun") & pl.col("read").is_null()
    others = arguments.filter(unread).select("head", "entity", "named").unique().sort(pl.all())
    arguments = arguments.join(others.with_row_index("other"), ["head", "entity", "named"], "left", nulls_equal=True)
    beliefs = sparse.vstack(
        [sparse.eye_array(len(ONTOLOGY)), shares(strongest(told, _NODES_KEPT, 0.05)), shares(unread_beliefs(others))]
    ).tocoo()
    subtype = np.pad(
        tree.nodes(terms["subtype"].fill_null(0).to_numpy()), (len(ONTOLOGY), others.height), constant_values=-1
    )[beliefs.row]
    types = np.where((subtype >= 0) & (tree.parents[subtype] == beliefs.col), subtype, beliefs.col)
    beliefs = sparse.csr_array((beliefs.data, (beliefs.row, types)), (beliefs.shape[0], len(tree)))
    belief = pl.coalesce("fixed", pl.col("read") + len(ONTOLOGY), pl.col("other") + len(ONTOLOGY) + terms.height)
    cells = (
        arguments.group_by("verb", "slot", "filler", belief=belief)
        .len()
        .join(counts.slots.with_row_index("row"), ["verb", "slot"])
        .sort(pl.all())
    )

    def summed(rows: np.ndarray, size: int) -> sparse.csr_array:
        return (
            sparse.csr_array(
                (cells["len"].to_numpy().astype(float), (rows, cells["belief"].to_numpy())), (size, beliefs.shape[0])
            )
            @ beliefs
        )

    by_filler = summed(index_in(cells["filler"], nouns.heads), len(nouns.heads))
    return by_filler.toarray(), summed(cells["row"].to_numpy(), counts.slots.height)


def _neighbours(nouns: Nouns) -> pl.DataFrame:
    heads = nouns.heads.filter(nouns.trusted)
    nearby, cosines = nearest(nouns.vectors[nouns.trusted], np.arange(len(heads)), _NEIGHBOURS)
    similarities = as_lists(cosines.round(2).astype(np.float32))
    return pl.DataFrame({"head": heads, "neighbours": as_lists(nearby, heads), "similarities": similarities})
