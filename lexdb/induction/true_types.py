"""The default semantic types: the ontology as this corpus uses it, and the corpus's own subtypes."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import as_lists
from lexdb.clustering.vectors import nearest, shares
from lexdb.induction import type_tables
from lexdb.induction.adaptation import adapt
from lexdb.induction.evidence import Evidence
from lexdb.induction.matrices import hashed, row_lists, strongest, tallied
from lexdb.induction.nouns import Nouns
from lexdb.induction.preferences import preference_tables
from lexdb.induction.samples import Sample, by_word
from lexdb.induction.slot_counts import SlotCounts
from lexdb.induction.subtypes import candidates, subtypes
from lexdb.model.decision import most_specific
from lexdb.model.ontology import ONTOLOGY, Tree, no_evidence, ontology_rows

_NODES_KEPT, _LEAST_NODE = 12, 0.003  # of what is believed of a term
_MEMBER_LIFT = 4
_NEIGHBOURS = 12


@dataclass(frozen=True)
class Material:
    """`earlier` has the last build's subtypes and their `terms`; None makes none."""

    evidence: Evidence
    pairs: pl.DataFrame
    nouns: Nouns
    sample: Sample
    explanations: pl.DataFrame
    listed: pl.DataFrame
    earlier: pl.DataFrame | None


def true_types(material: Material, seed: int, lent: float) -> dict[str, pl.DataFrame]:
    """The tables of a model. Each slot is `lent` so many arguments' worth of its types in the bundled lexicon."""
    evidence, sample, nouns = material.evidence, material.sample, material.nouns
    adapted = adapt(sample, material.explanations, material.listed)
    terms = sample.terms.with_columns(node=most_specific(adapted.told @ ONTOLOGY.under))
    common = pl.col("term").is_in(candidates(terms)["term"].implode())
    company = evidence.tallied(lambda batch: hashed(tallied(batch.arguments.filter(common), "term", "verb", "slot")))
    own = subtypes(terms, sample.features, company, material.earlier)
    induced = own.drop("terms").with_columns(
        name="label", origin=pl.lit("corpus"), renamed=False, wordnet=pl.lit([], pl.List(pl.String))
    )
    tree = Tree(pl.concat([ontology_rows(), induced.sort("type_id")], how="diagonal_relaxed"))
    terms = terms.join(
        own.select(term="terms", subtype="type_id").explode("term"), "term", "left", maintain_order="left"
    )
    type_ids, weights = row_lists(strongest(adapted.told, _NODES_KEPT, _LEAST_NODE), pl.Series(ONTOLOGY.ids))

    counts = SlotCounts.of(material.pairs, nouns.heads)
    frequency, in_slots = _typed_counts(evidence, counts, nouns, tree, terms, adapted.told)
    prior, vectors, slots, slot_types = preference_tables(counts, nouns, frequency, in_slots, tree, seed, lent)
    ids, by_slot = pl.Series(tree.ids), slot_types[: counts.slots.height]
    # As in the paper, each slot has one type, and a word's own types are those of the slots that it fills.
    assigned = sparse.eye_array(len(tree), format="csr")[by_slot[:, 1:].argmax(axis=1) + 1]
    fillers = type_tables.filler_table(nouns.heads, frequency, ids).with_columns(
        count=nouns.counts,
        prior=prior,
        vector=as_lists(vectors),
        own_types=type_tables.own_types(counts.matrix, assigned, ids),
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


def _typed_counts(
    evidence: Evidence, counts: SlotCounts, nouns: Nouns, tree: Tree, terms: pl.DataFrame, told: np.ndarray
) -> tuple[np.ndarray, sparse.csr_array]:
    """Fillers × types and slots × types, by what is believed of each head before its slot has a say."""
    of_terms, subtype = shares(strongest(told, _NODES_KEPT, 0.05)), tree.nodes(terms["subtype"].fill_null(0).to_numpy())
    slots, fillers = counts.slots.with_row_index("row"), nouns.heads.to_frame("filler").with_row_index("column")
    by_filler = sparse.csr_array((fillers.height, len(tree)))
    by_slot = sparse.csr_array((slots.height, len(tree)))
    for batch in evidence.batches("Finding semantic types"):
        rows = (
            batch.arguments.join(slots, ["verb", "slot"])
            .join(fillers, "filler")
            .filter(pl.col("noun") | pl.col("fixed").is_not_null())
        )
        numbers, noun = rows["fixed"].fill_null(0).to_numpy().astype(np.intp), rows["noun"].to_numpy()
        own, words = by_word(rows.filter("noun"), terms["term"], of_terms)
        numbers[noun] = own + len(ONTOLOGY)
        cells = sparse.vstack([sparse.eye_array(len(ONTOLOGY)), words]).tocoo()
        below = np.pad(subtype, (len(ONTOLOGY), words.shape[0] - subtype.size), constant_values=-1)[cells.row]
        types = np.where((below >= 0) & (tree.parents[below] == cells.col), below, cells.col)
        beliefs = sparse.csr_array((cells.data, (cells.row, types)), (cells.shape[0], len(tree)))
        by_filler, by_slot = (
            total
            + sparse.csr_array(
                (np.ones(rows.height), (rows[key].to_numpy(), numbers)), (total.shape[0], beliefs.shape[0])
            )
            @ beliefs
            for total, key in ((by_filler, "column"), (by_slot, "row"))
        )
    return by_filler.astype(np.float32).toarray(), by_slot


def _neighbours(nouns: Nouns) -> pl.DataFrame:
    heads = nouns.heads.filter(nouns.trusted)
    nearby, cosines = nearest(nouns.vectors[nouns.trusted], np.arange(len(heads)), _NEIGHBOURS)
    similarities = as_lists(cosines.round(2).astype(np.float32))
    return pl.DataFrame({"head": heads, "neighbours": as_lists(nearby, heads), "similarities": similarities})
