"""The corpus's own types: groups of a node's terms that predict their verbs' slots better than the node does."""

import zlib

import numpy as np
import polars as pl
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.preprocessing import normalize

from lexdb.clustering.vectors import ppmi, unit_rows
from lexdb.induction.matrices import to_matrix
from lexdb.model import encoder
from lexdb.model.ontology import ONTOLOGY

_LEAST_USES, _MOST_TERMS = 4, 1500  # of a term that may join a subtype; and of such terms under a node
_LEAST_LIKENESS = 0.22  # the mean, between the terms of a subtype, of their cosines by meaning and by slots
_LEAST_MEMBERS, _MOST_SHARE = 3, 0.8  # of a subtype; and its share of its node's uses
_LEAST_SHARE, _LEAST_COUNT = 0.0008, 40  # of the uses of all nouns
_LEAST_GAIN = 0.25  # bits for each use, left out in turn
_SMOOTHING = 50  # uses' worth of the node's slots
_FIRST_ID, _IDS = 1_000_000, 9_000_000
_SAME = 0.5  # the share of their members that two builds' subtypes have in common, if they are one


def candidates(terms: pl.DataFrame) -> pl.DataFrame:
    """The terms that may join a subtype, commonest first."""
    ranked = terms.filter(pl.col("count") >= _LEAST_USES, pl.col("node") > 0).sort(
        -pl.col("count").cast(pl.Int64), "term"
    )
    return ranked.filter(pl.int_range(pl.len()).over("node") < _MOST_TERMS)


def subtypes(
    terms: pl.DataFrame, vectors: np.ndarray, slots: pl.DataFrame, earlier: pl.DataFrame | None
) -> pl.DataFrame:
    """A row for each: `type_id`, `parent`, `label`, `gloss` and `terms`.

    `terms` has term, count, shown and node, and `slots` word, feature and count. `earlier` has the last build's.
    """
    least = max(_LEAST_SHARE * int(terms["count"].sum()), _LEAST_COUNT)
    terms = candidates(terms.with_row_index("row")).filter(earlier is not None)
    counts = to_matrix(slots, terms["term"]).matrix
    company, meaning = (
        normalize(ppmi(counts)) if counts.nnz else counts,
        vectors[terms["row"].to_numpy(), : encoder.WIDTH],
    )
    found = []
    for (node,), own in terms.with_row_index("place").group_by("node", maintain_order=True):
        places = own["place"].to_numpy()
        if own.height <= _LEAST_MEMBERS:
            continue
        centred = unit_rows(meaning[places] - meaning[places].mean(axis=0) / 2)
        likeness = (centred @ centred.T + (company[places] @ company[places].T).toarray()) / 2
        joins = linkage((1 - likeness[np.triu_indices(own.height, 1)]).clip(0), "average")
        labels, used = fcluster(joins, 1 - _LEAST_LIKENESS, "distance"), counts[places]
        sizes = np.bincount(labels, own["count"].to_numpy())
        large = (np.bincount(labels) >= _LEAST_MEMBERS) & (sizes >= least) & (sizes <= _MOST_SHARE * sizes.sum())
        for label in np.flatnonzero(large):
            if _gain(used, inside := labels == label) >= _LEAST_GAIN:
                members, name = own.filter(inside), ONTOLOGY.names[node]
                words = [word.translate(dict.fromkeys(map(ord, "[]|")))[:20] for word in members["shown"][:4]]
                gloss = f"a kind of {name.lower()} in this corpus, such as {', '.join(words)}"
                found.append(
                    (int(ONTOLOGY.ids[node]), f"{name} ({', '.join(words[:2])})", gloss, members["term"].to_list())
                )
    schema = pl.Schema({"parent": pl.Int64(), "label": pl.String(), "gloss": pl.String(), "terms": pl.List(pl.String)})
    return _identified(
        pl.DataFrame(found, schema, orient="row").unique("label", keep="first", maintain_order=True), earlier
    )


def _gain(used: sparse.csr_array, inside: np.ndarray) -> float:
    """How many bits better the members' other uses predict each one's slot than the node's other uses do."""
    of_node, of_members = used.sum(axis=0), used[inside].sum(axis=0)
    seen = of_members > 0
    by_node = (of_node[seen] - 0.9) / of_node.sum()
    by_members = (of_members[seen] - 1 + _SMOOTHING * by_node) / (of_members.sum() - 1 + _SMOOTHING)
    return float(of_members[seen] @ np.log2((by_members + by_node) / 2 / by_node) / of_members.sum())


def _identified(found: pl.DataFrame, earlier: pl.DataFrame | None) -> pl.DataFrame:
    """A subtype keeps its id while most of its members are the same. A new one takes its id from its label."""
    rows = [] if earlier is None else earlier.select("type_id", "parent", "terms").rows()
    before = {(type_id, parent): set(terms) for type_id, parent, terms in rows}
    ids: list[int] = []
    for parent, label, terms in found.select("parent", "label", "terms").rows():
        same = (
            n
            for (n, above), old in before.items()
            if above == parent and len(old & {*terms}) > _SAME * len(old | {*terms})
        )
        fresh = _FIRST_ID + zlib.crc32(label.encode()) % _IDS
        while fresh in ids or any(fresh == n for n, _ in before):
            fresh += 1
        ids.append(next(same, fresh))
    return found.with_columns(type_id=pl.Series(ids, dtype=pl.Int64))
